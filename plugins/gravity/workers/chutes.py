"""Which cell empties into which."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from ...workers.lanes import Lanes

NONE: Final = -1


@final
class Chutes:
    """Without portals, each chute is a lane."""

    def __init__(self, lanes: Lanes, portals: dict[int, int]) -> None:
        size = lanes.count * lanes.length
        self._below: Final = vec[i64]([NONE] * size)
        self._above: Final = vec[i64]([NONE] * size)
        for lane in range(lanes.count):
            for level in range(1, lanes.length):
                self._join(lanes.cell(lane, level), lanes.cell(lane, level - 1))
        for entry, outlet in portals.items():
            self._join(entry, outlet)
        floors = vec[i64]()
        for lane in range(lanes.count):
            for level in range(lanes.length if portals else 1):
                if self._below[lanes.cell(lane, level)] == NONE:
                    floors = append(floors, lanes.cell(lane, level))
        self.floors: Final = floors
        # Following the tables down a tall board would wait for memory at each cell.
        self._up: Final = lanes.up
        self._straight: Final = vec[bool]([False] * size)
        for cell in range(size):
            above, below = self._above[cell], self._below[cell]
            self._straight[cell] = above == cell + lanes.up and below == cell - lanes.up

    def above(self, cell: i64) -> i64:
        return cell + self._up if self._straight[cell] else self._above[cell]

    def below(self, cell: i64) -> i64:
        return cell - self._up if self._straight[cell] else self._below[cell]

    def loops(self, cell: i64) -> bool:
        """Whether what falls from a cell comes back to it."""
        lower = self._below[cell]
        while lower not in (NONE, cell):
            lower = self._below[lower]
        return lower == cell

    def _join(self, upper: i64, lower: i64) -> None:
        if self._below[upper] != NONE:
            self._above[self._below[upper]] = NONE
        if self._above[lower] != NONE:
            self._below[self._above[lower]] = NONE
        self._below[upper], self._above[lower] = lower, upper
