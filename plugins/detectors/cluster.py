"""The detector `cluster`."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from rules_engine import Detector, Setup

from .._options import ANY_GRID
from .._tiles import wild_keys
from ..workers.slant import slant_of
from .workers.union_find import UnionFind


@dataclass
class Cluster(Detector):
    """Connected equal tiles, found by union-find."""

    min: Annotated[int, Meta(ge=1, le=4_000_000)] = 4
    """The smallest cluster."""
    diagonals: bool = False
    """Whether tiles also connect at their corners."""

    grids = ANY_GRID

    def bind(self, setup: Setup) -> Detector:
        neighbours = setup.grid.directions(self.diagonals)
        return UnionFind(self.min, neighbours, wild_keys(setup), slant_of(setup.grid))
