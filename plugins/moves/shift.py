"""The move `shift`."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from rules_engine import Move, Setup

from .._options import ANY_GRID, Count
from .._tiles import fixed, holes
from .workers.shift import BoardShift, LineShift, RingShift, TriangleShift
from .workers.tracks import Sliding, Turning


@dataclass
class Shift(Move):
    """Move many tiles along together. The tuple depends on `unit`.

    - `line`: `(axis, index, n)` takes a row (0) or a column (1) `n` cells right or down. Without
      `wrap`, `n` is 1 or -1.
    - `ring`: `(x, y, n)` turns the rim of the square with that top left `n` cells clockwise. On a
      hex grid, `(x, y, k, n)` turns that cell, the one below and to its right, and the one below
      and to its left (`k` is 0) or to its right (1).
    - `board`: `(d,)` takes every tile up (0), right (1), down (2) or left (3).
    """

    unit: Literal["line", "ring", "board"] = "line"
    """What moves as one."""
    wrap: bool | None = None
    """Tiles that leave one end come back at the other, unless a fixed tile pins them all.
    Otherwise they slide until something stops them, and some tile must move. By default they
    wrap, unless they merge."""
    distance: Count | None = None
    """The most cells that a tile goes, either way. A board that wraps goes this many, or 1."""
    size: Annotated[int, Meta(ge=2, le=2000)] = 2
    """The side of a ring."""
    merges: dict[str, str] = field(default_factory=dict)
    """What two tiles that meet become, like `{ 2 = "4", "1 2" = "3" }`. Each new
    tile is a match of the first step, to be scored but not cleared."""

    handles_matches = True
    grids = ANY_GRID

    @property
    def gesture(self) -> str:
        return {"board": "swipe", "line": "slide", "ring": "choose"}[self.unit]

    def bind(self, setup: Setup) -> Move:
        wraps = not self.merges if self.wrap is None else self.wrap
        if self.merges and wraps:
            setup.refuse("tiles that wrap round never meet", "merges")
        if self.unit == "ring" and not wraps:
            setup.refuse(
                "a ring has no ends, so it always wraps", "merges" if self.merges else "wrap"
            )
        if self.unit == "ring" and self.size > min(setup.width, setup.height):
            setup.refuse(f"it does not fit a {setup.width}x{setup.height} board", "size")
        if self.unit != "ring" and self.size != Shift.size:
            setup.refuse('this needs unit = "ring"', "size")
        if setup.grid.hex and (self.unit != "ring" or self.size != Shift.size):
            setup.refuse('on a hex grid, only rings of three turn: use unit = "ring" and no size')
        reach = self.distance or setup.grid.size
        motion = (
            Turning(fixed(setup), holes(setup))
            if wraps
            else Sliding(fixed(setup), reach, self._merges(setup))
        )
        if self.unit == "board":
            return BoardShift(motion, self.distance or 1)
        if self.unit == "line":
            return LineShift(motion, reach)
        return TriangleShift(motion) if setup.grid.hex else RingShift(motion, reach, self.size)

    def _merges(self, setup: Setup) -> dict[tuple[int, int], int]:
        merges = {}
        for tiles, result in self.merges.items():
            key = f"merges.{tiles}"
            codes = [setup.code(symbol, key) for symbol in tiles.split()]
            if len(codes) in (1, 2):
                merges[codes[0], codes[-1]] = merges[codes[-1], codes[0]] = setup.code(result, key)
            else:
                setup.refuse("name one tile, for two alike, or two with a space between", key)
        return merges
