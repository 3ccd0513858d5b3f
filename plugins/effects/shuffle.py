"""The effect `shuffle`."""

from dataclasses import dataclass

from rules_engine import Effect, Setup

from .._options import ANY_GRID, Rule
from .._tiles import movable
from .common import choice, tally
from .workers.shuffle import Shuffling


@dataclass
class Shuffle(Effect):
    """Rearranges the tiles so that nothing matches and a move is legal, if it can.

    It is meant for `[[after]]` with `when = "stuck"`, and adds a hidden counter, `shuffles`.
    """

    where: Rule | None = None
    """A cell formula for which tiles; by default all that are not fixed."""

    grids = ANY_GRID

    def bind(self, setup: Setup) -> Effect:
        shuffles = tally(setup, "shuffles", hidden=True)
        return Shuffling(choice(setup, self.where, None), movable(setup), shuffles)
