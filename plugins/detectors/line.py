"""The detector `line`."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from rules_engine import Detector, Setup

from .._options import ANY_GRID, Directions, sideways_and_down
from .._tiles import colours, wild_keys
from ..workers.slant import slant_of
from .small import slicer_for
from .workers.merging import MergedLines
from .workers.skip_scan import SkipScan
from .workers.wide_lines import LONGEST, WideLines
from .workers.word_lines import WordLines

Size = Annotated[int, Meta(ge=2, le=4_000_000)]


@dataclass
class Line(Detector):
    """Equal tiles in a straight line."""

    min: Size = 3
    """The shortest line."""
    directions: Directions = field(default_factory=sideways_and_down)
    """The directions that lines run in."""
    max: Size | None = None
    """The longest line."""
    overlong: Literal["split", "ignore"] = "split"
    """A run longer than `max` is cut into pieces of `max` from its start, or is no match."""
    merge: Literal["none", "crossing", "touching"] = "none"
    """Lines of one colour become one match if they share a cell, or also if they touch."""
    min_group: Size | None = None
    """The fewest cells in a match, after merging."""
    method: Literal["auto", "skip-scan"] = "auto"
    """How lines are found. `auto` works on whole words where it can, for the same matches."""

    grids = ANY_GRID

    def bind(self, setup: Setup) -> Detector:
        if self.max is not None and self.max < self.min:
            setup.refuse(f"max is {self.max}, which is less than min, {self.min}", "max")
        split = self.overlong == "split"
        axes, slant = setup.grid.axes(self.directions), slant_of(setup.grid)
        scan = SkipScan(axes, self.min, self.max, split, wild_keys(setup), colours(setup), slant)
        lines: Detector = scan
        slicer = slicer_for(setup)
        if self.method == "auto" and slicer and self.min <= max(setup.width, setup.height):
            shapes = [[(i * dx, i * dy) for i in range(self.min)] for dx, dy in axes]
            lines = WordLines(scan, slicer, shapes if self.max is None else [])
        elif self.method == "auto" and self.min <= LONGEST and (wide := slicer_for(setup, True)):
            # A merged match lists its lines in the order that the scan finds them.
            lines = WideLines(scan, wide) if self.merge == "none" else scan
        if self.merge == "none" and self.min_group is None:
            return lines
        return MergedLines(scan, lines, self.merge, self.min_group or 0)
