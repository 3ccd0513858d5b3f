"""What formulas can know of a turn: counts of what each step did."""

from __future__ import annotations

from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from rules_engine.core.grid.events import Cause
from rules_engine.core.grid.marked import MarkedCells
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
        self.matches: Final[list[Match]] = []  # of the whole turn, if a formula wants them
        self._counts: Final = vec[i64]([0] * (BY_TILE + tiles))
        self._before_step = vec[i64]([0] * (BY_TILE + tiles))
        self.used = False

    def begin_step(self, matches: list[Match], cells: i64, keep: bool) -> None:
        self._before_step = self._counts[:]
        self.note(MATCHES, len(matches))
        self.note(MATCHED, cells)
        if keep:
            self.matches.extend(matches)

    def note(self, index: i64, amount: i64) -> None:
        self.used = True
        self._counts[index] = add(self._counts[index], amount)

    def note_cleared(self, code: i64, cause: i64) -> None:
        counts = self._counts
        self.used = True
        counts[CLEARED] += 1
        counts[BY_CAUSE + cause] += 1
        counts[BY_TILE + code] += 1

    def note_all_cleared(self, codes: vec[u8], hits: MarkedCells, matched: MarkedCells) -> None:
        """Each hit cell that has a tile."""
        counts, cells, causes, in_match = self._counts, hits.cells, hits.marks, matched.marks
        cleared: i64 = 0
        for i in range(hits.count):
            cell = cells[i]
            if code := i64(codes[cell]):
                counts[BY_CAUSE + (i64(Cause.MATCH) if in_match[cell] else i64(causes[cell]))] += 1
                counts[BY_TILE + code] += 1
                cleared += 1
        self.note(CLEARED, cleared)

    def of_turn(self, index: i64) -> i64:
        return self._counts[index]

    def of_step(self, index: i64) -> i64:
        return add(self._counts[index], -self._before_step[index])

    def reset(self) -> None:
        if self.used:
            self.used = False
            self.matches.clear()
            counts = self._counts
            for i in range(len(counts)):
                counts[i] = 0

    def saved(self) -> Any:
        return self.matches, list(zip(self._counts, self._before_step, strict=True))

    def restore(self, saved: Any) -> None:
        self.matches.extend(saved[0])
        for index, (count, before) in enumerate(saved[1]):
            self.note(index, count)
            self._before_step[index] = before
