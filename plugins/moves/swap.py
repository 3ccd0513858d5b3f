"""The move `swap`."""

from dataclasses import dataclass, field

from rules_engine import Move, Setup

from .._options import Directions, sideways_and_down
from .._tiles import movable
from ..effects.area import AreaOptions
from .common import need_detector
from .workers.swap import Combination, Swapping


@dataclass
class SwapPair(AreaOptions):
    """What two tiles do when swapped, match or no match.

    With an area, both are used up and the area is hit. Without one, the named tiles just go off.
    """

    first: str | list[str]
    """One of the tiles: symbols or kinds."""
    second: str | list[str] | None = None
    """The other; by default any tile."""
    becomes: str | None = None
    """A tile left at the centre, such as a fuse for a second blast."""
    spread: bool = False
    """With `area = "color"`: that colour's tiles turn into the second tile, and go off."""

    def bind(self, setup: Setup, key: str) -> Combination:
        area = self.bind_area(setup, f"{key}.")
        if self.spread and not (area and area.color):
            setup.refuse('spread needs area = "color"', f"{key}.spread")
        return Combination(
            list(setup.select(self.first, f"{key}.first")),
            None if self.second is None else list(setup.select(self.second, f"{key}.second")),
            area,
            0 if self.becomes is None else setup.code(self.becomes, f"{key}.becomes"),
            self.spread,
        )


@dataclass
class Swap(Move):
    """`(x1, y1, x2, y2)`: swap two neighbouring tiles; not an empty cell or a fixed tile."""

    free: bool = False
    """Whether a swap that makes no match is allowed."""
    directions: Directions = field(default_factory=sideways_and_down)
    """The directions that tiles swap in."""
    pairs: list[SwapPair] = field(default_factory=list)
    """What specials do when swapped. The first entry that fits is used."""

    gesture = "link"

    def bind(self, setup: Setup) -> Move:
        if not self.free and not self.pairs:
            need_detector(setup)
        pairs = [pair.bind(setup, f"pairs.{i}") for i, pair in enumerate(self.pairs)]
        return Swapping(setup.grid.axes(self.directions), self.free, movable(setup), pairs)
