"""The move `drop`."""

from dataclasses import dataclass

from rules_engine import Move, Setup

from .._options import ANY_GRID
from .common import Previewed, entry_column, need_room, supply, well
from .shapes import upright
from .workers.drop import Dropping


@dataclass
class Drop(Previewed, Move):
    """`(x,)`: drop the player's mark, or the next piece, into a column."""

    gesture = "drop"
    grids = ANY_GRID

    def bind(self, setup: Setup) -> Move:
        need_room(setup, from_above=True)
        return Dropping(well(setup), supply(setup), upright(1, entry_column(setup, None), -1))
