"""The options of every part that hits an area."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from rules_engine import Setup

from ._options import Rule
from ._tiles import base_colours, colours
from .workers.area import Area

AreaName = Literal["row", "column", "square", "color", "own_color", "board"]


@dataclass(kw_only=True)
class AreaOptions:
    area: AreaName | list[AreaName] = field(default_factory=list)
    """What is hit. `color` is the colour swapped with, if any, else the commonest; `own_color`
    is that of the tile at the centre. On a hex grid, a column is both slanted lines, and a
    square is a hexagon."""
    size: Annotated[int, Meta(ge=1, le=4_000_000)] = 1
    """How many rows or columns, or the side of the square: an odd number."""
    shape: str | list[str] | None = None
    """A drawn area round its centre: `[".#.", "###", ".#."]`."""
    target: Rule | None = None
    """A cell formula. The `area` goes to a cell not yet hit where it is greatest, and above 0;
    a `shape` stays."""

    def bind_area(self, setup: Setup, prefix: str = "") -> Area | None:
        if self.size % 2 == 0:
            setup.refuse("the size must be odd, so that the area has a centre", f"{prefix}size")
        if self.shape is not None and setup.grid.hex:
            setup.refuse("a drawn area has no meaning on a hex grid", f"{prefix}shape")
        names: list[str] = [self.area] if isinstance(self.area, str) else [*self.area]
        if "color" in names and "own_color" in names:
            setup.refuse("give either color or own_color", f"{prefix}area")
        offsets = [] if self.shape is None else setup.shape(self.shape, f"{prefix}shape")
        if self.target is not None and not names:
            setup.refuse('give the `area` that goes there; "square" is one cell', f"{prefix}target")
        if not names and not offsets:
            return None
        target = (
            None if self.target is None else setup.formula(self.target, "cell", f"{prefix}target")
        )
        return Area(colours(setup), base_colours(setup), names, self.size // 2, offsets, target)
