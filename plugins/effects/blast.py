"""The effect `blast`."""

from dataclasses import dataclass, field
from typing import Literal, get_args

from rules_engine import Cause, Effect, Setup

from .._areas import AreaOptions
from .._options import ANY_GRID, Tiles
from .workers.blast import Blasting

CauseName = Literal["match", "adjacent", "blast", "move", "host", "fuse"]


@dataclass
class Blast(AreaOptions, Effect):
    """A special tile that is hit goes off, and hits an area round it."""

    tiles: Tiles
    """The specials: symbols or kinds."""
    set_off_by: list[CauseName] = field(default_factory=lambda: list(get_args(CauseName)))
    """The hits that make it go off. Any other hit just removes it."""

    grids = ANY_GRID

    def bind(self, setup: Setup) -> Effect:
        area = self.bind_area(setup)
        if area is None:
            setup.refuse("a blast needs an area or a shape")
            return self
        causes = [getattr(Cause, name.upper()) for name in self.set_off_by]
        return Blasting(setup.select(self.tiles, "tiles"), causes, area)
