"""Refilling from a bag."""

from __future__ import annotations

from typing import Final, final

from rules_engine import Bag, Refill, Turn


@final
class Drawing(Refill):
    def __init__(self, bag: Bag) -> None:
        self.bag: Final = bag

    def apply(self, turn: Turn) -> None:
        for cell in turn.openings():
            turn.spawn(cell, self.bag.draw(turn.random))
