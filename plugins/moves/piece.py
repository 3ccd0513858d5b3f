"""The move `piece`."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from rules_engine import Move, Pieces, Setup, Shape

from .._tiles import links
from .common import Column, need_room
from .shapes import Kicks, boxed, kicking
from .workers.forms import Hand
from .workers.piece import PieceDropping, PiecePlacing
from .workers.steer import Holding, PieceSteering

Offset = Annotated[int, Meta(ge=-32, le=32)]
Shifts = Annotated[list[tuple[Offset, Offset]], Meta(max_length=32)]

_STATES = "0R2L"
_TURNS = {
    _STATES[old] + _STATES[new]: (old, new)
    for old in range(4)
    for new in ((old + 1) % 4, (old - 1) % 4)
}


@dataclass
class Piece(Move):
    """Play one of the `[pieces]`. The tuple depends on `how`.

    - `place`: `(x, y)` puts the top left of its box there.
    - `drop`: `(x,)` drops it whole, with its left side in that column. One that sticks out of the
      top makes no match, and adds to the counter `spilled`.
    - `steer`: `(x, y)` is where its first tile rests, with all of it on the board. It enters at
      the top, goes left, right and down, and turns.

    With `rotations`, the tuple ends in the number of clockwise turns. With a `hand`, it begins
    with the slot. Its tiles are linked if the ruleset has kinds for that. A hole stops it.
    """

    how: Literal["place", "drop", "steer"] = "drop"
    """How it gets to its cells. Only `steer` uses the other options."""
    entry: Column | None = None
    """The column of its left side as it enters; by default it is in the middle."""
    kicks: dict[str, dict[str, Shifts]] = field(default_factory=dict)
    """By the tiles of some shapes, and then by a turn such as `0R`: the `[x, y]` shifts to try."""
    hold: bool = False
    """Once in a turn, the move `(0,)` exchanges it for the piece on hold, or else the next."""

    @property
    def gesture(self) -> str:
        return {"place": "fit", "drop": "drop", "steer": "steer"}[self.how]

    def bind(self, setup: Setup) -> Move:
        need_room(setup, from_above=self.how != "place")
        pieces = setup.pieces
        if pieces is None:
            setup.refuse("this move needs [pieces]")
            return self
        if self.entry is not None and (self.how != "steer" or self.entry >= setup.width):
            setup.refuse(f'this needs how = "steer", and a column below {setup.width}', "entry")
        for key in ("kicks", "hold"):
            if getattr(self, key) and self.how != "steer":
                setup.idle('this needs how = "steer"', key)
        ways = links(setup)
        linked = {(setup.code(t.base), frozenset(ways[t.code])): t.code for t in setup.tiles[::-1]}
        linked = {key: code for key, code in linked.items() if key[1]}
        hand = Hand(pieces, self._shapes(setup, pieces), len(ways), linked)
        if self.how == "drop":
            return PieceDropping(hand, setup.counter("spilled", hidden=True))
        if self.how == "place":
            return PiecePlacing(hand)
        if self.hold and pieces.hand > 1:
            setup.refuse("a hand of several has no hold", "hold")
        steering = PieceSteering(hand, setup.mentions("spin"))
        return Holding(steering) if self.hold else steering

    def _shapes(self, setup: Setup, pieces: Pieces) -> dict[int, Shape]:
        steered = self.how == "steer"
        if not (steered and self.kicks):
            return {code: boxed(setup, pieces, code, self.entry, steered) for code in pieces.shapes}
        if not pieces.rotations:
            setup.refuse("these pieces never turn: set pieces.rotations = true", "kicks")
        for code, (width, height) in pieces.boxes.items():
            if width != height:
                why = f"pad that of {setup.tiles[code - 1]} with dots, as in .#./###/..."
                setup.refuse(f"a piece turns about the centre of a square drawing: {why}", "kicks")
                break
        kicks = self._kicks(setup, pieces)
        return {c: kicking(setup, pieces, c, self.entry, kicks.get(c, {})) for c in pieces.shapes}

    def _kicks(self, setup: Setup, pieces: Pieces) -> dict[int, Kicks]:
        kicks: dict[int, Kicks] = {}
        for tiles, table in self.kicks.items():
            key, named = f"kicks.{tiles}", setup.select(tiles, f"kicks.{tiles}")
            codes = [code for code in pieces.shapes if named[code]]
            if any(named) and (not codes or kicks.keys() & codes):
                setup.refuse("name shapes of [pieces], each in just one table", key)
            for name in sorted(table.keys() - _TURNS.keys()):
                setup.refuse(
                    f"unknown turn {name!r}. Allowed: {', '.join(_TURNS)}", f"{key}.{name}"
                )
            turns = {_TURNS[name]: shifts for name, shifts in table.items() if name in _TURNS}
            kicks |= dict.fromkeys(codes, turns)
        return kicks
