"""The move `pair`."""

from dataclasses import dataclass
from typing import Literal

from rules_engine import Move, Setup

from .common import Column, Preview, entry_column, need_room, well
from .shapes import pair
from .workers.pair import PairDropping


@dataclass
class Pair(Move):
    """`(x, r)`: drop a pivot in column `x`, its partner above (0), right, below or left (3)."""

    preview: Preview = 2
    """How many pieces the player sees after the one in hand."""
    entry: Column | None = None
    """The column that it travels sideways from; by default (width - 1) // 2."""
    travel: bool = True
    """Whether tall columns can block its way."""
    overflow: Literal["lose", "refuse"] = "lose"
    """A tile that would rest above the board is lost, or makes the move illegal."""

    gesture = "drop"

    def bind(self, setup: Setup) -> Move:
        need_room(setup, from_above=True)
        shape = pair(setup, entry_column(setup, self.entry))
        return PairDropping(well(setup), setup.bag(), shape, self.travel, self.overflow == "lose")
