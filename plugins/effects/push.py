"""The effect `push`."""

from dataclasses import dataclass
from typing import Literal

from rules_engine import Effect, Setup

from .._options import ANY_GRID, Count, Weights
from .._tiles import fixed
from ..workers.lanes import Lanes
from .common import tally
from .workers.push import Pushing

_WAYS = {"top": "down", "bottom": "up", "left": "right", "right": "left"}


@dataclass
class Push(Effect):
    """New rows enter at one edge and move the rest along, past any fixed tiles.

    It adds the counter `spilled`: how many tiles have been pushed off the far edge.
    """

    edge: Literal["top", "bottom", "left", "right"] = "bottom"
    """Where they enter."""
    rows: Count | str = 1
    """How many rows, or columns. It may be a turn formula."""
    weights: Weights | None = None
    """The tiles to draw and how often; by default as the game deals. Each may be a cell formula."""

    grids = ANY_GRID

    def bind(self, setup: Setup) -> Effect:
        lanes = Lanes(setup.grid, _WAYS[self.edge])
        if isinstance(self.rows, int) and self.rows > lanes.length:
            setup.refuse(f"the board has room for {lanes.length}", "rows")
        if setup.grid.hex and lanes.vertical and (isinstance(self.rows, str) or self.rows % 2):
            setup.refuse("on a hex grid rows come in twos, or the tiles would part", "rows")
        odds, spilled = setup.odds(self.weights, "weights"), tally(setup, "spilled", hidden=True)
        return Pushing(lanes, setup.formula(self.rows, "turn", "rows"), fixed(setup), odds, spilled)
