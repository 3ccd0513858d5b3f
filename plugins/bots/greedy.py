"""The bot `greedy`."""

from dataclasses import dataclass

from rules_engine import Bot, Setup

from .._options import ANY_GRID
from .skill import Skill
from .workers.beam import BeamSearch


@dataclass
class Greedy(Skill, Bot):
    """Plays the move that does best at once: a win, else the best value that does not lose."""

    grids = ANY_GRID

    def bind(self, setup: Setup) -> Bot:
        return self.with_mistakes(BeamSearch(width=1, depth=1))
