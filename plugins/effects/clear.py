"""The effect `clear`."""

from dataclasses import dataclass

from rules_engine import Effect, Setup

from .._options import ANY_GRID
from .common import need_matches
from .workers.clear import Clearing


@dataclass
class Clear(Effect):
    """Hits every matched cell. List it only to give it a `when`, or a place in the order."""

    handles_matches = True
    grids = ANY_GRID

    def bind(self, setup: Setup) -> Effect:
        need_matches(setup)
        return Clearing()
