"""Working out a counter's new value."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rules_engine.core.resolution.formula import Formula
from rules_engine.core.resolution.turn import Turn

SHARED: Final = 0
MOVER: Final = 1
OTHERS: Final = 2
EVERYONE: Final = 3


@final
class Update:
    """`whose` says which players' copies it sets. For each, the formula sees them as the mover."""

    def __init__(self, slot: i64, formula: Formula, whose: i64, players: i64) -> None:
        self._slot: Final = slot
        self._formula: Final = formula
        self._whose: Final = whose
        self._players: Final = players

    def apply(self, turn: Turn) -> None:
        memory, mover = turn.position.memory, turn.player
        if self._whose == SHARED:
            memory[self._slot] = self._formula.value(turn)
            return
        for player in range(self._players):
            if self._whose & (MOVER if player == mover else OTHERS):
                turn.player = player
                memory[self._slot + player] = self._formula.value(turn)
        turn.player = mover
