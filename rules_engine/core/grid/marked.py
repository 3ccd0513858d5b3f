"""A set of cells that is cheap to fill, walk and empty."""

from __future__ import annotations

from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8


class MarkedCells:
    """Cell ids in the order that they were added, each with a small non-zero mark."""

    def __init__(self, size: i64) -> None:
        self.cells: Final = vec[i64]([0] * size)
        self.marks: Final = vec[u8]([0] * size)
        self.count: i64 = 0

    def add(self, cell: i64, mark: i64) -> None:
        if not self.marks[cell]:
            self.marks[cell] = u8(mark)
            self.cells[self.count] = cell
            self.count += 1

    def add_all(self, more: vec[i64], mark: i64) -> i64:
        """Returns how many were new."""
        cells, marks, count = self.cells, self.marks, self.count
        for cell in more:
            if not marks[cell]:
                marks[cell] = u8(mark)
                cells[count] = cell
                count += 1
        added, self.count = count - self.count, count
        return added

    def listed(self) -> list[int]:
        return list(self.cells[: self.count])

    def saved(self) -> list[tuple[int, int]]:
        return [(cell, int(self.marks[cell])) for cell in self.listed()]

    def restore(self, saved: list[Any]) -> None:
        for cell, mark in saved:
            self.add(cell, mark)

    @final
    def clear(self) -> None:
        if self.count:
            cells, marks = self.cells, self.marks
            for i in range(self.count):
                marks[cells[i]] = 0
            self.count = 0


@final
class TravellingMarks(MarkedCells):
    """One whose members can move from cell to cell, and keep their places in the order."""

    def __init__(self, size: i64) -> None:
        super().__init__(size)
        self._places = vec[i64]()  # by cell, its index in `cells`; made when first needed
        self._placed: i64 = 0

    def exchange(self, a: i64, b: i64) -> None:
        marks = self.marks
        if not (marks[a] or marks[b]):
            return
        if not len(self._places):
            self._places = vec[i64]([0] * len(marks))
        cells, places = self.cells, self._places
        for index in range(self._placed, self.count):
            places[cells[index]] = index
        self._placed = self.count
        marks[a], marks[b] = marks[b], marks[a]
        places[a], places[b] = places[b], places[a]
        if marks[a]:
            cells[places[a]] = a
        if marks[b]:
            cells[places[b]] = b

    def pop(self) -> i64:
        self.count -= 1
        self._placed = min(self._placed, self.count)
        self.marks[self.cells[self.count]] = 0
        return self.cells[self.count]

    def reset(self) -> None:
        """In place of `clear`, which is final so that it is called directly."""
        self.clear()
        self._placed = 0
