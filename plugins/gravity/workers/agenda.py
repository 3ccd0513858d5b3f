"""Sweeping a board again and again, without looking twice at cells that have no work."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64


@final
class Agenda:
    """The cells that may have work, at first all, visited in sweep after sweep."""

    def __init__(self, lanes: i64, levels: i64) -> None:
        self.lane: i64 = -1
        self.level: i64 = 0
        self._lanes: Final = lanes
        self._due: Final = vec[bool]([True] * (lanes * levels))
        self._due_by_level: Final = vec[i64]([lanes] * levels)
        self._left = lanes * levels

    def add(self, lane: i64, level: i64) -> None:
        if 0 <= lane < self._lanes and level >= 0 and not self._due[level * self._lanes + lane]:
            self._mark(lane, level, 1)

    def advance(self) -> bool:
        lane, level = self.lane + 1, self.level
        while self._left:
            while self._due_by_level[level] and lane < self._lanes:
                if self._due[level * self._lanes + lane]:
                    self._mark(lane, level, -1)
                    self.lane, self.level = lane, level
                    return True
                lane += 1
            lane, level = 0, level + 1 if level + 1 < len(self._due_by_level) else i64(0)
        return False

    def _mark(self, lane: i64, level: i64, change: i64) -> None:
        self._due[level * self._lanes + lane] = change > 0
        self._due_by_level[level] += change
        self._left += change
