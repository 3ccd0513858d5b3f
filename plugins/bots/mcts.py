"""The bot `mcts`."""

from dataclasses import dataclass

from rules_engine import Bot, Setup

from .._options import ANY_GRID, Count
from .skill import Skill
from .workers.tree import TreeSearch


@dataclass
class Mcts(Skill, Bot):
    """Monte Carlo tree search: plays the move whose random playouts end best."""

    iterations: Count = 400
    """The playouts for each move."""
    horizon: Count = 20
    """The moves after which a playout is judged by its value."""

    grids = ANY_GRID

    def bind(self, setup: Setup) -> Bot:
        return self.with_mistakes(TreeSearch(self.iterations, self.horizon))
