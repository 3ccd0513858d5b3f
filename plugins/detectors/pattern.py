"""The detector `pattern`."""

from dataclasses import dataclass

from rules_engine import Detector, Setup

from .._tiles import wild_keys
from .workers.shapes import ShapeSearch, variants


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
        return ShapeSearch(variants(cells, self.rotations, self.mirrors), wild_keys(setup))
