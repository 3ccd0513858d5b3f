"""The refill `none`."""

from dataclasses import dataclass

from rules_engine import Refill, Setup


@dataclass
class NoRefill(Refill):
    """Empty cells stay empty."""

    def bind(self, setup: Setup) -> Refill:
        return Refill()
