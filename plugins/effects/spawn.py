"""The effect `spawn`."""

from dataclasses import dataclass
from typing import Annotated, Any

from msgspec import Meta

from rules_engine import Detector, Effect, Setup

from .._options import ANY_GRID, Rule, Weights
from .._tiles import holes
from ..workers.well import Well
from .common import choice
from .workers.spawn import Raining, Spawning


@dataclass
class Spawn(Effect):
    """Random tiles appear in random empty cells. It is meant for `[[start]]` and `[[after]]`."""

    count: Rule = 1
    """A turn formula for how many."""
    weights: Weights | None = None
    """The tiles to draw and how often; by default as the game deals. Each may be a cell formula."""
    where: Rule | None = None
    """A cell formula for where they may appear."""
    avoid: bool | dict[str, Any] = False
    """A tile makes no match: by the game's detectors, or by one like `{ type = "line" }`."""
    even: bool = False
    """They fall from above, as many in each column as can be. Those with no room are lost."""
    preview: Annotated[int, Meta(ge=0, le=100)] = 0
    """They come from a queue, of which the player sees so many, as pieces."""

    grids = ANY_GRID

    def bind(self, setup: Setup) -> Effect:
        cells = choice(setup, self.where, self.count)
        self._check(setup)
        if self.even:
            return Raining(cells, setup.odds(self.weights, "weights"), Well(holes(setup)))
        if self.preview:
            numbers = {t: n for t, n in (self.weights or {}).items() if isinstance(n, int)}
            setup.deal(setup.bag(numbers or None, "weights"), self.preview, "preview")
        drawn = None if self.preview else setup.odds(self.weights, "weights")
        if self.avoid and drawn is not None and drawn.remembers:
            setup.refuse(
                "a tile that is avoided would be lost from [[deal]]: give weights", "avoid"
            )
        other = setup.part(Detector, self.avoid, "avoid") if isinstance(self.avoid, dict) else None
        return Spawning(cells, len(setup.tiles), drawn, self.avoid is True, other)

    def _check(self, setup: Setup) -> None:
        ways = [name for name in ("avoid", "even", "preview") if getattr(self, name)]
        if len(ways) > 1:
            setup.refuse(f"{ways[0]} cannot go with {ways[1]}", ways[1])
        if self.even and self.where is not None:
            setup.refuse("tiles that fall evenly cannot be told where to go", "where")
        if self.even and setup.gravity not in (None, "down", "other"):
            setup.refuse(f"these tiles fall from above, but gravity pulls {setup.gravity}", "even")
        if self.preview and any(isinstance(n, str) for n in (self.weights or {}).values()):
            setup.refuse("a queue's own weights are numbers; put formulas in [[deal]]", "weights")
        if self.preview and setup.section == "start":
            setup.refuse("the queue begins after the deal", "preview")
