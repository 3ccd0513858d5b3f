"""A detector with a `where`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine.core.grid.board import Board
from rules_engine.core.grid.match import Match
from rules_engine.core.resolution.formula import Formula
from rules_engine.core.resolution.future import Future
from rules_engine.core.resolution.parts import Detector
from rules_engine.core.resolution.phases import before_a_move
from rules_engine.core.resolution.rulebook import Rulebook
from rules_engine.core.resolution.state import new_state


@final
class Confined(Detector):
    def __init__(self, detector: Detector, where: Formula, book: Rulebook) -> None:
        self._detector: Final = detector
        self._where: Final = where
        self._book: Final = book
        self._no_future: Final = Future(0, [], 0, True)

    def detect(self, board: Board) -> list[Match]:
        return self._kept(board, self._detector.detect(board))

    def detect_at(self, board: Board, x: i64, y: i64) -> list[Match]:
        return self._kept(board, self._detector.detect_at(board, x, y))

    def _kept(self, board: Board, found: Iterable[Match]) -> list[Match]:
        matches = list(found)
        if not matches:
            return matches
        phases = before_a_move(new_state(self._book, board, self._no_future))
        allowed = vec[bool]([False] * board.size)
        for cell in self._where.cells(phases.turn):
            allowed[cell] = True
        phases.release()
        return [match for match in matches if all(allowed[cell] for cell in match.ids)]
