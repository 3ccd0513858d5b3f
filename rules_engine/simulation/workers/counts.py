"""Counting whole numbers."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

_SMALL: Final = 256


@final
class Counts:
    """How often each value came up, and the first games with the least and the greatest."""

    def __init__(self) -> None:
        self._small: Final = vec[i64]([0] * _SMALL)  # far quicker than the dict
        self._others: Final[dict[int, int]] = {}
        self._empty = True
        self._least: i64 = 0
        self._greatest: i64 = 0
        self._least_seed: i64 = 0
        self._greatest_seed: i64 = 0

    def add(self, value: i64, seed: i64, times: i64 = 1) -> None:
        if 0 <= value < _SMALL:
            self._small[value] += times
        else:
            self._others[value] = self._others.get(value, 0) + int(times)
        if value < self._least or self._empty:
            self._least, self._least_seed = value, seed
        if value > self._greatest or self._empty:
            self._greatest, self._greatest_seed = value, seed
        self._empty = False

    def export(self) -> tuple[dict[int, int], int, int]:
        small = {value: int(self._small[value]) for value in range(_SMALL) if self._small[value]}
        return small | self._others, int(self._least_seed), int(self._greatest_seed)
