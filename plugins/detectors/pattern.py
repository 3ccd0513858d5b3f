"""The detector `pattern`."""

from dataclasses import dataclass, field
from typing import Literal

from rules_engine import Detector, Setup

from .._drawings import Drawing, Offsets
from .._options import ANY_GRID, Tiles
from ..workers.template import Template
from .small import slicer_for
from .workers.merging import MergedShapes
from .workers.shapes import Shape, ShapeSearch
from .workers.word_shapes import WordShapes


@dataclass
class Pattern(Detector):
    """Tiles in a drawn shape. Every placement is a match, unless they `merge`."""

    shape: str | list[str]
    """Rows such as `["###", ".#."]`. Equal letters, or `#`s, are equal colours, and different
    letters differ. `?` is any tile, `_` an empty cell, and `.` anything."""
    rotations: bool = False
    """Whether quarter turns of it match too."""
    mirrors: bool = False
    """Whether its left-right mirror image matches too."""
    legend: dict[str, Tiles] = field(default_factory=dict)
    """Letters that stand for certain tiles, such as `{ b = "@" }`."""
    merge: Literal["none", "crossing", "touching"] = "none"
    """As for `line`."""

    grids = ANY_GRID

    def bind(self, setup: Setup) -> Detector:
        search = self._search(setup)
        return search if self.merge == "none" else MergedShapes(search, self.merge == "touching")

    def _search(self, setup: Setup) -> Detector:
        drawing = Drawing(setup, self.shape, self.legend, "shape")
        if set(drawing.marks) == {"_"}:
            setup.refuse("a match needs at least one tile", "shape")
            return self
        by_tiles: dict[tuple[tuple[int, int], ...], list[Template]] = {}
        for form in drawing.forms(self.rotations, self.mirrors):
            cells, marks = _in_reading_order(form, drawing.marks)
            tiles = tuple(cell for cell, mark in zip(cells, marks, strict=True) if mark != "_")
            by_tiles.setdefault(tiles, []).append(drawing.template(cells, marks))
        plain = len(set(drawing.marks)) == 1  # so that forms with the same tiles are the same
        search = ShapeSearch([Shape([*t], f[:1] if plain else f) for t, f in by_tiles.items()])
        slicer = slicer_for(setup)
        if slicer is None:
            return search
        one_colour = all(0 < len(shape.twins) == len(drawing.marks) - 1 for shape in search.shapes)
        return WordShapes(search, slicer, [[*tiles] for tiles in by_tiles] if one_colour else [])


def _in_reading_order(form: Offsets, marks: list[str]) -> tuple[Offsets, list[str]]:
    """With the first tile at (0, 0)."""
    ordered = sorted(zip(form, marks, strict=True), key=lambda each: each[0][::-1])
    left, top = next(cell for cell, mark in ordered if mark != "_")
    return [(x - left, y - top) for (x, y), _ in ordered], [mark for _, mark in ordered]
