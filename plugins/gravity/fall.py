"""The gravity `fall`."""

from dataclasses import dataclass, field
from typing import Literal

from rules_engine import Gravity, Setup

from .._options import ANY_GRID
from .._tiles import fixed, holes, links
from ..workers.lanes import Lanes
from .workers.chutes import Chutes
from .workers.fall import Falling
from .workers.obstacles import FallingRound
from .workers.units import FallingLinked, FallingRows

Side = Literal["down", "up", "left", "right"]


_ACROSS = {
    "down": ("left", "right"),
    "up": ("left", "right"),
    "left": ("up", "down"),
    "right": ("up", "down"),
}


@dataclass
class Fall(Gravity):
    """Tiles fall until something stops them."""

    direction: Side = "down"
    """Which way they fall."""
    close: Side | Literal["middle"] | None = None
    """Empty columns (or rows) close up towards this side, or each half towards the middle."""
    through_holes: bool | None = None
    """Tiles fall through holes, or rest on them while new ones enter below. By default all but
    linked ones fall through."""
    slide: bool = False
    """Tiles slide diagonally into cells that a fixed tile shelters."""
    portals: list[tuple[int, int, int, int]] = field(default_factory=list)
    """Each `[x1, y1, x2, y2]` leads what falls out of the first cell into the second."""
    unit: Literal["tile", "linked", "row"] = "tile"
    """What falls as one: each tile, tiles that are linked, or a whole row into an empty one."""

    grids = ANY_GRID

    def bind(self, setup: Setup) -> Gravity:
        sides, lanes = _ACROSS[self.direction], Lanes(setup.grid, self.direction)
        has_obstacles = any(fixed(setup)) or bool(self.portals)
        if self.close is not None and self.close not in (*sides, "middle"):
            setup.refuse(f"tiles that fall {self.direction} close {' or '.join(sides)}", "close")
        if self.close is not None and has_obstacles:
            setup.refuse(
                "columns cannot close in a game with fixed tiles, holes or portals", "close"
            )
        if self.slide and setup.grid.hex:
            setup.refuse("a hex grid has no corners to slide across", "slide")
        if self.unit != "tile":
            return self._in_units(setup, lanes)
        if not has_obstacles:
            towards = {sides[0]: 0, sides[1]: lanes.count, "middle": lanes.count // 2}
            return Falling(lanes, self.direction, towards.get(str(self.close), -1))
        chutes, tiles = self._chutes(setup, lanes), (fixed(setup), holes(setup))
        through = self.through_holes is not False
        return FallingRound(lanes, chutes, self.direction, *tiles, through, self.slide)

    def _in_units(self, setup: Setup, lanes: Lanes) -> Gravity:
        for option in ("close", "slide", "portals"):
            if getattr(self, option):
                setup.refuse('this needs unit = "tile"', option)
        if self.unit == "linked":
            if self.through_holes and any(holes(setup)):
                setup.refuse("linked tiles cannot fall through holes", "through_holes")
            return FallingLinked(lanes, self.direction, fixed(setup), links(setup))
        if any(fixed(setup)) or setup.grid.hex:
            setup.refuse("whole rows cannot fall past fixed tiles, or on a hex grid", "unit")
        return FallingRows(lanes, self.direction)

    def _chutes(self, setup: Setup, lanes: Lanes) -> Chutes:
        portals: dict[int, int] = {}
        keys: dict[int, str] = {}
        outlets: set[int] = set()
        for index, (x1, y1, x2, y2) in enumerate(self.portals):
            entry, outlet, key = (
                setup.grid.cell(x1, y1),
                setup.grid.cell(x2, y2),
                f"portals.{index}",
            )
            if min(entry, outlet) < 0:
                setup.refuse(f"it is off the {setup.width}x{setup.height} board", key)
            elif entry in portals or outlet in outlets:
                setup.refuse("an earlier portal has the same entry, or the same exit", key)
            else:
                portals[entry], keys[entry] = outlet, key
                outlets.add(outlet)
        chutes = Chutes(lanes, portals)
        for entry in filter(chutes.loops, portals):
            setup.refuse("this portal loops: what falls through it comes back to it", keys[entry])
        return chutes
