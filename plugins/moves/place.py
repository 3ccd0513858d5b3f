"""The move `place`."""

from dataclasses import dataclass

from rules_engine import Move, Setup

from .._options import ANY_GRID
from .common import Preview, need_room, supply
from .workers.place import Placing


@dataclass
class Place(Move):
    """`(x, y)`: put the player's mark, or the next piece, in an empty cell."""

    preview: Preview = 1
    """How many pieces the player sees after the one in hand."""

    gesture = "point"
    grids = ANY_GRID

    def bind(self, setup: Setup) -> Move:
        need_room(setup, from_above=False)
        return Placing(supply(setup))
