"""What several moves declare and check."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from rules_engine import Setup

from .._tiles import holes
from ..workers.well import Well
from .workers.supply import Supply

Preview = Annotated[int, Meta(ge=0, le=100)]


Column = Annotated[int, Meta(ge=0)]


@dataclass
class Previewed:
    preview: Preview = 1
    """How many pieces the player sees after the one in hand."""


def need_room(setup: Setup, from_above: bool) -> None:
    if setup.refills:
        setup.refuse("this move adds tiles, but [refill] would leave no room for them")
    if from_above and setup.gravity not in (None, "down", "other"):
        setup.refuse(f"this move drops tiles from above, but gravity pulls {setup.gravity}")


def need_detector(setup: Setup) -> None:
    if not setup.detects:
        setup.refuse("this move must make a match, but there are no [[detectors]]")


def entry_column(setup: Setup, entry: int | None) -> int:
    if entry is not None and entry >= setup.width:
        setup.refuse(f"the columns are 0 to {setup.width - 1}", "entry")
    return (setup.width - 1) // 2 if entry is None else entry


def supply(setup: Setup) -> Supply:
    return Supply(setup.marks, None if setup.marks else setup.bag())


def well(setup: Setup) -> Well:
    return Well(holes(setup))
