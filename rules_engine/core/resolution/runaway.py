"""Stopping a turn that would never end, and letting Ctrl-C stop one that takes long."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rules_engine.support.errors import LimitError
from rules_engine.support.signals import allow_interrupt

_OVERHEAD: Final = 32  # of any round, in cells
_WORK_BETWEEN_LOOKS: Final = 50_000
_MANY: Final = 10_000  # tiles a step: with fewer, chance could hide a decline


@final
class Watchdog:
    def __init__(self, size: i64, max_steps: i64) -> None:
        self._round: Final = size + _OVERHEAD
        self._max_steps: Final = max_steps
        self._span: Final = max(max_steps // 64, i64(8))
        self._work: i64 = 0
        self._after_one: i64 = 0  # the tiles cleared after so many spans of steps
        self._after_two: i64 = 0

    def note_round(self) -> None:
        self._work += self._round
        if self._work > _WORK_BETWEEN_LOOKS:
            self._work = 0
            allow_interrupt()

    def before_step(self, steps: i64, cleared: i64) -> None:
        """A large board's cascade dies down steadily if at all, so that shows early."""
        if steps >= self._max_steps:
            raise LimitError(f"the cascade did not end in loop.max_steps = {steps} steps")
        if steps == self._span:
            self._after_one = cleared
        elif steps == 2 * self._span:
            self._after_two = cleared
        elif steps == 4 * self._span:
            before, lately = self._after_two - self._after_one, (cleared - self._after_two) // 2
            # To end in time it would have lost 2.3% by now, and this asks for a third of that.
            if before >= _MANY * self._span and lately > before - before // 128:
                raise LimitError(
                    f"the cascade is endless: after {steps} steps it is not dying down, so it "
                    f"would not end in loop.max_steps = {self._max_steps} steps"
                )
