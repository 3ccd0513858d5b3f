"""Keeping only the matches that hold a certain tile."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Board, Detector, Match


@final
class Holding(Detector):
    def __init__(self, detector: Detector, tiles: list[bool]) -> None:
        self.detector: Final = detector
        self.tiles: Final = vec[bool](tiles)

    def detect(self, board: Board) -> list[Match]:
        return self._kept(board, self.detector.detect(board))

    def detect_at(self, board: Board, x: i64, y: i64) -> list[Match]:
        return self._kept(board, self.detector.detect_at(board, x, y))

    def _kept(self, board: Board, matches: Iterable[Match]) -> list[Match]:
        return [match for match in matches if any(self.tiles[board.code(c)] for c in match.ids)]
