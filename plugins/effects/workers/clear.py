"""Hitting matched cells, and tiles beside them."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Cause, Effect, Turn

from ...workers.slant import column, slant_of


@final
class Clearing(Effect):
    def apply(self, turn: Turn) -> None:
        for match in turn.matches:
            for cell in match.ids:
                turn.hit(cell, Cause.MATCH)


@final
class ClearingAdjacent(Effect):
    def __init__(self, tiles: vec[bool], neighbours: list[tuple[int, int]], hidden: bool) -> None:
        self.tiles: Final = tiles
        self.hidden: Final = hidden
        self.dx: Final = vec[i64]([dx for dx, _ in neighbours])
        self.dy: Final = vec[i64]([dy for _, dy in neighbours])

    def apply(self, turn: Turn) -> None:
        board = turn.board
        cell = board.find(self.tiles, i64(0) if self.hidden else board.hidden_rows * board.width)
        if cell == board.size:
            return
        first, last = _span(turn)
        cell = board.find(self.tiles, max(cell, first - board.width - 1))
        while cell < min(board.size, last + board.width + 2):
            if self._is_beside_a_match(turn, cell):
                turn.hit(cell, Cause.ADJACENT)
            cell = board.find(self.tiles, cell + 1)

    def _is_beside_a_match(self, turn: Turn, cell: i64) -> bool:
        board = turn.board
        x, y, slant = cell % board.width, cell // board.width, slant_of(board.grid)
        for i in range(len(self.dx)):
            across, down = column(slant, x, y, self.dx[i], self.dy[i]), y + self.dy[i]
            if board.contains(across, down) and turn.is_matched(down * board.width + across):
                return True
        return False


def _span(turn: Turn) -> tuple[i64, i64]:
    """The least and the greatest id of a matched cell."""
    first, last = i64(turn.board.size), i64(0)
    for match in turn.matches:
        for cell in match.ids:
            first, last = min(first, cell), max(last, cell)
    return first, last
