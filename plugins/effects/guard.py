"""The effect `guard`."""

from dataclasses import dataclass

from rules_engine import Effect, Setup

from .._options import ANY_GRID
from .common import need_matches
from .workers.guard import Guarding


@dataclass
class Guard(Effect):
    """A matched line stays, and a tile appears just beyond each end, where the cell is free."""

    tile: str | None = None
    """The tile; by default the mark of the player after the line's owner."""

    handles_matches = True
    grids = ANY_GRID

    def bind(self, setup: Setup) -> Effect:
        need_matches(setup)
        if self.tile is not None:
            return Guarding([setup.code(self.tile, "tile")] * (len(setup.tiles) + 1))
        if len(setup.marks) < 2:
            setup.refuse('a guard needs a tile, or players with their own marks: players = "OX"')
        following = dict(enumerate(setup.marks[1:] + setup.marks[:1]))
        return Guarding([0] + [0 if t.owner is None else following[t.owner] for t in setup.tiles])
