"""What formulas can know of a turn: counts of what each step did."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine.core.grid.match import Match
from rules_engine.support.integers import add

# Where each count is kept. Hits by cause and then cleared tiles by code follow the named ones.
POINTS: Final = 0
MATCHES: Final = 1
MATCHED: Final = 2
CLEARED: Final = 3
CREATED: Final = 4
BY_CAUSE: Final = 4  # causes count from 1
BY_TILE: Final = 12


@final
class Tally:
    """Counts run through the turn; a step's share is what was added since it began."""

    def __init__(self, tiles: i64) -> None:
        self.counts: Final = vec[i64]([0] * (BY_TILE + tiles))
        self.before_step: Final = vec[i64]([0] * (BY_TILE + tiles))

        self.match: Match | None = None  # the one that a formula is about
        self.cell: i64 = 0  # likewise
        self.move: i64 = 0  # which of the ruleset's moves is being played
        self.numbers: tuple[int, ...] = ()  # its tuple
        self.placed: i64 = 0  # tiles that the move added
        self.changed: i64 = 0  # cells that a move on trial changed
        self.matches: Final[list[Match]] = []  # of the whole turn, if a formula wants them
        self.used = False
        self.moments: i64 = 0  # turns and steps so far
        self.kept: Final[dict[object, tuple[int, object]]] = {}  # costly values, with their stamps

    def begin_step(self, matches: i64, matched: i64) -> None:
        counts, before = self.counts, self.before_step
        for i in range(len(counts)):
            before[i] = counts[i]
        self.moments += 1
        self.used = True
        counts[MATCHES] += matches
        counts[MATCHED] += matched

    def note_cleared(self, code: i64, cause: i64) -> None:
        counts = self.counts
        self.used = True
        counts[CLEARED] += 1
        counts[BY_CAUSE + cause] += 1
        counts[BY_TILE + code] += 1

    def note_points(self, points: i64) -> None:
        self.used = True
        self.counts[POINTS] = add(self.counts[POINTS], points)

    def points(self) -> i64:
        return self.counts[POINTS]

    def reset(self) -> None:
        self.used = False
        self.matches.clear()
        counts = self.counts
        for i in range(len(counts)):
            counts[i] = 0

    def count(self, index: i64, whole_turn: bool) -> i64:
        return (
            self.counts[index] if whole_turn else add(self.counts[index], -self.before_step[index])
        )
