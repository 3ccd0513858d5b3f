"""The ending `condition`."""

from dataclasses import dataclass
from typing import Literal

from rules_engine import Ending, Setup

from .._options import ANY_GRID
from .workers.judging import Judging


@dataclass
class Condition(Ending):
    """The game ends when a formula holds after a turn."""

    when: str | int
    """A turn formula."""
    outcome: Literal["win", "lose", "draw", "highest", "owner"]
    """Who wins: the mover; the best of the others; nobody; the best score; or the owner of the
    turn's first match, else the mover."""
    name: str | None = None
    """The reason that the game gives for ending; by default the formula."""

    grids = ANY_GRID

    def bind(self, setup: Setup) -> Ending:
        when = setup.formula(self.when, "turn", "when")
        return Judging(when, self.outcome, self.name or when.text, setup)
