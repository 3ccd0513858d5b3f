"""The move `place`."""

from dataclasses import dataclass

from rules_engine import Move, Setup

from .._options import ANY_GRID
from .common import Previewed, need_room, supply
from .workers.place import Placing


@dataclass
class Place(Previewed, Move):
    """`(x, y)`: put the player's mark, or the next piece, in an empty cell."""

    gesture = "point"
    grids = ANY_GRID

    def bind(self, setup: Setup) -> Move:
        need_room(setup, from_above=False)
        return Placing(supply(setup))
