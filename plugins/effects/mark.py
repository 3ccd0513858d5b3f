"""The effect `mark`."""

from dataclasses import dataclass
from typing import Any

from rules_engine import Detector, Effect, Setup

from .._options import ANY_GRID
from .common import of_kind
from .workers.mark import Marking


@dataclass
class Mark(Effect):
    """Plain tiles take a kind while they are in a match, and lose it once they are not.

    It is meant for `[[settle]]`: to show what a tap would take, or what is to be cleared later.
    """

    kind: str
    """The kind, which must match as its colour."""
    match: dict[str, Any] | None = None
    """A detector such as `{ type = "line" }`; by default the game's own."""

    grids = ANY_GRID

    def bind(self, setup: Setup) -> Effect:
        marked = of_kind(setup, self.kind, "kind")
        if any(code and setup.keys[code] != setup.keys[plain] for plain, code in enumerate(marked)):
            setup.refuse("a tile of this kind would no longer match, and so lose it again", "kind")
        if self.match is None and not setup.detects:
            setup.refuse("there are no [[detectors]], so give one as `match`")
        detector = None if self.match is None else setup.part(Detector, self.match, "match")
        return Marking(marked, detector)
