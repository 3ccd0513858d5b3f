"""Naming a cell."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final, final

from librt.vecs import vec

from rules_engine import Board, Position, Turn

from .common import CellMove, cell_of


@final
class Acting(CellMove):
    def __init__(self, holes: list[bool], suffix: tuple[int, ...]) -> None:
        self.holes: Final = vec[bool](holes)
        self.suffix: Final = suffix

    def all_moves(self, board: Board) -> Iterator[tuple[int, ...]]:
        for cell in range(board.size):
            yield (*board.grid.xy(cell), *self.suffix)

    def is_legal(self, position: Position, move: tuple[int, ...]) -> bool:
        return not self.holes[position.board.code(cell_of(position.board, move))]

    def why_illegal(self, position: Position, move: tuple[int, ...]) -> str:
        return "that is a hole"

    def apply(self, turn: Turn, move: tuple[int, ...]) -> None:
        turn.origin = cell_of(turn.board, move)
