"""Hitting matched cells, and tiles beside them."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Cause, Effect, Turn


@final
class Clearing(Effect):
    def apply(self, turn: Turn) -> None:
        for match in turn.matches:
            for cell in match.ids:
                turn.hit(cell, Cause.MATCH)


@final
class ClearingAdjacent(Effect):
    def __init__(self, tiles: vec[bool], diagonals: bool, hidden: bool) -> None:
        self.tiles: Final = tiles
        self.hidden: Final = hidden
        self.dx: Final = vec[i64]([0, -1, 1, 0, -1, 1, -1, 1] if diagonals else [0, -1, 1, 0])
        self.dy: Final = vec[i64]([-1, 0, 0, 1, -1, -1, 1, 1] if diagonals else [-1, 0, 0, 1])

    def apply(self, turn: Turn) -> None:
        board = turn.board
        top: i64 = 0 if self.hidden else board.hidden_rows
        for match in turn.matches:
            for cell in match.ids:
                y = cell // board.width
                x = cell - y * board.width
                for i in range(len(self.dx)):
                    if board.contains(x + self.dx[i], y + self.dy[i]) and y + self.dy[i] >= top:
                        neighbour = cell + self.dy[i] * board.width + self.dx[i]
                        if self.tiles[board.code(neighbour)]:
                            turn.hit(neighbour, Cause.ADJACENT)
