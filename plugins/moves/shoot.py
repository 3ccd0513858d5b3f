"""The move `shoot`."""

from dataclasses import dataclass

from rules_engine import Move, Setup

from .._options import ANY_GRID
from .._tiles import holes
from .common import Previewed, need_room, supply
from .workers.shoot import Shooting


@dataclass
class Shoot(Previewed, Move):
    """`(x, y)`: shoot the player's mark, or the next piece, so that it sticks in that cell.

    It leaves the middle of the bottom edge at one of 101 angles, from 10° to 170°, and bounces off
    the sides. At the top, or within 0.82 diameters of a tile, it takes the nearest empty cell.
    """

    gesture = "aim"
    grids = ANY_GRID

    def bind(self, setup: Setup) -> Move:
        need_room(setup, from_above=False)
        if setup.width < 2 or setup.grid.size > 10_000:
            setup.refuse("a shot needs a board at least 2 wide, of at most 10,000 cells")
        return Shooting(setup.grid, supply(setup), holes(setup))
