"""The move `path`."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from rules_engine import Move, Setup

from .._options import ANY_GRID
from .workers.path import Tracing


@dataclass
class Path(Move):
    """`(x, y)`: start a path on a tile, or extend it to a neighbour of that colour.

    The cell before the last takes a step back. The last cell again releases the path, which is
    the turn's first match. Only the release ends the turn.
    """

    min: Annotated[int, Meta(ge=2, le=6)] = 2
    """The fewest tiles in a path."""
    diagonals: bool = False
    """Whether it may go corner to corner."""
    loops: bool = False
    """Stepping onto an earlier cell closes a loop, which matches that colour everywhere. It adds
    the counter `loop`: 1 if the latest path was one."""

    gesture = "path"
    grids = ANY_GRID

    def bind(self, setup: Setup) -> Move:
        if wild := [tile.symbol for tile in setup.tiles if tile.wild]:
            setup.refuse(f"a path is of one colour, so it cannot join the wild tile {wild[0]}")
        loop = setup.counter("loop", hidden=True) if self.loops else -1
        return Tracing(self.min, setup.grid.directions(self.diagonals), loop)
