"""Sets of cells on a small board, as two machine words with a bit for each cell id.

One operation then works on every cell at once. Compiled, a pair of words stays in registers.
"""

from __future__ import annotations

from typing import Final, final

from librt.strings import read_u64_le
from librt.vecs import vec
from mypy_extensions import i64, u64

from rules_engine import Board, Grid

Words = tuple[u64, u64]
Slices = tuple[Words, Words, Words, Words]  # each has one bit of the number of every cell's colour

MOST_CELLS: Final = 128
MOST_COLOURS: Final = 15

_BITS: Final[u64] = 0xFFFFFFFFFFFFFFFF  # for Python, whose integers do not overflow
# Each run of six bits in this number is different, so a multiple's top six tell the multiplier.
_DE_BRUIJN: Final[u64] = 0x03F79D71B4CB0A89
_POWERS: Final = bytes(sorted(range(64), key=lambda n: (int(_DE_BRUIJN) << n) % 2**64))


def both(a: Words, b: Words) -> Words:
    return a[0] & b[0], a[1] & b[1]


def either(a: Words, b: Words) -> Words:
    return a[0] | b[0], a[1] | b[1]


def without(a: Words, b: Words) -> Words:
    return a[0] & ~b[0], a[1] & ~b[1]


def is_empty(cells: Words) -> bool:
    return not cells[0] | cells[1]


def forward(cells: Words, by: u64) -> Words:
    """With from 0 to 127 added to each id."""
    low, high = cells
    if by >= 64:
        return u64(0), (low << (by - 64)) & _BITS
    return low << by & _BITS, high << by & _BITS | low >> 1 >> (63 - by)


def back(cells: Words, by: u64) -> Words:
    """With from 0 to 127 taken from each id."""
    low, high = cells
    if by >= 64:
        return high >> (by - 64), u64(0)
    return low >> by | (high << 1 << (63 - by)) & _BITS, high >> by


def single(cell: i64) -> Words:
    bit = u64(1) << u64(cell & 63)
    return (bit, u64(0)) if cell < 64 else (u64(0), bit)


def first(cells: Words) -> Words:
    """Just the cell with the lowest id, of a set that is not empty."""
    return without(cells, rest(cells))


def rest(cells: Words) -> Words:
    """All but `first`."""
    low, high = cells
    return (low & (low - 1), high) if low else (low, high & (high - 1))


def first_id(cells: Words) -> i64:
    low, high = cells
    return _lowest_place(low) if low else 64 + _lowest_place(high)


def ids_of(cells: Words) -> vec[i64]:
    ids = vec[i64]([0] * (_count(cells[0]) + _count(cells[1])))
    word, start = cells[0], i64(0)
    for i in range(len(ids)):
        if not word:
            word, start = cells[1], 64
        ids[i] = start + _lowest_place(word)
        word &= word - 1
    return ids


def words_of(ids: list[int]) -> Words:
    bits = sum(1 << cell for cell in ids)
    return u64(bits % 2**64), u64(bits >> 64)


def _lowest_place(word: u64) -> i64:
    return i64(_POWERS[i64(((word & ~(word - 1)) * _DE_BRUIJN & _BITS) >> 58)])


def _count(word: u64) -> i64:
    word -= word >> 1 & 0x5555555555555555
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333)
    word = (word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F
    return i64((word * 0x0101010101010101 & _BITS) >> 56)


def room_for(grid: Grid, offsets: list[tuple[int, int]]) -> Words:
    """The visible cells from which each offset leads to another."""
    dxs, dys = [0, *(dx for dx, _ in offsets)], [0, *(dy for _, dy in offsets)]
    rows = range(int(grid.hidden_rows) - min(dys), int(grid.height) - max(dys))
    columns = range(-min(dxs), int(grid.width) - max(dxs))
    return words_of([y * int(grid.width) + x for y in rows for x in columns])


@final
class Way:
    """An offset that leads to a later cell."""

    def __init__(self, grid: Grid, dx: int, dy: int) -> None:
        self.dx: Final[i64] = dx
        self.dy: Final[i64] = dy
        self.room: Final = room_for(grid, [(dx, dy)])
        self.stride: Final[u64] = 0 if is_empty(self.room) else dy * int(grid.width) + dx

    def alike(self, slices: Slices) -> Words:
        """The cells that have a colour, and the same one as the cell that lies this way."""
        a, b, c, d = slices
        stride = self.stride
        unlike = either(_unlike(a, stride), _unlike(b, stride))
        unlike = either(unlike, either(_unlike(c, stride), _unlike(d, stride)))
        return both(without(either(either(a, b), either(c, d)), unlike), self.room)


def _unlike(bits: Words, stride: u64) -> Words:
    others = back(bits, stride)
    return bits[0] ^ others[0], bits[1] ^ others[1]


@final
class Slicer:
    """Reads the colours of boards of one shape. `keys` has the key of each tile code."""

    def __init__(self, grid: Grid, keys: list[int]) -> None:
        self.grid: Final = grid
        self.keys: Final = vec[i64](keys)
        self.keys_are_codes: Final = all(key in (0, code) for code, key in enumerate(keys))
        # Where each colour has just one code, and a small one, the codes serve as its number.
        codes_serve = self.keys_are_codes and len(keys) <= MOST_COLOURS + 1
        numbers = bytes([sorted(set(keys)).index(key) for key in keys]).ljust(256)
        self._numbers: Final = None if codes_serve else numbers
        self._needs_four: Final = len(keys if codes_serve else set(keys)) > 8  # slices
        keyless = [code for code in range(1, len(keys)) if codes_serve and not keys[code]]
        self._keyless: Final = vec[u64](keyless)

    def fits(self, board: Board) -> bool:
        """A plugin may pass on a window of the board."""
        return board.grid is self.grid

    def read(self, board: Board) -> Slices:
        numbers = self.numbers(board)
        a, b, c, d = self.word(numbers, 0, min(board.size, i64(64)))
        e, f, g, h = self.word(numbers, 64, board.size)
        return (a, e), (b, f), (c, g), (d, h)

    def numbers(self, board: Board) -> bytes:
        """A byte for each cell, for `word`."""
        codes = board.codes() if board.size >= 8 else board.codes().ljust(8, b"\0")
        return codes if self._numbers is None else codes.translate(self._numbers)

    def word(self, numbers: bytes, start: i64, end: i64) -> tuple[u64, u64, u64, u64]:
        """The slices of up to 64 cells, which it reads eight at a time from the last."""
        a = b = c = d = u64(0)
        if start >= end:
            return a, b, c, d
        cell, needs_four = end, self._needs_four
        while cell > start:
            cell -= 8
            if cell >= 0:
                eight = read_u64_le(numbers, cell)
            else:
                eight = read_u64_le(numbers, 0) << u64(-8 * cell) & _BITS
            a, b, c, d = a << 8, b << 8, c << 8, d << 8
            if eight:
                a, b = a | _lowest_bits(eight), b | _lowest_bits(eight >> 1)
                c |= _lowest_bits(eight >> 2)
                if needs_four:
                    d |= _lowest_bits(eight >> 3)
        beyond, kept = u64((start - cell) & 7), _BITS
        a, b, c, d = a >> beyond, b >> beyond, c >> beyond, d >> beyond
        for code in self._keyless:
            kept &= (
                _unlike_bit(a, code)
                | _unlike_bit(b, code >> 1)
                | _unlike_bit(c, code >> 2)
                | _unlike_bit(d, code >> 3)
            )
        return a & kept, b & kept, c & kept, d & kept


def _lowest_bits(eight: u64) -> u64:
    """That of each of eight bytes, side by side. The product gathers them in its top byte."""
    return ((eight & 0x0101010101010101) * 0x0102040810204080 & _BITS) >> 56


def _unlike_bit(word: u64, bit: u64) -> u64:
    """The places at which a word differs from a number's lowest bit."""
    return word ^ (bit & 1) * _BITS
