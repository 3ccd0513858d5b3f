"""What a host does to a board."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Final

from mypy_extensions import i64

from rules_engine.core.grid.board import Board, tiles_of
from rules_engine.core.grid.events import Cause
from rules_engine.core.grid.geometry import cell_id
from rules_engine.core.resolution.turn import Turn
from rules_engine.support.errors import BoardError
from rules_engine.support.integers import whole_numbers
from rules_engine.support.wording import quote


class HostChange:
    """What a host puts and hits, by cell id and tile code, checked against a board.

    In a game it may also set `counters`, and `advance` the pieces. Those alone resolve nothing.
    """

    def __init__(
        self, board: Board, put: object, hit: object, counters: dict[str, int], advance: i64
    ) -> None:
        if put is not None and not isinstance(put, Mapping):
            raise BoardError(f'put maps cells to symbols, like {{(0, 0): "#"}}, not {quote(put)}')
        if hit is not None and (isinstance(hit, str) or not isinstance(hit, Iterable)):
            raise BoardError(f"hit is a list of cells, like [(2, 9)], not {quote(hit)}")
        puts: Any = {} if put is None else put
        hits: Any = [] if hit is None else hit
        if isinstance(hits, tuple) and len(whole_numbers(hits) or ()) == 2:
            raise BoardError(f"hit is a list of cells: write [{quote(hit)}]")
        grid, tiles = board.grid, tiles_of(board)
        self.put: Final = {cell_id(grid, cell): tiles.code(tile) for cell, tile in puts.items()}
        for cell, code in self.put.items():
            if tiles.holes[board.code(cell)] and board.code(cell) != code:
                raise BoardError(f"{grid.xy(cell)} is a hole")
        self.hit: Final = [cell_id(grid, cell) for cell in hits]
        self.counters: Final = counters
        self.advance: Final = advance
        self.resolves: Final = bool(self.put or self.hit) or not (counters or advance)

    def apply(self, turn: Turn) -> None:
        for cell, code in self.put.items():
            turn.put(cell, code)
        for cell in self.hit:
            turn.hit(cell, Cause.HOST)
