"""The gravity `none`."""

from dataclasses import dataclass

from rules_engine import Gravity, Setup


@dataclass
class NoGravity(Gravity):
    """Tiles stay where they are."""

    def bind(self, setup: Setup) -> Gravity:
        return Gravity()
