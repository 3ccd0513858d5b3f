"""The effect `hit`."""

from dataclasses import dataclass

from rules_engine import Effect, Setup

from .._areas import AreaOptions
from .._options import ANY_GRID, Rule
from .common import choice
from .workers.hit import Hitting


@dataclass
class Hit(AreaOptions, Effect):
    """Hits some tiles, or an area round some cells, with the cause `blast`.

    In `[[start]]` and `[[settle]]` they are removed at once, with the cause `spent`.
    """

    where: Rule = 1
    """A cell formula for which."""
    count: Rule | None = None
    """A turn formula for how many of those to pick at random; by default all."""
    remove: bool = False
    """The tiles go at once as spent, whatever else hits them: nothing is left or set off."""

    grids = ANY_GRID

    @property
    def removes(self) -> bool:
        return self.remove

    def bind(self, setup: Setup) -> Effect:
        area = self.bind_area(setup)
        if self.size != 1 and not self.area:
            setup.refuse("this is the size of an `area`, and there is none", "size")
        if area is not None and self.remove:
            setup.refuse("an area can only be hit; name the cells to remove in `where`", "remove")
        targets = [area is not None] + [not tile.hole for tile in setup.tiles]
        return Hitting(choice(setup, self.where, self.count), targets, area, self.remove)
