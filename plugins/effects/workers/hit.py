"""Hitting the cells that a formula names."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec

from rules_engine import Cause, Effect, Turn

from ...workers.area import Area
from .choice import Choice, Lottery


@final
class Hitting(Effect):
    def __init__(
        self, choice: Choice, targets: list[bool], area: Area | None, removes: bool
    ) -> None:
        self.choice: Final = choice
        self.targets: Final = vec[bool](targets)
        self.area: Final = area
        self.removes: Final = removes

    def apply(self, turn: Turn) -> None:
        cells = self.choice.cells(turn, self.targets)
        count = self.choice.wanted(turn, len(cells))
        lottery = Lottery(cells) if count < len(cells) else None
        for index in range(count):
            cell = cells[index] if lottery is None else lottery.draw(turn.random)
            if self.area is not None:
                self.area.strike(turn, cell, self.area.colour_of(turn.board, cell))
            elif self.removes:
                turn.remove(cell)
            else:
                turn.hit(cell, Cause.BLAST)
