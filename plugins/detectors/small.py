"""Whether a detector can work on whole words."""

from rules_engine import Setup

from .._tiles import wild_keys
from .workers.words import MOST_CELLS, MOST_COLOURS, Slicer


def slicer_for(setup: Setup, any_size: bool = False) -> Slicer | None:
    too_large = setup.grid.size > MOST_CELLS and not any_size
    if too_large or len(set(setup.keys) - {0}) > MOST_COLOURS or setup.grid.hex or wild_keys(setup):
        return None
    return Slicer(setup.grid, setup.keys)
