"""A number for each position that a search has seen."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u64

from rules_engine.toolkit import Digest

_SLOT: Final = 3  # words: the digest, then the number


@final
class Table:
    """It grows until it would take more than `most_bytes`. An absent position has the number 0."""

    def __init__(self, most_bytes: i64) -> None:
        self._most_slots: Final = most_bytes // (8 * _SLOT)
        self._slots: i64 = 256
        self._words = vec[u64]([0] * (_SLOT * self._slots))
        self._used: i64 = 0

    def get(self, digest: Digest) -> i64:
        return i64(self._words[self._find(digest) + 2])

    def put(self, digest: Digest, number: i64) -> None:
        """`number` is above 0, and unless the position is there already, `has_room` holds."""
        place, words = self._find(digest), self._words
        self._used += i64(words[place + 2] == 0)
        words[place], words[place + 1] = digest
        words[place + 2] = u64(number)

    def has_room(self) -> bool:
        if 4 * self._used < 3 * self._slots:
            return True
        if 2 * self._slots > self._most_slots:
            return False
        old = self._words
        self._slots *= 2
        self.clear()
        for place in range(0, len(old), _SLOT):
            if old[place + 2]:
                self.put((old[place], old[place + 1]), i64(old[place + 2]))
        return True

    def clear(self) -> None:
        self._words, self._used = vec[u64]([0] * (_SLOT * self._slots)), 0

    def _find(self, digest: Digest) -> i64:
        words, last = self._words, self._slots - 1
        slot = i64(digest[0] >> 8) & last
        while words[_SLOT * slot + 2] and (
            words[_SLOT * slot] != digest[0] or words[_SLOT * slot + 1] != digest[1]
        ):
            slot = (slot + 1) & last
        return _SLOT * slot
