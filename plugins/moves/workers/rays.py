"""The line of a shot, which bounces off the sides and sticks to the first thing that it meets.

Lengths are in diameters. They are rounded before they are compared, so that a tie is a tie on
every platform.
"""

from __future__ import annotations

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Board, Grid

_STICKS_WITHIN: Final = 0.82
_TOP: Final = -1

Point = tuple[float, float]


def pitch(grid: Grid) -> float:
    return math.sqrt(3) / 2 if grid.hex else 1.0


def _centre(grid: Grid, cell: int) -> Point:
    x, y = grid.xy(cell)
    return x + (1.0 if grid.hex and y % 2 else 0.5), 0.5 + y * pitch(grid)


def _by_distance(grid: Grid, cells: list[int], point: Point) -> vec[i64]:
    ranked = [(round(math.dist(_centre(grid, cell), point) * 1e9), cell) for cell in cells]
    return vec[i64]([cell for _, cell in sorted(ranked)])


def _cells_between(grid: Grid, high: float, low: float) -> list[int]:
    """Those of every row that comes within a cell of these heights."""
    first, last = int((high - 1.5) / pitch(grid)), int((low + 0.5) / pitch(grid))
    return list(
        range(max(first, 0) * int(grid.width), min((last + 1) * int(grid.width), int(grid.size)))
    )


@final
class Ray:
    """One angle: the cells whose tile would stop it, in order, and where it would then be."""

    def __init__(self, grid: Grid, degrees: float) -> None:
        self.grid: Final = grid
        self.bends: Final[list[Point]] = [
            (int(grid.width) / 2, _centre(grid, grid.size - 1)[1] + 0.5)
        ]
        self.points: Final[list[Point]] = []
        self.legs: Final[list[int]] = []  # for each, how many bends come before
        stoppers: dict[int, None] = {}
        dx, dy = math.cos(math.radians(degrees)), -math.sin(math.radians(degrees))
        while _TOP not in stoppers:
            x, y = self.bends[-1]
            to_top = (0.5 - y) / dy
            to_wall = ((int(grid.width) - 0.5 if dx > 0 else 0.5) - x) / dx if dx else to_top
            length = min(to_top, to_wall)
            meetings = self._meetings(x, y, dx, dy, length)
            for distance, cell in meetings + [(length, _TOP)] * (to_top <= to_wall):
                if cell not in stoppers:
                    stoppers[cell] = None
                    self.points.append((x + distance * dx, y + distance * dy))
                    self.legs.append(len(self.bends))
            self.bends.append((x + length * dx, y + length * dy))
            dx = -dx
        self.stoppers: Final = vec[i64](list(stoppers))
        # Made when they are needed. For each point: the nearest cell; and all, by their distance.
        self._nearest: Final = vec[i64]([-1] * len(stoppers))
        self._ranked: Final = vec[vec[i64]]([vec[i64]() for _ in stoppers])
        self._firsts: Final = vec[i64]([0] * int(grid.height))  # by row: its first there or above
        for row in range(int(grid.height)):
            self._firsts[row] = next(
                i for i, cell in enumerate(stoppers) if cell < (row + 1) * int(grid.width)
            )

    def stop(self, board: Board, solid: vec[bool], lowest: i64) -> i64:
        """The index of what stops it. No tile lies below the row `lowest`."""
        index, stoppers = self._firsts[lowest], self.stoppers
        last = len(stoppers) - 1
        while index < last and not solid[board.code(stoppers[index])]:
            index += 1
        return index

    def landing(self, board: Board, stop: i64) -> i64:
        """The nearest empty cell; -1 if there is none."""
        cell = self._nearest[stop]
        return cell if cell >= 0 and not board.code(cell) else self._first_empty(board, stop)

    def _first_empty(self, board: Board, stop: i64) -> i64:
        if self._nearest[stop] < 0:
            point = self.points[stop]
            near = _cells_between(self.grid, point[1], point[1])
            self._nearest[stop] = _by_distance(self.grid, near, point)[0]
            return self.landing(board, stop)
        if not len(self._ranked[stop]):
            every = list(range(int(board.size)))
            self._ranked[stop] = _by_distance(self.grid, every, self.points[stop])
        for cell in self._ranked[stop]:
            if not board.code(cell):
                return cell
        return -1

    def _meetings(
        self, x: float, y: float, dx: float, dy: float, length: float
    ) -> list[tuple[float, int]]:
        """How far a straight leg goes before it comes close to each cell."""
        meetings = []
        for cell in _cells_between(self.grid, y + length * dy, y):
            across, down = _centre(self.grid, cell)
            along, aside = (across - x) * dx + (down - y) * dy, (across - x) * dy - (down - y) * dx
            if abs(aside) < _STICKS_WITHIN:
                half = math.sqrt(_STICKS_WITHIN**2 - aside**2)
                if along + half > 0 and along - half <= length:
                    meetings.append((max(along - half, 0.0), cell))
        return sorted(meetings)
