"""Who moves next, where a ruleset has `[turns]`."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rules_engine.core.resolution.formula import Formula
from rules_engine.core.resolution.turn import Turn
from rules_engine.support.limits import MAX_TURNS_IN_A_ROW


@final
class TurnOrder:
    """`streak` is a slot that counts one player's turns in a row."""

    def __init__(self, again: Formula | None, streak: i64, skips_stuck: bool) -> None:
        self._again: Final = again
        self._streak: Final = streak
        self.skips_stuck: Final = skips_stuck

    def grants_another(self, turn: Turn) -> bool:
        if self._again is None:
            return False
        memory = turn.position.memory
        streak = memory[self._streak] + 1
        again = streak < MAX_TURNS_IN_A_ROW and self._again.value(turn) != 0
        memory[self._streak] = streak if again else i64(0)
        return again
