"""The bot `random`."""

from dataclasses import dataclass

from rules_engine import Bot, Setup

from .._options import ANY_GRID


@dataclass
class AtRandom(Bot):
    """Plays any legal move, each as likely as any other."""

    grids = ANY_GRID

    def bind(self, setup: Setup) -> Bot:
        return Bot()
