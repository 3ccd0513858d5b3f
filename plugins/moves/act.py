"""The move `act`."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from rules_engine import Move, Setup

from .._options import ANY_GRID
from .._tiles import holes
from .workers.act import Acting


@dataclass
class Act(Move):
    """`(x, y)`: name a cell, as the `origin` of the move's `effects`. It does nothing else."""

    number: Annotated[int, Meta(ge=0, le=1_000_000)] | None = None
    """It is `(x, y, number)` instead, to tell it from another move that names a cell."""

    takes_matches = False
    gesture = "point"
    grids = ANY_GRID

    def bind(self, setup: Setup) -> Move:
        return Acting(holes(setup), () if self.number is None else (self.number,))
