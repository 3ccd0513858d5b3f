"""The move `pass`."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from rules_engine import Move, Setup

from .._options import ANY_GRID
from .workers.passing import Passing


@dataclass
class Pass(Move):
    """`(0,)`: take a turn that does nothing but the move's `effects`."""

    number: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    """It is `(number,)`, to tell it from another move of one number."""

    takes_matches = False
    grids = ANY_GRID

    @property
    def buttons(self) -> dict[str, tuple[int, ...]]:
        return {"pass": (self.number,)}

    def bind(self, setup: Setup) -> Move:
        return Passing((self.number,))
