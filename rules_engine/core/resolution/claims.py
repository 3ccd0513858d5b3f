"""What parts have asked for, and the loop has yet to carry out."""

from __future__ import annotations

from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine.core.grid.marked import MarkedCells, TravellingMarks
from rules_engine.core.grid.match import Match
from rules_engine.core.resolution.outcome import Outcome
from rules_engine.support.wording import quote


@final
class Claims:
    def __init__(self, size: i64) -> None:
        self.hits: Final = TravellingMarks(size)  # marked with their causes
        self.matched: Final = MarkedCells(size)
        self.creations: Final[dict[int, int]] = {}
        self.has_creations = False  # sooner asked than the dict
        self.supplied: Final[list[Match]] = []
        self.is_supplied = False  # even if with nothing
        self.holds = False
        self.outcome: Outcome | None = None
        self._places: dict[int, list[tuple[Match, int]]] | None = None  # of cells in `supplied`
        self._done: Final[set[object]] = set()
        self._done_at: i64 = 0

    def create(self, cell: int, code: int) -> None:
        self.creations.setdefault(cell, code)
        self.has_creations = True

    def forget_creations(self) -> None:
        if self.has_creations:
            self.creations.clear()
            self.has_creations = False

    def supply(self, match: Match | None) -> None:
        if match is not None:
            if not isinstance(match, Match):
                raise TypeError(f"expected a Match, not {quote(match)}")
            self.supplied.append(match)
        self.is_supplied = True
        self._places = None

    def first_time(self, key: object, changes: i64) -> bool:
        if changes != self._done_at:
            self._done.clear()
            self._done_at = changes
        first = key not in self._done
        self._done.add(key)
        return first

    def need_a_step(self) -> bool:
        return self.hits.count > 0 or len(self.supplied) > 0

    def any_on_cells(self) -> bool:
        return self.need_a_step() or self.has_creations

    def follow(self, a: i64, b: i64) -> None:
        """Hits and matches that wait for a step stay with their tiles as those settle."""
        self.hits.exchange(a, b)
        if self.supplied:
            places = self._index() if self._places is None else self._places
            places[a], places[b] = places.get(b, []), places.get(a, [])
            for cell in (a, b):
                for match, index in places[cell]:
                    match.ids[index] = cell

    def take_hits(self, kept: i64) -> vec[i64]:
        """The cells of all but the first so many, which are then forgotten."""
        cells = self.hits.cells[kept : self.hits.count]
        while self.hits.count > kept:
            self.hits.pop()
        self._done_at = -1
        return cells

    def forget_supplied(self) -> None:
        if self.is_supplied:
            self.supplied.clear()
            self.is_supplied = False
            self._places = None

    def end_step(self) -> None:
        self.hits.reset()
        self.matched.clear()
        self._done_at = -1

    def forget(self) -> None:
        """Whatever was claimed too late for any step, or by a turn that stopped short."""
        if self.hits.count or self.matched.count:
            self.end_step()
        self.forget_supplied()
        self._done_at = -1
        self.holds = False
        self.forget_creations()
        if self.outcome is not None:
            self.outcome = None

    def saved(self) -> Any:
        supplied = [None, *self.supplied] if self.is_supplied else []
        return self.hits.saved(), self.matched.saved(), self.creations, supplied, self.outcome

    def restore(self, saved: Any) -> None:
        hits, matched, creations, supplied, self.outcome = saved
        self.hits.restore(hits)
        self.matched.restore(matched)
        for cell, code in dict(creations).items():
            self.create(cell, code)
        for match in supplied:
            self.supply(match)

    def _index(self) -> dict[int, list[tuple[Match, int]]]:
        places: dict[int, list[tuple[Match, int]]] = {}
        for match in self.supplied:
            for index, cell in enumerate(match.ids):
                places.setdefault(cell, []).append((match, index))
        self._places = places
        return places
