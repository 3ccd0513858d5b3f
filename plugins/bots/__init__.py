"""Bots. Their budgets are counts, never seconds, so a seed always gives the same move."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from rules_engine import Bot, Setup, hookimpl

from .beam import BeamSearch
from .tree import TreeSearch

Count = Annotated[int, Meta(ge=1, le=1_000_000)]


@dataclass
class AtRandom(Bot):
    """Plays any legal move, each as likely as any other."""

    def bind(self, setup: Setup) -> Bot:
        return Bot()


@dataclass
class Greedy(Bot):
    """Plays the move that does best at once: a win, else the most points that do not lose."""

    def bind(self, setup: Setup) -> Bot:
        return BeamSearch(width=1, depth=1)


@dataclass
class Beam(Bot):
    """Looks some moves ahead along the best few lines, expecting greedy replies."""

    width: Count = 16
    """How many lines it keeps after each move."""
    depth: Count = 3
    """How many of its own moves it looks ahead."""

    def bind(self, setup: Setup) -> Bot:
        return BeamSearch(self.width, self.depth)


@dataclass
class Mcts(Bot):
    """Monte Carlo tree search: plays the move whose random playouts end best."""

    iterations: Count = 400
    """The playouts for each move."""
    horizon: Count = 20
    """The moves after which a playout is judged by its points."""

    def bind(self, setup: Setup) -> Bot:
        return TreeSearch(self.iterations, self.horizon)


@hookimpl
def register_bots() -> dict[str, type[Bot]]:
    return {"random": AtRandom, "greedy": Greedy, "beam": Beam, "mcts": Mcts}
