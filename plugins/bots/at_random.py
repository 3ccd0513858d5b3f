"""The bot `random`."""

from dataclasses import dataclass

from rules_engine import Bot, Setup


@dataclass
class AtRandom(Bot):
    """Plays any legal move, each as likely as any other."""

    def bind(self, setup: Setup) -> Bot:
        return Bot()
