"""The effect `wear`."""

from dataclasses import dataclass

from rules_engine import Effect, Setup

from .._options import ANY_GRID
from .._tiles import fixed
from .workers.wear import Wearing


@dataclass
class Wear(Effect):
    """A hit on a cell takes 1 from a layer under it, unless a fixed tile covers it."""

    layer: str
    """The layer's name."""

    grids = ANY_GRID

    def bind(self, setup: Setup) -> Effect:
        if self.layer not in setup.layers:
            known = ", ".join(setup.layers) or "none; draw one in [layers]"
            setup.refuse(f"unknown layer {self.layer!r}. Allowed: {known}", "layer")
        return Wearing(self.layer, fixed(setup))
