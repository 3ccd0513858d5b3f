"""The gravity `none`."""

from dataclasses import dataclass

from rules_engine import Gravity, Setup

from .._options import ANY_GRID


@dataclass
class NoGravity(Gravity):
    """Tiles stay where they are."""

    grids = ANY_GRID

    def bind(self, setup: Setup) -> Gravity:
        return Gravity()
