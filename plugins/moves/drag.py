"""The move `drag`."""

from dataclasses import dataclass

from rules_engine import Move, Setup

from .._options import ANY_GRID, Count
from .._tiles import movable
from .workers.drag import Dragging


@dataclass
class Drag(Move):
    """`(x, y)`: pick a tile up, step it to a side neighbour, or name its cell again to release it.

    Only the release ends the turn. It adds the counters `held` (a cell id, or -1) and `path`.
    """

    max_path: Count = 30
    """After so many steps, the only move is to release."""

    gesture = "point"
    grids = ANY_GRID

    def bind(self, setup: Setup) -> Move:
        held = setup.counter("held", -1, hidden=True)
        ways = setup.grid.directions()
        return Dragging(movable(setup), ways, self.max_path, held, setup.counter("path"))
