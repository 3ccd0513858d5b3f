"""The detector `cluster`."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta

from rules_engine import Detector, Setup

from .._options import ANY_GRID, Tiles
from .._tiles import wild_keys
from ..workers.slant import slant_of
from .small import slicer_for
from .workers.holding import Holding
from .workers.union_find import UnionFind
from .workers.word_clusters import WordClusters
from .workers.word_swaps import Offset


@dataclass
class Cluster(Detector):
    """Connected equal tiles."""

    min: Annotated[int, Meta(ge=1, le=4_000_000)] = 4
    """The smallest cluster."""
    diagonals: bool = False
    """Whether tiles also connect at their corners."""
    holding: Tiles | None = None
    """Tiles, such as a kind, without one of which a cluster is no match."""
    method: Literal["auto", "union-find"] = "auto"
    """How clusters are found. `auto` works on whole words where it can, for the same matches."""

    grids = ANY_GRID

    def bind(self, setup: Setup) -> Detector:
        search = self._search(setup)
        if self.holding is None:
            return search
        return Holding(search, [*setup.select(self.holding, "holding")])

    def _search(self, setup: Setup) -> Detector:
        neighbours = setup.grid.directions(self.diagonals)
        forest = UnionFind(self.min, neighbours, wild_keys(setup), slant_of(setup.grid))
        slicer = slicer_for(setup) if self.method == "auto" and self.min > 1 else None
        if slicer is None:
            return forest
        few_shapes = self.min <= (3 if self.diagonals else 4)
        shapes = _polyominoes(self.min, tuple(neighbours)) if few_shapes else []
        return WordClusters(forest, slicer, shapes)


@cache
def _polyominoes(size: int, ways: tuple[Offset, ...]) -> list[list[Offset]]:
    """Each connected shape of so many cells, with its least cell at (0, 0)."""
    shapes = {frozenset([(0, 0)])}
    for _ in range(size - 1):
        shapes = {
            shape | {cell}
            for shape in shapes
            for cell in {(x + dx, y + dy) for x, y in shape for dx, dy in ways} - shape
            if cell > (0, 0)
        }
    return sorted(map(sorted, shapes))
