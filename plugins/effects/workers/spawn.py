"""Scattering new tiles."""

from __future__ import annotations

from typing import Final, final

from rules_engine import Bag, Effect, Formula, Turn


@final
class Spawning(Effect):
    def __init__(self, count: Formula, bag: Bag) -> None:
        self.count: Final = count
        self.bag: Final = bag

    def apply(self, turn: Turn) -> None:
        board = turn.board
        free = [cell for cell in range(board.size) if not board.code(cell)]
        for _ in range(min(self.count.value(turn), len(free))):
            index = turn.random.below(len(free))
            turn.spawn(free[index], self.bag.draw(turn.random))
            free[index] = free[-1]
            free.pop()
