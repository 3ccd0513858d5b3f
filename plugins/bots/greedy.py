"""The bot `greedy`."""

from dataclasses import dataclass

from rules_engine import Bot, Setup

from .._options import ANY_GRID
from .workers.beam import BeamSearch


@dataclass
class Greedy(Bot):
    """Plays the move that does best at once: a win, else the most points that do not lose."""

    grids = ANY_GRID

    def bind(self, setup: Setup) -> Bot:
        return BeamSearch(width=1, depth=1)
