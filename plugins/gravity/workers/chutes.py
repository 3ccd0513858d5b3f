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
        self.below: Final = vec[i64]([NONE] * size)
        self.above: Final = vec[i64]([NONE] * size)
        for lane in range(lanes.count):
            for level in range(1, lanes.length):
                self._join(lanes.cell(lane, level), lanes.cell(lane, level - 1))
        for entry, outlet in portals.items():
            self._join(entry, outlet)
        floors = vec[i64]()
        for lane in range(lanes.count):
            for level in range(lanes.length if portals else 1):
                if self.below[lanes.cell(lane, level)] == NONE:
                    floors = append(floors, lanes.cell(lane, level))
        self.floors: Final = floors

    def loops(self, cell: i64) -> bool:
        """Whether what falls from a cell comes back to it."""
        lower = self.below[cell]
        while lower not in (NONE, cell):
            lower = self.below[lower]
        return lower == cell

    def _join(self, upper: i64, lower: i64) -> None:
        if self.below[upper] != NONE:
            self.above[self.below[upper]] = NONE
        if self.above[lower] != NONE:
            self.below[self.above[lower]] = NONE
        self.below[upper], self.above[lower] = lower, upper
