"""The move `walk`."""

from dataclasses import dataclass, field

from rules_engine import Move, Setup

from .._options import ANY_GRID, Count, Directions, sideways_and_down
from .._tiles import movable
from .workers.walk import Walking


@dataclass
class Walk(Move):
    """`(x1, y1, x2, y2)`: take a tile to any cell that it can reach through empty neighbours."""

    max_path: Count | None = None
    """The most steps that it may take."""
    directions: Directions = field(default_factory=sideways_and_down)
    """The directions that it steps in."""
    jumps: bool = False
    """Whether it may pass over other tiles."""

    gesture = "link"
    grids = ANY_GRID

    def bind(self, setup: Setup) -> Move:
        axes = setup.grid.axes(self.directions)
        ways = axes + [(-dx, -dy) for dx, dy in axes]
        return Walking(
            setup.grid, ways, self.max_path or setup.grid.size, movable(setup), self.jumps
        )
