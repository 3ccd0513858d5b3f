"""Turning keys and the mouse into moves.

A move part may name its gesture. If it does not, the controls are chosen by what its moves
look like, so a plugin's move gets the same ones as a built-in move of its shape.
"""

from __future__ import annotations

from rules_engine import Game
from rules_engine.interaction.controls.base import Controls
from rules_engine.interaction.controls.choosing import Choosing
from rules_engine.interaction.controls.dropping import Dropping
from rules_engine.interaction.controls.linking import Linking
from rules_engine.interaction.controls.pointing import Pointing
from rules_engine.toolkit import source_of

__all__ = ["Controls", "controls_for"]

_GESTURES: dict[str | None, type[Controls]] = {
    "point": Pointing, "link": Linking, "drop": Dropping, "choose": Choosing,
}  # fmt: skip
_SAMPLE = 64


def controls_for(game: Game) -> type[Controls]:
    named = _GESTURES.get(source_of(game.rules).profile.gesture)
    if named is not None and named.fit(game):
        return named
    start = next((before for before, _, _ in game.replay()), game)
    legal = start.legal_moves()
    sample = legal[:: 1 + len(legal) // _SAMPLE]
    suitable = (c for c in _GESTURES.values() if sample and c.fit(start) and c.suit(start, sample))
    return next(suitable, Choosing)
