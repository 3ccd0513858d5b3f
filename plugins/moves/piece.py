"""The move `piece`."""

from dataclasses import dataclass
from typing import Literal

from rules_engine import Move, Setup

from .._tiles import links
from .common import Column, need_room
from .workers.forms import Hand
from .workers.piece import PieceDropping, PiecePlacing
from .workers.steer import Steering


@dataclass
class Piece(Move):
    """Play one of the `[pieces]`. The tuple depends on `how`.

    - `place`: `(x, y)` puts the top left of its box there.
    - `drop`: `(x,)` drops it whole, with its left side in that column. One that sticks out of the
      top makes no match, and adds to the counter `spilled`.
    - `steer`: `(x, y)` is where its first tile rests. It enters flat at the top, and goes left,
      right and down. A turn keeps the bottom left of its box, or else gives way to the left.

    With `rotations`, the tuple ends in the number of clockwise turns. With a `hand`, it begins
    with the slot. Its tiles are linked if the ruleset has kinds for that. A hole stops it.
    """

    how: Literal["place", "drop", "steer"] = "drop"
    """How it gets to its cells."""
    entry: Column | None = None
    """For `steer`, the column of its left side as it enters; by default it is in the middle."""

    @property
    def gesture(self) -> str:
        return {"place": "fit", "drop": "drop", "steer": "steer"}[self.how]

    def bind(self, setup: Setup) -> Move:
        need_room(setup, from_above=self.how != "place")
        if setup.pieces is None:
            setup.refuse("this move needs [pieces]")
            return self
        if self.entry is not None and (self.how != "steer" or self.entry >= setup.width):
            setup.refuse(f'this needs how = "steer", and a column below {setup.width}', "entry")
        ways = links(setup)
        linked = {(setup.code(t.base), frozenset(ways[t.code])): t.code for t in setup.tiles[::-1]}
        hand = Hand(setup.pieces, len(ways), {key: code for key, code in linked.items() if key[1]})
        if self.how == "drop":
            return PieceDropping(hand, setup.counter("spilled", hidden=True))
        if self.how == "place":
            return PiecePlacing(hand)
        return Steering(hand, -1 if self.entry is None else self.entry)
