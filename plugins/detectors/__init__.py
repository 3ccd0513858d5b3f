"""Detectors: what counts as a match."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from rules_engine import Detector, Setup, hookimpl

from .._shared import Direction, colours, neighbours, steps
from .merging import MergedLines
from .shapes import ShapeSearch, variants
from .skip_scan import SkipScan
from .union_find import UnionFind

Size = Annotated[int, Meta(ge=2, le=4_000_000)]


def _wild_keys(setup: Setup) -> list[int]:
    return [tile.code for tile in setup.tiles if tile.wild]


@dataclass
class Line(Detector):
    """Equal tiles in a straight line, found by the skip scan."""

    min: Size = 3
    """The shortest line."""
    directions: Annotated[list[Direction], Meta(min_length=1)] = field(
        default_factory=lambda: ["horizontal", "vertical"]
    )
    """The directions that lines run in."""
    max: Size | None = None
    """The longest line."""
    overlong: Literal["split", "ignore"] = "split"
    """A run longer than `max` is cut into pieces of `max` from its start, or is no match."""
    merge: Literal["none", "crossing", "touching"] = "none"
    """Lines of one colour become one match if they share a cell, or also if they touch."""
    min_group: Size | None = None
    """The fewest cells in a match, after merging."""

    def bind(self, setup: Setup) -> Detector:
        if self.max is not None and self.max < self.min:
            setup.refuse(f"max is {self.max}, which is less than min, {self.min}", "max")
        longest = self.max or setup.width + setup.height + self.min
        split = self.overlong == "split"
        scan = SkipScan(
            steps(self.directions), self.min, longest, split, _wild_keys(setup), colours(setup)
        )
        if self.merge == "none" and self.min_group is None:
            return scan
        return MergedLines(scan, self.merge, self.min_group or 0)


@dataclass
class Cluster(Detector):
    """Connected equal tiles, found by union-find."""

    min: Annotated[int, Meta(ge=1, le=4_000_000)] = 4
    """The smallest cluster."""
    diagonals: bool = False
    """Whether tiles also connect at their corners."""

    def bind(self, setup: Setup) -> Detector:
        return UnionFind(self.min, neighbours(self.diagonals), _wild_keys(setup))


@dataclass
class Pattern(Detector):
    """Equal tiles in a drawn shape. Every placement is a match, even where they overlap."""

    shape: str | list[str]
    """Rows with `#` for the shape's cells and `.` for any cell: `["###", ".#."]`."""
    rotations: bool = False
    """Whether quarter turns of it match too."""
    mirrors: bool = False
    """Whether its left-right mirror image matches too."""

    def bind(self, setup: Setup) -> Detector:
        cells = setup.shape(self.shape, "shape")
        return ShapeSearch(variants(cells, self.rotations, self.mirrors), _wild_keys(setup))


@hookimpl
def register_detectors() -> dict[str, type[Detector]]:
    return {"line": Line, "cluster": Cluster, "pattern": Pattern}
