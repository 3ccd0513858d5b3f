"""What a host does to a game."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from rules_engine.core.grid.board import Board, tiles_of
from rules_engine.core.grid.geometry import cell_id
from rules_engine.support.errors import BoardError
from rules_engine.support.integers import whole_numbers
from rules_engine.support.wording import quote


class HostChange:
    """What a host puts and hits, by cell id and tile code.

    In a game it may also set `counters`, and `advance` the pieces. Those alone resolve nothing.
    """

    def __init__(
        self, put: dict[int, int], hit: list[int], counters: dict[str, int], advance: int
    ) -> None:
        self.put, self.hit, self.counters, self.advance = put, hit, counters, advance

    @property
    def resolves(self) -> bool:
        return bool(self.put or self.hit) or not (self.counters or self.advance)


def checked_change(board: Board, put: Any, hit: Any) -> HostChange:
    if put is not None and not isinstance(put, Mapping):
        raise BoardError(f'put maps cells to symbols, like {{(0, 0): "#"}}, not {quote(put)}')
    if hit is not None and (isinstance(hit, str) or not isinstance(hit, Iterable)):
        raise BoardError(f"hit is a list of cells, like [(2, 9)], not {quote(hit)}")
    if isinstance(hit, tuple) and len(whole_numbers(hit) or ()) == 2:
        raise BoardError(f"hit is a list of cells: write [{quote(hit)}]")
    grid, tiles = board.grid, tiles_of(board)
    codes = {cell_id(grid, cell): tiles.code(tile) for cell, tile in (put or {}).items()}
    for cell, code in codes.items():
        if tiles.holes[board.code(cell)] and board.code(cell) != code:
            raise BoardError(f"{grid.xy(cell)} is a hole")
    return HostChange(codes, [] if hit is None else [cell_id(grid, cell) for cell in hit], {}, 0)
