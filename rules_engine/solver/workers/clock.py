"""Asking whether to stop about once a millisecond, however long a move takes."""

from __future__ import annotations

from collections.abc import Callable
from time import perf_counter
from typing import Final, final

from mypy_extensions import i64


@final
class Clock:
    """`must_stop` is interpreted, so asking it also lets Ctrl-C through."""

    def __init__(self, must_stop: Callable[[], bool]) -> None:
        self.stopped = False
        self._must_stop: Final = must_stop
        self._stride: i64 = 1
        self._left: i64 = 1
        self._asked_at = perf_counter()

    def tick(self) -> bool:
        """After each move. True once the search must stop."""
        self._left -= 1
        if self._left == 0:
            now = perf_counter()
            quick = now - self._asked_at < 0.001
            self._stride = min(2 * self._stride, i64(4096)) if quick else (self._stride + 1) // 2
            self._left, self._asked_at = self._stride, now
            self.stopped = self.stopped or self._must_stop()
        return self.stopped
