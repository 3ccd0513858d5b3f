"""Every swap that would complete a shape of one colour, found for all cells at once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, u64

from rules_engine import Board, Grid

from .words import Slicer, Way, Words, back, both, either, forward, ids_of

Offset = tuple[int, int]


@final
class WordSwaps:
    """For a detector whose matches cover just the cells that these shapes would."""

    def __init__(self, slicer: Slicer, shapes: list[list[Offset]]) -> None:
        self._slicer: Final = slicer
        self._shapes: Final = shapes
        self._plan = Plan(slicer.grid, shapes, ())  # for the latest ways to be asked about

    def find(self, board: Board, ways: Sequence[Offset]) -> vec[i64]:
        plan = self._plan
        if plan.ways is not ways:
            plan = self._plan = Plan(self._slicer.grid, self._shapes, tuple(ways))
        slices = self._slicer.read(board)
        alike = vec[u64]([0] * (4 * len(plan.offsets)))
        place: i64 = 0
        for offset in plan.offsets:
            ahead = offset.alike(slices)
            alike[place], alike[place + 1] = ahead
            alike[place + 2], alike[place + 3] = forward(ahead, offset.stride)
            place += 4
        count: i64 = len(plan.steps)
        found, anywhere = vec[u64]([0] * (2 * count)), (u64(0), u64(0))
        for index in range(count):
            step = plan.steps[index]
            leaving = _movers(alike, plan.needs[2 * index])
            arriving = back(_movers(alike, plan.needs[2 * index + 1]), step.stride)
            cells = both(either(leaving, arriving), step.room)
            found[2 * index], found[2 * index + 1] = cells
            anywhere = either(anywhere, cells)
        swaps = vec[i64](capacity=32)
        for cell in ids_of(anywhere):  # in order, which spares the caller a sort
            for index in range(count):
                if found[2 * index + (cell >> 6)] >> u64(cell & 63) & 1:
                    swaps = append(swaps, cell * count + index)
        return swaps


@final
class Plan:
    """What a tile needs round it, if it is to complete a shape by moving each way or back."""

    def __init__(self, grid: Grid, shapes: list[list[Offset]], ways: tuple[Offset, ...]) -> None:
        if any((dy, dx) <= (0, 0) for dx, dy in ways):
            raise ValueError(f"a swap's way leads right or down, unlike one of {ways}")
        self.ways: Final[object] = ways
        self._places: Final[dict[Offset, int]] = {}
        self.needs: Final = vec[vec[vec[i64]]](
            [self._needs(shapes, dx * sign, dy * sign) for dx, dy in ways for sign in (1, -1)]
        )
        self.offsets: Final = [Way(grid, dx, dy) for dx, dy in self._places]
        self.steps: Final = [Way(grid, dx, dy) for dx, dy in ways]

    def _needs(self, shapes: list[list[Offset]], dx: int, dy: int) -> vec[vec[i64]]:
        """For each way that a shape can lie over its new cell, the cells that must be alike."""
        needs = vec[vec[i64]]()
        for shape in shapes:
            for x, y in shape:
                others = [(dx + a - x, dy + b - y) for a, b in shape if (a, b) != (x, y)]
                # The cell that it leaves gets the tile that it displaces.
                places = [self._place((dx, dy) if each == (0, 0) else each) for each in others]
                needs = append(needs, vec[i64](places))
        return needs

    def _place(self, offset: Offset) -> int:
        """Where `find` puts the cells that are like the one at this offset."""
        dx, dy = offset
        if (dy, dx) < (0, 0):
            return self._place((-dx, -dy)) + 2
        return self._places.setdefault(offset, 4 * len(self._places))


def _movers(alike: vec[u64], needs: vec[vec[i64]]) -> Words:
    movers = (u64(0), u64(0))
    for places in needs:
        cells = (alike[places[0]], alike[places[0] + 1])
        for i in range(1, len(places)):
            cells = both(cells, (alike[places[i]], alike[places[i] + 1]))
        movers = either(movers, cells)
    return movers
