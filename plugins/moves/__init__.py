"""Moves: what a player does."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from rules_engine import Move, Setup, hookimpl

from .._shared import Direction, colours, movable, steps
from ..effects import AreaOptions
from .drag import Dragging
from .pair import PairDropping
from .place import Dropping, Placing, Supply
from .stack import StackDropping
from .swap import Combination, Swapping
from .tap import Tapping

Preview = Annotated[int, Meta(ge=0, le=100)]
Column = Annotated[int, Meta(ge=0)]


def _need_room(setup: Setup, from_above: bool) -> None:
    if setup.refills:
        setup.refuse("this move adds tiles, but [refill] would leave no room for them")
    if from_above and setup.gravity not in (None, "down", "other"):
        setup.refuse(f"this move drops tiles from above, but gravity pulls {setup.gravity}")


def _need_detector(setup: Setup) -> None:
    if not setup.detects:
        setup.refuse("this move must make a match, but there are no [[detectors]]")


def _entry_column(setup: Setup, entry: int | None) -> int:
    if entry is not None and entry >= setup.width:
        setup.refuse(f"the columns are 0 to {setup.width - 1}", "entry")
    return (setup.width - 1) // 2 if entry is None else entry


def _supply(setup: Setup) -> Supply:
    return Supply(setup.marks, None if setup.marks else setup.bag())


@dataclass
class Place(Move):
    """`(x, y)`: put the player's mark, or the next piece, in an empty cell."""

    preview: Preview = 1
    """How many pieces the player sees after the one in hand."""

    def bind(self, setup: Setup) -> Move:
        _need_room(setup, from_above=False)
        return Placing(_supply(setup))


@dataclass
class Drop(Move):
    """`(x,)`: drop the player's mark, or the next piece, into a column."""

    preview: Preview = 1
    """How many pieces the player sees after the one in hand."""

    def bind(self, setup: Setup) -> Move:
        _need_room(setup, from_above=True)
        return Dropping(setup, _supply(setup))


@dataclass
class Tap(Move):
    """`(x, y)`: take the matches there as the turn's first step."""

    def bind(self, setup: Setup) -> Move:
        _need_detector(setup)
        return Tapping()


@dataclass
class Pair(Move):
    """`(x, r)`: drop a pivot in column `x`, its partner above (0), right, below or left (3)."""

    preview: Preview = 2
    """How many pieces the player sees after the one in hand."""
    entry: Column | None = None
    """The column that it travels sideways from; by default (width - 1) // 2."""
    travel: bool = True
    """Whether tall columns can block its way."""
    overflow: Literal["lose", "refuse"] = "lose"
    """A tile that would rest above the board is lost, or makes the move illegal."""

    def bind(self, setup: Setup) -> Move:
        _need_room(setup, from_above=True)
        entry = _entry_column(setup, self.entry)
        return PairDropping(setup, setup.bag(), entry, self.travel, self.overflow == "lose")


@dataclass
class Stack(Move):
    """`(x, n)`: drop a stack in column `x`, after `n` shifts of its bottom tile to the top."""

    size: Annotated[int, Meta(ge=1, le=100)] = 3
    """The tiles in a stack."""
    preview: Preview = 1
    """How many pieces the player sees after the one in hand."""
    entry: Column | None = None
    """The column that it travels sideways from; by default (width - 1) // 2."""
    magic: str | None = None
    """A tile that vanishes on landing and clears the colour under it."""
    magic_every: Annotated[int, Meta(ge=1, le=1_000_000)] = 100
    """Every so many pieces is a stack of the magic tile."""

    def bind(self, setup: Setup) -> Move:
        _need_room(setup, from_above=True)
        if self.size > setup.height:
            setup.refuse(f"a stack of {self.size} does not fit a board {setup.height} high", "size")
        magic = 0 if self.magic is None else setup.code(self.magic, "magic")
        entry = _entry_column(setup, self.entry)
        return StackDropping(
            setup, setup.bag(), self.size, entry, magic, self.magic_every, colours(setup)
        )


@dataclass
class SwapPair(AreaOptions):
    """What two tiles do when swapped, match or no match.

    With an area, both are used up and the area is hit. Without one, the named tiles just go off.
    """

    first: str | list[str]
    """One of the tiles: symbols or kinds."""
    second: str | list[str] | None = None
    """The other; by default any tile."""
    becomes: str | None = None
    """A tile left at the centre, such as a fuse for a second blast."""
    spread: bool = False
    """With `area = "color"`: that colour's tiles turn into the second tile, and go off."""

    def bind(self, setup: Setup, key: str) -> Combination:
        area = self.bind_area(setup, f"{key}.")
        if self.spread and not (area and area.color):
            setup.refuse('spread needs area = "color"', f"{key}.spread")
        return Combination(
            list(setup.select(self.first, f"{key}.first")),
            None if self.second is None else list(setup.select(self.second, f"{key}.second")),
            area,
            0 if self.becomes is None else setup.code(self.becomes, f"{key}.becomes"),
            self.spread,
        )


@dataclass
class Swap(Move):
    """`(x1, y1, x2, y2)`: swap two neighbouring tiles; not an empty cell or a fixed tile."""

    free: bool = False
    """Whether a swap that makes no match is allowed."""
    directions: Annotated[list[Direction], Meta(min_length=1)] = field(
        default_factory=lambda: ["horizontal", "vertical"]
    )
    """The directions that tiles swap in."""
    pairs: list[SwapPair] = field(default_factory=list)
    """What specials do when swapped. The first entry that fits is used."""

    def bind(self, setup: Setup) -> Move:
        if not self.free and not self.pairs:
            _need_detector(setup)
        pairs = [pair.bind(setup, f"pairs.{i}") for i, pair in enumerate(self.pairs)]
        return Swapping(steps(self.directions), self.free, movable(setup), pairs)


@dataclass
class Drag(Move):
    """`(x, y)`: pick a tile up, step it to a side neighbour, or name its cell again to release it.

    Only the release ends the turn. It adds the counters `held` (a cell id, or -1) and `path`.
    """

    max_path: Annotated[int, Meta(ge=1, le=1_000_000)] = 30
    """After so many steps, the only move is to release."""

    def bind(self, setup: Setup) -> Move:
        return Dragging(
            movable(setup), self.max_path, setup.counter("held", -1), setup.counter("path")
        )


@hookimpl
def register_moves() -> dict[str, type[Move]]:
    return {
        "place": Place, "drop": Drop, "tap": Tap, "pair": Pair, "stack": Stack, "swap": Swap,
        "drag": Drag,
    }  # fmt: skip
