"""A board seen along the way that tiles travel."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rules_engine import Grid


@final
class Lanes:
    """There are `count` lanes (columns, when tiles go down), each with levels from the far end."""

    def __init__(self, grid: Grid, direction: str) -> None:
        width, height = int(grid.width), int(grid.height)
        self.vertical: Final = direction in ("down", "up")
        self.count: Final[i64] = width if self.vertical else height
        self.length: Final[i64] = height if self.vertical else width
        self.across: Final[i64] = 1 if self.vertical else width
        self.up: Final[i64] = {"down": -width, "up": width, "right": -1, "left": 1}[direction]
        self.floor: Final[i64] = 0 if self.up > 0 else -self.up * (self.length - 1)
        self._width: Final[i64] = width

    def cell(self, lane: i64, level: i64) -> i64:
        return self.floor + lane * self.across + level * self.up

    def lane_of(self, cell: i64) -> i64:
        return cell % self._width if self.vertical else cell // self._width

    def level_of(self, cell: i64) -> i64:
        return (cell - self.cell(self.lane_of(cell), 0)) // self.up
