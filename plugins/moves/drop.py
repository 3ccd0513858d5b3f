"""The move `drop`."""

from dataclasses import dataclass

from rules_engine import Move, Setup

from .._options import ANY_GRID
from .common import Preview, entry_column, need_room, supply, well
from .shapes import upright
from .workers.drop import Dropping


@dataclass
class Drop(Move):
    """`(x,)`: drop the player's mark, or the next piece, into a column."""

    preview: Preview = 1
    """How many pieces the player sees after the one in hand."""

    gesture = "drop"
    grids = ANY_GRID

    def bind(self, setup: Setup) -> Move:
        need_room(setup, from_above=True)
        return Dropping(well(setup), supply(setup), upright(1, entry_column(setup, None), -1))
