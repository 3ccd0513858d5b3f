"""Bots. Their budgets are counts, never seconds, so a seed always gives the same move."""

from rules_engine import Bot, hookimpl

from .at_random import AtRandom
from .beam import Beam
from .greedy import Greedy
from .mcts import Mcts


@hookimpl
def register_bots() -> dict[str, type[Bot]]:
    return {"random": AtRandom, "greedy": Greedy, "beam": Beam, "mcts": Mcts}
