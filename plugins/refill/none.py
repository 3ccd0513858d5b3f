"""The refill `none`."""

from dataclasses import dataclass

from rules_engine import Refill, Setup

from .._options import ANY_GRID


@dataclass
class NoRefill(Refill):
    """Empty cells stay empty."""

    grids = ANY_GRID

    def bind(self, setup: Setup) -> Refill:
        return Refill()
