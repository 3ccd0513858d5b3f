"""Counts of what a step, and a whole turn, did."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine.core.errors import LimitError

# Where each count is kept. Hits by cause and then cleared tiles by code follow the named ones.
POINTS: Final = 0
MATCHES: Final = 1
MATCHED: Final = 2
CLEARED: Final = 3
BY_CAUSE: Final = 4
BY_TILE: Final = 12

LARGEST: Final = 0x7FFFFFFFFFFFFFFF
SMALLEST: Final = -0x7FFFFFFFFFFFFFFF


def overflow() -> LimitError:
    return LimitError("a score or a counter went beyond 64-bit integers")


def add(a: i64, b: i64) -> i64:
    """a + b, checked beforehand so that compiled code, which would wrap, agrees with Python."""
    if (b > 0 and a > LARGEST - b) or (b < 0 and a < SMALLEST - b):
        raise overflow()
    return a + b


@final
class Tally:
    """Counts run through the turn; a step's share is what was added since it began."""

    def __init__(self, tiles: i64) -> None:
        self.counts: Final = vec[i64]([0] * (BY_TILE + tiles))
        self.before_step: Final = vec[i64]([0] * (BY_TILE + tiles))

    def begin_step(self) -> None:
        counts, before = self.counts, self.before_step
        for i in range(len(counts)):
            before[i] = counts[i]

    def reset(self) -> None:
        counts = self.counts
        for i in range(len(counts)):
            counts[i] = 0

    def count(self, index: i64, whole_turn: bool) -> i64:
        return (
            self.counts[index] if whole_turn else add(self.counts[index], -self.before_step[index])
        )
