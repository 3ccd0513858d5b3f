"""The move `tap`."""

from dataclasses import dataclass, field

from rules_engine import Move, Setup

from .._options import ANY_GRID, Tiles
from .combinations import CombinationOptions, combinations
from .common import need_detector
from .workers.tap import Tapping


@dataclass
class Tap(Move):
    """`(x, y)`: take the matches there as the turn's first step."""

    remember: bool | None = None
    """Each cell of a group is a move of its own. It follows from whether the rules ask which."""
    specials: Tiles | None = None
    """Tiles that a tap hits instead, which sets off their blast."""
    pairs: list[CombinationOptions] = field(default_factory=list)
    """What a tapped special does with one beside it. The first entry that fits is used."""

    takes_matches = True
    gesture = "point"
    grids = ANY_GRID

    def bind(self, setup: Setup) -> Move:
        if self.specials is None:
            need_detector(setup)
            if self.pairs:
                setup.refuse("only specials make pairs: name them in `specials`", "pairs")
        none = [False] * (len(setup.tiles) + 1)
        specials = none if self.specials is None else [*setup.select(self.specials, "specials")]
        asked = setup.mentions("origin") or setup.mentions("number")
        remember = asked if self.remember is None else self.remember
        return Tapping(remember, specials, combinations(setup, self.pairs), setup.grid.directions())
