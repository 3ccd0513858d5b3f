"""The line of a shot, which bounces off the sides and sticks to the first thing that it meets.

Lengths are in diameters. They are rounded before they are compared, so that a tie is a tie on
every platform.
"""

from __future__ import annotations

import math
from itertools import accumulate
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Board, Grid

_ANGLES: Final = 101
_STICKS_WITHIN: Final = 0.82
_TOP: Final = -1

Point = tuple[float, float]


def pitch(grid: Grid) -> float:
    return math.sqrt(3) / 2 if grid.hex else 1.0


def _centre(grid: Grid, cell: int) -> Point:
    x, y = grid.xy(cell)
    return float(x) + (1.0 if grid.hex and y % 2 else 0.5), 0.5 + float(y) * pitch(grid)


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
        self._ranked: Final = vec[vec[i64]]([vec[i64]() for _ in stoppers])  # made when needed

    def stop(self, board: Board, solid: vec[bool]) -> i64:
        """The index of what stops it."""
        index: i64 = 0
        while self.stoppers[index] != _TOP and not solid[board.code(self.stoppers[index])]:
            index += 1
        return index

    def nearest(self, stop: i64) -> i64:
        point = self.points[stop]
        return _by_distance(self.grid, _cells_between(self.grid, point[1], point[1]), point)[0]

    def nearest_empty(self, board: Board, stop: i64) -> i64:
        """It ranks every cell, so try `nearest` first. -1 if there is none."""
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


@final
class Fan:
    """Every angle. Their stoppers stand end to end in one vector, where the top is a cell too."""

    def __init__(self, grid: Grid) -> None:
        self.rays: Final = [Ray(grid, 10 + 160 * i / (_ANGLES - 1)) for i in range(_ANGLES)]
        width, size = int(grid.width), int(grid.size)
        stoppers = [int(cell) for ray in self.rays for cell in ray.stoppers]
        starts = [0, *accumulate([len(ray.stoppers) for ray in self.rays[:-1]])]
        firsts = [  # by row: each ray's first stopper there or above
            next(i for i in range(start, len(stoppers)) if stoppers[i] < (row + 1) * width)
            for row in range(int(grid.height))
            for start in starts
        ]
        self._stoppers: Final = vec[i64]([size if cell == _TOP else cell for cell in stoppers])
        self._starts: Final = vec[i64](starts)
        self._firsts: Final = vec[i64](firsts)
        self._nearest: Final = vec[i64]([-1] * len(stoppers))  # to each, once it is needed

    def landings(self, board: Board, solid: vec[bool]) -> vec[bool]:
        """By cell, whether a shot can end there."""
        stops, marks = vec[bool]([True] * (board.size + 1)), vec[bool]([False] * board.size)
        last: i64 = 0
        for cell in range(board.size):
            stops[cell] = solid[board.code(cell)]
            last = cell if stops[cell] else last
        stoppers, firsts, nearest = self._stoppers, self._firsts, self._nearest
        row = i64(board.grid.xy(last)[1]) * _ANGLES
        for angle in range(i64(_ANGLES)):
            index = firsts[row + angle]
            while not stops[stoppers[index]]:
                index += 1
            cell = nearest[index]
            if cell < 0 or board.code(cell):
                cell = self.landing(board, angle, index - self._starts[angle])
            if cell >= 0:
                marks[cell] = True
        return marks

    def landing(self, board: Board, angle: i64, stop: i64) -> i64:
        """The nearest empty cell to where one of `rays` stops; -1 if there is none."""
        ray, index = self.rays[angle], self._starts[angle] + stop
        if self._nearest[index] < 0:
            self._nearest[index] = ray.nearest(stop)
        cell = self._nearest[index]
        return ray.nearest_empty(board, stop) if board.code(cell) else cell
