"""Turning keys and the mouse into moves.

The controls are chosen by what a game's moves look like, never by the move part's name,
so a plugin's move gets the same ones as a built-in move of its shape.
"""

from __future__ import annotations

from rules_engine import Game
from rules_engine.terminal.controls.base import Controls
from rules_engine.terminal.controls.choosing import Choosing
from rules_engine.terminal.controls.dropping import Dropping
from rules_engine.terminal.controls.linking import Linking
from rules_engine.terminal.controls.pointing import Pointing

__all__ = ["Controls", "controls_for"]

_SAMPLE = 64


def controls_for(game: Game) -> type[Controls]:
    start = next((before for before, _, _ in game.replay()), game)
    legal = start.legal_moves()
    sample = legal[:: 1 + len(legal) // _SAMPLE]
    for controls in (Pointing, Linking, Dropping):
        if sample and controls.suit(start, sample):
            return controls
    return Choosing
