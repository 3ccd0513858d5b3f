"""Detecting on a small board, where whole words say at once where to look.

Each stands in for a general worker, and gives the same matches.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Board, Detector, Match

from .word_swaps import Offset, WordSwaps
from .words import (
    Slicer,
)


class WordSearch(Detector):
    """`shapes` are as for `WordSwaps`, if any would do."""

    def __init__(self, general: Detector, slicer: Slicer, shapes: list[list[Offset]]) -> None:
        self.general: Final = general
        self.slicer: Final = slicer
        self.smallest_group: Final = general.smallest_group
        self.self_contained: Final = general.self_contained
        swappable = len(shapes) > 0 and not slicer.grid.hidden_rows
        self.swaps: Final = WordSwaps(slicer, shapes) if swappable else None

    def detect_at(self, board: Board, x: i64, y: i64) -> Iterable[Match]:
        return self.general.detect_at(board, x, y)

    def matching_swaps(self, board: Board, ways: Sequence[Offset]) -> vec[i64] | None:
        swaps = self.swaps
        return swaps.find(board, ways) if swaps is not None and self.slicer.fits(board) else None
