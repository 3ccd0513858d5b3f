"""The move `stack`."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from rules_engine import Move, Setup

from .._options import Count
from .._tiles import colours
from .common import Column, Previewed, entry_column, need_room, well
from .shapes import upright
from .workers.stack import StackDropping


@dataclass
class Stack(Previewed, Move):
    """`(x, n)`: drop a stack in column `x`, after `n` shifts of its bottom tile to the top."""

    size: Annotated[int, Meta(ge=1, le=100)] = 3
    """The tiles in a stack."""
    entry: Column | None = None
    """The column that it travels sideways from; by default (width - 1) // 2."""
    magic: str | None = None
    """A tile that vanishes on landing and clears the colour under it."""
    magic_every: Count = 100
    """Every so many pieces is a stack of the magic tile."""

    gesture = "drop"

    def bind(self, setup: Setup) -> Move:
        need_room(setup, from_above=True)
        if self.size > setup.height:
            setup.refuse(f"a stack of {self.size} does not fit a board {setup.height} high", "size")
        magic = 0 if self.magic is None else setup.code(self.magic, "magic")
        shape = upright(self.size, entry_column(setup, self.entry), 0)
        return StackDropping(
            well(setup), setup.bag(), shape, magic, self.magic_every, colours(setup)
        )
