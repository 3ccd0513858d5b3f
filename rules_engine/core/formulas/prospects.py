"""What a formula can know of the matches that might yet be made. Bots and the solver ask."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine.core.formulas.facts import Coming
from rules_engine.core.formulas.surveys import Survey
from rules_engine.core.grid.board import cells_of, tiles_of
from rules_engine.core.grid.geometry import Grid, shifts_of
from rules_engine.core.grid.known import is_packed
from rules_engine.core.resolution.formula import Node
from rules_engine.core.resolution.turn import Turn
from rules_engine.support.integers import quotient, remainder

_MOST_PLACED: Final = 16  # with more tiles to come, any gap is taken to be bridged


@final
class Stretches(Survey):
    """All that are so many cells long, in any direction, by how many tiles the mover has in each.

    One with any other tile counts for nothing. Boards are integers here, which is quick even
    uncompiled, as on a web page.
    """

    def __init__(self, grid: Grid, length: int) -> None:
        self.grid: Final = grid
        self.length: Final = length

    def size(self, turn: Turn) -> i64:
        return self.length + 1

    def fill(self, turn: Turn, numbers: vec[i64]) -> None:
        owners, cells = tiles_of(turn.board).owners, turn.board.codes()[::-1]
        digits = bytes([49 if owner == turn.player else 48 for owner in owners]).ljust(256, b"0")
        own = int(cells.translate(digits), 2)
        free = int(cells.translate(b"1" + b"0" * 255), 2)
        for dx, dy in self.grid.axes(["horizontal", "vertical", "diagonal"]):
            shifts, ends = shifts_of(self.grid, dx, dy), [free, own]  # by their tiles so far
            for _cell in range(1, self.length):
                onward = [0] * len(ends)
                for shift in shifts:
                    onward = [bits | shift.moved(ends[n]) for n, bits in enumerate(onward)]
                ends = [a & free | b & own for a, b in zip([*onward, 0], [0, *onward])]  # noqa: B905
            for tiles, last_cells in enumerate(ends):
                numbers[tiles] += last_cells.bit_count()


@final
class OpenLines(Node):
    def __init__(self, stretches: Stretches, tiles: i64) -> None:
        self.stretches: Final = stretches
        self.tiles: Final = tiles

    def value(self, turn: Turn) -> i64:
        return self.stretches.at(turn, self.tiles)


class InColumns(Node):
    """About groups of some tiles, with those to come, if no tile ever changes its column.

    A group's columns lie side by side, so a column without such a tile parts them.
    """

    def __init__(self, tiles: vec[bool], size: i64) -> None:
        self.tiles: Final = tiles
        self.size: Final = size
        self.coming: Final = Coming(tiles)

    def columns(self, turn: Turn) -> vec[i64]:
        board, tiles = turn.board, self.tiles
        cells, width = cells_of(board), i64(board.width)
        columns = vec[i64]([0] * width)
        for x in range(width):
            cell, count = len(cells) - width + x, i64(0)
            ends_at_a_gap = is_packed(board, x) and not tiles[0]
            while cell >= 0 and not (ends_at_a_gap and cells[cell] == 0):
                count += i64(tiles[i64(cells[cell])])
                cell -= width
            columns[x] = count
        return columns


@final
class Stranded(InColumns):
    """Whether one that is on the board can never be in a group."""

    def value(self, turn: Turn) -> i64:
        columns, coming = self.columns(turn), self.coming.value(turn)
        is_small = coming <= _MOST_PLACED and len(columns) <= _MOST_PLACED
        return i64(is_small and not self._can_group(columns, 0, 0, coming))

    def _can_group(self, columns: vec[i64], x: i64, joined: i64, coming: i64) -> bool:
        """From column `x` on, where `joined` tiles lie in the columns that lead up to it."""
        while x < len(columns) and (columns[x] > 0 or joined == 0):
            joined, x = joined + columns[x], x + 1
        missing = max(self.size - joined, i64(0))
        if joined == 0 or (missing <= coming and self._can_group(columns, x, 0, coming - missing)):
            return True
        may_bridge = coming > 0 and x < len(columns)
        return may_bridge and self._can_group(columns, x + 1, joined + 1, coming - 1)


@final
class MostGroups(InColumns):
    def value(self, turn: Turn) -> i64:
        columns, total, coming = self.columns(turn), i64(0), self.coming.value(turn)
        for count in columns:
            total += count
        most = quotient(total + coming, self.size)
        if coming > _MOST_PLACED or len(columns) > _MOST_PLACED:
            return most
        spare = total + coming - most * self.size
        while not self._wastes_at_most(spare, columns, 0, 0, coming):
            most, spare = most - 1, spare + self.size
        return most

    def _wastes_at_most(self, spare: i64, columns: vec[i64], x: i64, odd: i64, coming: i64) -> bool:
        """From column `x` on, where `odd` tiles to its left are in no group yet."""
        while x < len(columns) and (columns[x] > 0 or odd == 0):
            odd, x = remainder(odd + columns[x], self.size), x + 1
        if not odd:
            return True
        missing = self.size - odd
        if odd <= spare and self._wastes_at_most(spare - odd, columns, x, 0, coming):
            return True
        if missing <= coming and self._wastes_at_most(spare, columns, x, 0, coming - missing):
            return True
        may_bridge = coming > 0 and missing > 1 and x < len(columns)
        return may_bridge and self._wastes_at_most(spare, columns, x + 1, odd + 1, coming - 1)
