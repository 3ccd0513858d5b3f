"""A set of cells that is cheap to fill, walk and empty."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8


@final
class CellSet:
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

    def exchange(self, a: i64, b: i64) -> None:
        """Let two cells trade their marks and their places in the order."""
        marks = self.marks
        if marks[a] or marks[b]:
            marks[a], marks[b] = marks[b], marks[a]
            exchange_ids(self.cells, self.count, a, b)

    def clear(self) -> None:
        cells, marks = self.cells, self.marks
        for i in range(self.count):
            marks[cells[i]] = 0
        self.count = 0


def exchange_ids(ids: vec[i64], count: i64, a: i64, b: i64) -> None:
    for i in range(count):
        if ids[i] == a:
            ids[i] = b
        elif ids[i] == b:
            ids[i] = a
