"""The bot `beam`."""

from dataclasses import dataclass

from rules_engine import Bot, Setup

from .._options import ANY_GRID, Count
from .skill import Skill
from .workers.beam import BeamSearch


@dataclass
class Beam(Skill, Bot):
    """Looks some moves ahead along the best few lines, expecting greedy replies."""

    width: Count = 16
    """How many lines it keeps after each move."""
    depth: Count = 3
    """How many of its own moves it looks ahead."""

    grids = ANY_GRID

    def bind(self, setup: Setup) -> Bot:
        return self.with_mistakes(BeamSearch(self.width, self.depth))
