"""Refilling from a bag."""

from __future__ import annotations

from typing import Final, final

from rules_engine import Odds, Refill, Turn


@final
class Refilling(Refill):
    def __init__(self, odds: Odds) -> None:
        self.odds: Final = odds

    def apply(self, turn: Turn) -> None:
        for cell in turn.openings():
            turn.spawn(cell, self.odds.draw(turn, cell))
