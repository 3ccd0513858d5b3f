"""The effect `shuffle`."""

from dataclasses import dataclass

from rules_engine import Effect, Setup

from .._tiles import movable
from .workers.shuffle import Shuffling


@dataclass
class Shuffle(Effect):
    """Rearranges the tiles so that nothing matches and a move is legal, if it can.

    It is meant for `[[after]]` with `when = "stuck"`, and adds the counter `shuffles`.
    """

    def bind(self, setup: Setup) -> Effect:
        return Shuffling(movable(setup), setup.counter("shuffles"))
