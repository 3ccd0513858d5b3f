"""Hitting matched cells, and tiles beside them."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Cause, Effect, Grid, Turn

from ...workers.slant import column, slant_of


@final
class Clearing(Effect):
    def __init__(self) -> None:
        self.only_stacks: Final = True

    def apply(self, turn: Turn) -> None:
        for match in turn.matches:
            turn.hit_match(match)


@final
class ClearingAdjacent(Effect):
    def __init__(
        self, tiles: vec[bool], neighbours: list[tuple[int, int]], hidden: bool, grid: Grid
    ) -> None:
        self.tiles: Final = tiles
        self.codes: Final = bytes([code for code in range(len(tiles)) if tiles[code]])
        self.hidden: Final = hidden
        self.only_stacks: Final = True
        self.dx: Final = vec[i64]([dx for dx, _ in neighbours])
        self.dy: Final = vec[i64]([dy for _, dy in neighbours])
        across = [
            (column(slant_of(grid), 0, y, *way), way[1]) for way in neighbours for y in (0, 1)
        ]
        self.strides: Final = vec[i64](sorted({int(dy * grid.width + dx) for dx, dy in across}))

    def apply(self, turn: Turn) -> None:
        board = turn.board
        if not self._is_on(board.codes()):
            return
        first, last = self._span(turn)
        top = i64(0) if self.hidden else board.hidden_rows * board.width
        for cell in range(max(top, first), last + 1):
            if self.tiles[board.code(cell)] and self._is_beside_a_match(turn, cell):
                turn.hit(cell, Cause.ADJACENT)

    def _is_on(self, cells: bytes) -> bool:
        for code in self.codes:  # noqa: SIM110 - hot, and a plain loop compiles best
            if code in cells:
                return True
        return False

    def _span(self, turn: Turn) -> tuple[i64, i64]:
        """The least and the greatest id of its tiles that lie a stride from a matched cell."""
        board, tiles, strides = turn.board, self.tiles, self.strides
        first, last = i64(board.size), i64(-1)
        for match in turn.matches:
            for cell in match.ids:
                for stride in strides:
                    if 0 <= cell + stride < board.size and tiles[board.code(cell + stride)]:
                        first, last = min(first, cell + stride), max(last, cell + stride)
        return first, last

    def _is_beside_a_match(self, turn: Turn, cell: i64) -> bool:
        grid, dx, dy = turn.board.grid, self.dx, self.dy
        x, y = grid.xy(cell)
        for i in range(len(dx)):
            across = column(slant_of(grid), x, y, dx[i], dy[i])
            other = (dy[i] + y) * grid.width + across
            if 0 <= other < grid.size and turn.is_matched(other) and 0 <= across < grid.width:
                return True
        return False
