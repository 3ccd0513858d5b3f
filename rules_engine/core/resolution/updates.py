"""Working out a counter's new value."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rules_engine.core.resolution.formula import Formula
from rules_engine.core.resolution.turn import Turn, see_as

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
        if self._whose & MOVER:
            memory[self._slot + mover] = self._formula.value(turn)
        for player in range(self._players if self._whose & OTHERS else i64(0)):
            if player != mover:
                see_as(turn, player)
                memory[self._slot + player] = self._formula.value(turn)
                see_as(turn, mover)
