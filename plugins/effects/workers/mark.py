"""Keeping a kind on just those tiles that are in a match."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Detector, Effect, Turn


@final
class Marking(Effect):
    def __init__(self, marked: list[int], detector: Detector | None) -> None:
        plain = {code: base for base, code in enumerate(marked) if code}
        self.inside: Final = vec[i64]([code or base for base, code in enumerate(marked)])
        self.outside: Final = vec[i64]([plain.get(code, code) for code in range(len(marked))])
        self.detector: Final = detector

    def apply(self, turn: Turn) -> None:
        board, detector = turn.board, self.detector
        matched = vec[bool]([False] * board.size)
        for match in turn.position.detect() if detector is None else detector.detect(board):
            for cell in match.ids:
                matched[cell] = True
        for cell in range(board.size):
            code = (self.inside if matched[cell] else self.outside)[board.code(cell)]
            if code != board.code(cell):
                turn.put(cell, code)
