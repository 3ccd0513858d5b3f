"""What two specials do together, for `swap` and `tap`."""

from dataclasses import dataclass

from rules_engine import Setup

from .._areas import AreaOptions
from .._options import Tiles
from .workers.combination import Combination


@dataclass
class CombinationOptions(AreaOptions):
    """What two tiles do when swapped, match or no match, or when tapped side by side.

    With an area, both are used up and the area is hit. Without one, the named tiles just go off.
    """

    first: Tiles
    """One of the tiles: symbols or kinds."""
    second: Tiles | None = None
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


def combinations(setup: Setup, pairs: list[CombinationOptions]) -> list[Combination]:
    return [pair.bind(setup, f"pairs.{i}") for i, pair in enumerate(pairs)]
