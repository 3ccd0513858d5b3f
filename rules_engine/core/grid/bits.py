"""Cells as the bits of one Python integer, by id, on a board of any size."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, u8, u64

_MOST_KEPT: Final = 1 << 24  # bits of masks


@final
class Shift:
    """Following an offset adds `stride` to the id of each cell of `mask`."""

    def __init__(self, mask: int, stride: i64) -> None:
        self.mask: Final = mask
        self.stride: Final = stride

    def moved(self, bits: int) -> int:
        bits &= self.mask
        return bits << int(self.stride) if self.stride >= 0 else bits >> int(-self.stride)


@final
class Shifts:
    """For each offset on one grid: a `Shift`, or on a hex grid one for each sort of row."""

    def __init__(self, width: int, height: int, hex: bool) -> None:
        self._width: Final = width
        self._height: Final = height
        self._hex: Final = hex
        self._kept: Final[dict[int, list[Shift]]] = {}

    def of(self, dx: int, dy: int) -> list[Shift]:
        span = self._width + self._height
        if not (-span < dx < span and -self._height < dy < self._height):
            return []
        shifts = self._kept.get(2 * span * dy + dx)
        if shifts is None:
            if self._hex:
                shifts = [self._shift(dx + ((dy + odd) >> 1), dy, [odd]) for odd in (0, 1)]
            else:
                shifts = [self._shift(dx, dy, [0, 1])]
            if len(self._kept) * self._width * self._height < _MOST_KEPT:
                self._kept[2 * span * dy + dx] = shifts
        return shifts

    def _shift(self, dx: int, dy: int, parities: list[int]) -> Shift:
        width, height = self._width, self._height
        row = "".join(["1" if 0 <= x + dx < width else "0" for x in range(width)])
        stays = [0 <= y + dy < height and y % 2 in parities for y in range(height)]
        digits = "".join([row if each else "0" * width for each in stays])
        return Shift(int(digits[::-1], 2), dy * width + dx)


def alike(cells: vec[u8], keys: vec[u8], first: i64, stride: i64) -> int:
    """Those with a key that the cell `stride` on has too. Cells before `first` have none."""
    start, end = max(first, first - stride), min(len(cells), len(cells) - stride)
    if len(cells) <= 64:
        return int(_alike(cells, keys, start, end, stride) << u64(start & 63))
    words = [
        int(_alike(cells, keys, cell, min(cell + 64, end), stride)).to_bytes(8, "little")
        for cell in range(start, end, 64)
    ]
    return int.from_bytes(b"".join(words), "little") << int(start)


def _alike(cells: vec[u8], keys: vec[u8], start: i64, end: i64, stride: i64) -> u64:
    word = u64(0)
    for cell in range(end - 1, start - 1, -1):
        key = keys[i64(cells[cell])]
        word = word << 1 | u64(key == keys[i64(cells[cell + stride])]) & u64(key != 0)
    return word


def bits_of(ids: Iterable[int], first: int, end: int) -> int:
    """Of ids from `first` up to `end`, with `first` as the lowest bit."""
    digits = bytearray(b"0" * (end - first))
    for cell in ids:
        digits[end - 1 - cell] = 49  # "1"
    return int(digits, 2)


def ids_of(bits: int, first: i64) -> vec[i64]:
    ids = vec[i64]()
    if bits:
        for byte in bits.to_bytes((bits.bit_length() + 7) // 8, "little"):
            for bit in range(8 if byte else 0):
                if byte >> bit & 1:
                    ids = append(ids, first + bit)
            first += 8
    return ids
