"""The effect `spawn`."""

from dataclasses import dataclass

from rules_engine import Effect, Setup

from .._options import Weight
from .workers.spawn import Spawning


@dataclass
class Spawn(Effect):
    """Random tiles appear in random empty cells. It is meant for `[[after]]`."""

    count: str | int = 1
    """A turn formula for how many."""
    weights: dict[str, Weight] | None = None
    """The tiles to draw and how often; by default the tiles' own weights."""

    def bind(self, setup: Setup) -> Effect:
        return Spawning(
            setup.formula(self.count, "turn", "count"), setup.bag(self.weights, "weights")
        )
