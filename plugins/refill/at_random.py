"""The refill `random`."""

from dataclasses import dataclass

from rules_engine import Refill, Setup

from .._options import ANY_GRID, Weights
from .workers.refilling import Refilling


@dataclass
class RandomRefill(Refill):
    """Every empty cell that gravity can feed gets a random tile, in reading order."""

    weights: Weights | None = None
    """The tiles to draw and how often, like `{ R = 3, G = 1 }`; by default as the game deals.
    A weight may be a cell formula."""

    grids = ANY_GRID

    def bind(self, setup: Setup) -> Refill:
        return Refilling(setup.odds(self.weights, "weights"))
