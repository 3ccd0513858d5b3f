"""The effect `clear_adjacent`."""

from dataclasses import dataclass

from rules_engine import Effect, Setup

from .._options import ANY_GRID, Tiles
from .common import need_matches
from .workers.clear import ClearingAdjacent


@dataclass
class ClearAdjacent(Effect):
    """Hits some tiles when they are beside a matched cell. It does not spread."""

    tiles: Tiles
    """The tiles that it hits, such as garbage or blockers."""
    diagonals: bool = False
    """Whether a corner counts as beside."""
    hidden: bool = False
    """Whether it reaches into the hidden rows."""

    grids = ANY_GRID

    def bind(self, setup: Setup) -> Effect:
        need_matches(setup)
        tiles = setup.select(self.tiles, "tiles")
        return ClearingAdjacent(
            tiles, setup.grid.directions(self.diagonals), self.hidden, setup.grid
        )
