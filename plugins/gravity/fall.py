"""The gravity `fall`."""

from dataclasses import dataclass
from typing import Literal

from rules_engine import Gravity, Setup

from .._tiles import fixed, holes
from .workers.fall import Falling

Direction = Literal["down", "up", "left", "right"]


_ACROSS = {
    "down": ("left", "right"),
    "up": ("left", "right"),
    "left": ("up", "down"),
    "right": ("up", "down"),
}


@dataclass
class Fall(Gravity):
    """Tiles fall until something stops them."""

    direction: Direction = "down"
    """Which way they fall."""
    close: Direction | None = None
    """Empty columns (or rows) close up towards this side."""
    through_holes: bool = True
    """Tiles fall through holes. Otherwise they rest on them, and new tiles enter below."""
    slide: bool = False
    """Tiles slide diagonally into cells that a fixed tile shelters."""

    def bind(self, setup: Setup) -> Gravity:
        sides = _ACROSS[self.direction]
        if self.close is not None and self.close not in sides:
            setup.refuse(f"tiles that fall {self.direction} close {' or '.join(sides)}", "close")
        if self.close is not None and any(fixed(setup)):
            setup.refuse("columns cannot close in a game with fixed tiles or holes", "close")
        close = 0 if self.close is None else -1 if self.close == sides[0] else 1
        return Falling(
            setup.grid,
            fixed(setup),
            holes(setup),
            self.direction,
            close,
            self.through_holes,
            self.slide,
        )
