"""The effect `clear`."""

from dataclasses import dataclass

from rules_engine import Effect, Setup

from .common import need_matches
from .workers.clear import Clearing


@dataclass
class Clear(Effect):
    """Hits every matched cell."""

    def bind(self, setup: Setup) -> Effect:
        need_matches(setup)
        return Clearing()
