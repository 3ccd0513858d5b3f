"""Tapping a group. Each group is listed once, under its first cell."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Match, Position, Turn

from .common import CellMove, cell_of


@final
class Tapping(CellMove):
    def is_legal(self, position: Position, move: tuple[int, ...]) -> bool:
        cell = cell_of(position.board, move)
        if not position.board.code(cell) or not position.has_match_at(move[0], move[1]):
            return False
        return len(_starting_at(position, cell)) > 0

    def legal_moves(
        self, position: Position, moves: list[tuple[int, ...]]
    ) -> list[tuple[int, ...]]:
        starts = vec[bool]([False] * len(moves))
        for match in position.detect():
            starts[match.ids[0]] = True
        return [moves[cell] for cell in range(len(starts)) if starts[cell]]

    def spelling(self, position: Position, move: tuple[int, ...]) -> tuple[int, ...]:
        board = position.board
        if len(move) == 2 and 0 <= move[0] < int(board.width) and 0 <= move[1] < int(board.height):
            for match in position.detect_at(cell_of(board, move)):
                return match.cells[0]
        return move

    def why_illegal(self, position: Position, move: tuple[int, ...]) -> str:
        return "there is no group there"

    def cells(self, position: Position, move: tuple[int, ...]) -> list[tuple[int, int]]:
        matches = _starting_at(position, cell_of(position.board, move))
        return list(dict.fromkeys([cell for match in matches for cell in match.cells]))

    def apply(self, turn: Turn, move: tuple[int, ...]) -> None:
        for match in _starting_at(turn.position, cell_of(turn.board, move)):
            turn.supply(match)


def _starting_at(position: Position, cell: i64) -> list[Match]:
    return [match for match in position.detect_at(cell) if match.ids[0] == cell]
