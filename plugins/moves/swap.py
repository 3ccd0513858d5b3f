"""The move `swap`."""

from dataclasses import dataclass, field

from rules_engine import Move, Setup

from .._options import ANY_GRID, Directions, sideways_and_down
from .._tiles import movable
from .combinations import CombinationOptions, combinations
from .common import need_detector
from .workers.swap import Swapping


@dataclass
class Swap(Move):
    """`(x1, y1, x2, y2)`: swap two neighbouring tiles that are not fixed."""

    free: bool = False
    """Whether a swap that makes no match is allowed."""
    directions: Directions = field(default_factory=sideways_and_down)
    """The directions that tiles swap in."""
    pairs: list[CombinationOptions] = field(default_factory=list)
    """What specials do when swapped. The first entry that fits is used."""
    gaps: bool = False
    """Whether one of the two cells may be empty."""

    gesture = "link"
    grids = ANY_GRID

    def bind(self, setup: Setup) -> Move:
        if not self.free and not self.pairs:
            need_detector(setup)
        loose, pairs = [self.gaps, *movable(setup)[1:]], combinations(setup, self.pairs)
        return Swapping(setup.grid.axes(self.directions), self.free, loose, pairs)
