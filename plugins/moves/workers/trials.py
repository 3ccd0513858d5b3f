"""Whether a piece's tiles would match where they land, without playing it."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from rules_engine import Position

_NO: Final = 1
_YES: Final = 2


def would_match(position: Position, cells: vec[i64]) -> bool:
    """With the tiles of the piece in hand in these empty cells."""
    try:
        for index in range(len(cells)):
            position.suppose(cells[index], position.piece[index])
        return any(_has_match(position, cell) for cell in cells)
    finally:
        for cell in cells:
            position.suppose(cell, 0)


@final
class Trial:
    """One tile by itself, in one empty cell after another."""

    def __init__(self, position: Position, code: i64) -> None:
        self._position: Final = position
        self._code: Final = code
        self._answers: Final = vec[u8]([0] * position.board.size)

    def matches_at(self, cell: i64) -> bool:
        """A negative cell is above the board."""
        if cell >= 0 and not self._answers[cell]:
            self._position.suppose(cell, self._code)
            try:
                self._answers[cell] = u8(_YES) if _has_match(self._position, cell) else u8(_NO)
            finally:
                self._position.suppose(cell, 0)
        return cell >= 0 and self._answers[cell] == _YES


def _has_match(position: Position, cell: i64) -> bool:
    x, y = position.board.grid.xy(cell)
    return position.has_match_at(x, y)
