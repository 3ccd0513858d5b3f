"""A set of cells for plugins, with operations on the whole board at once."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final, SupportsIndex, final

from mypy_extensions import i64, mypyc_attr

from rules_engine.core.grid.bits import bits_of, ids_of
from rules_engine.core.grid.geometry import Grid, cell_id, shifts_of
from rules_engine.support.errors import BoardError
from rules_engine.support.integers import whole_number
from rules_engine.support.wording import quote


@final
@mypyc_attr(acyclic=True, weakrefs=True)
class Cells:
    """Some cells of one board, from `Board.same` or `Board.where`. It never changes.

    It has `&`, `|`, `-`, `len` and `in`, as a set does, and yields (x, y) in reading order.
    """

    def __init__(self, board: object, grid: Grid, bits: int, first: i64 = 0) -> None:
        self._board: Final = board
        self._grid: Final = grid
        self._bits: Final = bits
        self._first: Final = first  # the lowest bit's id, so that a small group stays small

    def shift(self, dx: SupportsIndex, dy: SupportsIndex) -> Cells:
        """Each cell moved by an offset, as by `Grid.step`. Those that leave the board are lost."""
        bits, moved = self._all_bits(), 0
        for shift in shifts_of(self._grid, whole_number(dx, "dx"), whole_number(dy, "dy")):
            moved = moved | shift.moved(bits) if moved else shift.moved(bits)
        return Cells(self._board, self._grid, moved)

    def groups(self, diagonals: object = False) -> list[Cells]:
        """Its connected parts, in the order of their first cells."""
        grid, ways = self._grid, self._grid.directions(diagonals)
        ids: list[int] = list(ids_of(self._bits, self._first))
        left, groups = set(ids), []
        for first in ids:
            if first in left:
                left.remove(first)
                group = [first]
                for cell in group:  # it grows as it is walked
                    for dx, dy in ways:
                        if (other := int(grid.step(cell, dx, dy))) in left:
                            left.remove(other)
                            group.append(other)
                bits = bits_of(group, first, max(group) + 1)
                groups.append(Cells(self._board, grid, bits, first))
        return groups

    def __and__(self, other: Cells) -> Cells:
        return Cells(self._board, self._grid, self._all_bits() & self._bits_of(other))

    def __or__(self, other: Cells) -> Cells:
        return Cells(self._board, self._grid, self._all_bits() | self._bits_of(other))

    def __sub__(self, other: Cells) -> Cells:
        return Cells(self._board, self._grid, self._all_bits() & ~self._bits_of(other))

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return iter([self._grid.xy(cell) for cell in ids_of(self._bits, self._first)])

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __bool__(self) -> bool:
        return self._bits != 0

    def __contains__(self, cell: object) -> bool:
        try:
            return bool(self._all_bits() >> int(cell_id(self._grid, cell)) & 1)
        except BoardError:
            return False

    def __eq__(self, other: object) -> bool:
        alike = isinstance(other, Cells) and self._mixes_with(other)
        return alike and isinstance(other, Cells) and self._all_bits() == other._all_bits()

    def __hash__(self) -> int:
        return hash(self._all_bits())

    def __repr__(self) -> str:
        return f"<Cells {quote(list(self))}>"

    def _all_bits(self) -> int:
        return self._bits << int(self._first) if self._first else self._bits

    def _mixes_with(self, other: Cells) -> bool:
        return self._board is other._board or bool(self._board == other._board)

    def _bits_of(self, other: object) -> int:
        if not isinstance(other, Cells):
            raise TypeError(f"expected Cells, not {quote(other)}")
        if not self._mixes_with(other):
            raise BoardError("these Cells are of different boards, so they do not mix")
        return other._all_bits()
