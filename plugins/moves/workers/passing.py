"""Doing nothing."""

from __future__ import annotations

from typing import Final, final

from rules_engine import Board, Move, Position, Turn


@final
class Passing(Move):
    def __init__(self, move: tuple[int, ...]) -> None:
        self.move: Final = move

    def all_moves(self, board: Board) -> list[tuple[int, ...]]:
        return [self.move]

    def is_legal(self, position: Position, move: tuple[int, ...]) -> bool:
        return True

    def cells(self, position: Position, move: tuple[int, ...]) -> list[tuple[int, int]]:
        return []

    def apply(self, turn: Turn, move: tuple[int, ...]) -> None:
        return
