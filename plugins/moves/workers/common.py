"""What several moves share."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Board, Move, Position


class CellMove(Move):
    """A move that names one cell."""

    def all_moves(self, board: Board) -> Iterator[tuple[int, ...]]:
        for y in range(int(board.height)):
            for x in range(int(board.width)):
                yield x, y

    def cells(self, position: Position, move: tuple[int, ...]) -> list[tuple[int, int]]:
        return [(move[0], move[1])]


def cell_of(board: Board, move: tuple[int, ...]) -> i64:
    return i64(move[1]) * board.width + i64(move[0])


@final
class Well:
    """Where tiles that come from above land. They pass through holes."""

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
        cell = x
        while cell < board.size and (not board.code(cell) or self.holes[board.code(cell)]):
            cell += board.width
        cell -= board.width
        while cell >= 0 and (above or board.code(cell)):
            if not board.code(cell):
                above -= 1
            cell -= board.width
        return max(cell, i64(-1))


def coordinates(board: Board, cells: list[int]) -> list[tuple[int, int]]:
    return [(cell % board.width, cell // board.width) for cell in cells if cell >= 0]
