"""Where tiles that come from above land."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Board


@final
class Well:
    """Tiles pass through holes."""

    def __init__(self, holes: list[bool]) -> None:
        self.holes: Final = vec[bool](holes)

    def room(self, board: Board, x: i64, enough: i64) -> i64:
        """How many cells are free from the top of a column, counting no further than `enough`."""
        free: i64 = 0
        cell = x
        while cell < board.size and free < enough:
            code = board.code(cell)
            if not code:
                free += 1
            elif not self.holes[code]:
                break
            cell += board.width
        return free

    def landing(self, board: Board, x: i64, above: i64) -> i64:
        """The cell for a tile with `above` others of its piece under it; -1 if there is none."""
        cell, size, width = x, i64(board.size), i64(board.width)
        while cell < size and not board.code(cell):
            cell += width
        lowest = cell - width
        while cell < size:
            code = board.code(cell)
            if not code:
                lowest = cell
            elif not self.holes[code]:
                break
            cell += width
        return self.over(board, lowest, above)

    def over(self, board: Board, cell: i64, steps: i64) -> i64:
        """The empty cell so many above a landing; -1 if there is none."""
        while steps and cell >= 0:
            cell -= board.width
            steps -= i64(cell >= 0 and not board.code(cell))
        return max(cell, i64(-1))
