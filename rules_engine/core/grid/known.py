"""What has been learnt about a board in play. It spares work, and changes no result."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from rules_engine.core.grid.board import Board, known_of, set_known
from rules_engine.core.grid.geometry import Grid

# A board carries these as bits, so that its copies have them too.
_COLUMNS: Final = 60  # each has a bit for having no gap under a tile, and the rest share one
_PACKED: Final = 2**61 - 1
_CALM: Final = 2**61  # a scan of the whole board found no match


def is_calm(board: Board) -> bool:
    """Whether it is known to have come to rest with no match."""
    return known_of(board) & _CALM != 0


def is_packed(board: Board, x: i64) -> bool:
    """Whether a column is known to have no gap under a tile."""
    return x < _COLUMNS and known_of(board) >> x & 1 != 0


@final
class Known:
    """Unless it is `wanted`, it learns nothing. Tests compare games that are played both ways."""

    def __init__(self, grid: Grid, wanted: bool) -> None:
        self.wanted: Final = wanted
        self._width: Final[i64] = grid.width
        self._height: Final[i64] = grid.height
        self._floor: Final[i64] = grid.size - grid.width
        columns = bytes([min(x, int(_COLUMNS)) for x in range(int(grid.width))]) * int(grid.height)
        self._columns: Final = vec[u8](columns)
        self._every: Final[i64] = _PACKED >> max(0, int(_COLUMNS) + 1 - int(grid.width))
        self._was_calm = False

    def begin_turn(self, board: Board) -> None:
        self._was_calm = is_calm(board)

    def was_calm(self) -> bool:
        """Whether the board had no match as the turn began. Only the first scan is told."""
        return self._was_calm

    def note_scan(self) -> None:
        self._was_calm = False

    def note_calm(self, board: Board) -> None:
        if self.wanted:
            set_known(board, known_of(board) | _CALM)

    def note_write(self, board: Board, cell: i64) -> None:
        below = cell + self._width
        is_loose = not board.code(cell) or (below < board.size and not board.code(below))
        self.note_gaps(board, self.column_of(cell) if is_loose else i64(0))

    def note_gaps(self, board: Board, columns: i64) -> None:
        set_known(board, known_of(board) & _PACKED & ~columns)

    def column_of(self, cell: i64) -> i64:
        """As a bit."""
        return i64(1) << i64(self._columns[cell] & 63)

    def forget(self, board: Board) -> None:
        set_known(board, 0)

    def loose_lines(self, board: Board, first: i64, stride: i64, count: i64, lines: i64) -> i64:
        """A bit for each line of a `Turn.compact` that may have a gap. The last is for the rest."""
        columns = self._as_columns(first, stride, count, lines)
        if not columns:
            return -1
        loose = columns & ~known_of(board)
        return (loose | -(loose & 1 << _COLUMNS)) >> (first - self._floor)

    def note_compact(
        self, board: Board, first: i64, stride: i64, count: i64, lines: i64, moved: bool
    ) -> None:
        columns, known = self._as_columns(first, stride, count, lines), known_of(board)
        if moved:
            known = known & _PACKED if columns else i64(0)
        set_known(board, known | columns)

    def _as_columns(self, first: i64, stride: i64, count: i64, lines: i64) -> i64:
        """Their bits, if the lines are whole columns that close downwards; else 0."""
        x, end = first - self._floor, first - self._floor + lines
        if stride != -self._width or count != self._height or not self.wanted:
            return 0
        if x == 0 and end == self._width:
            return self._every
        return (
            ((1 << lines) - 1) << x if 0 <= x < end <= min(self._width, i64(_COLUMNS)) else i64(0)
        )
