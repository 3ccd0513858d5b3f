"""What parts have asked for, and the loop has yet to carry out."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rules_engine.core.grid.cellset import CellSet, exchange_ids
from rules_engine.core.grid.match import Match
from rules_engine.core.resolution.outcome import Outcome


@final
class Claims:
    def __init__(self, size: i64) -> None:
        self.hits: Final = CellSet(size)  # marked with their causes
        self.matched: Final = CellSet(size)
        self.creations: Final[dict[int, int]] = {}
        self.supplied: Final[list[Match]] = []
        self.may_hold = False
        self.holds = False
        self.outcome: Outcome | None = None

    def need_a_step(self) -> bool:
        return self.hits.count > 0 or len(self.supplied) > 0

    def any_on_cells(self) -> bool:
        return self.need_a_step() or len(self.creations) > 0

    def follow(self, a: i64, b: i64) -> None:
        """Hits and matches that wait for a step stay with their tiles as those settle."""
        self.hits.exchange(a, b)
        for match in self.supplied:
            exchange_ids(match.ids, len(match.ids), a, b)

    def forget(self) -> None:
        self.holds = False
        if self.outcome is not None:
            self.outcome = None
        if self.any_on_cells():  # queued too late for any step
            self.hits.clear()
            self.supplied.clear()
            self.creations.clear()
