"""Changing a board in play, and keeping account: what was touched, what rests, what to show."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from rules_engine.core.grid.board import Board, cells_of, exchange, layers_of, tiles_of
from rules_engine.core.grid.events import CAUSES, Event, EventType
from rules_engine.core.grid.geometry import NOWHERE
from rules_engine.core.grid.marked import MarkedCells
from rules_engine.core.grid.tileset import NOBODY
from rules_engine.core.resolution.claims import Claims
from rules_engine.core.resolution.journal import Journal
from rules_engine.support.errors import BoardError
from rules_engine.support.signals import allow_interrupt

_EVERY_COLUMN: Final = 2**32 - 1


@final
class Changes:
    """It trusts its callers with cells and codes."""

    def __init__(self, board: Board, claims: Claims) -> None:
        self.board = board
        self.owner: i64 = NOBODY  # whose board it is
        self.count: i64 = 0  # rises by 1 for a change to one cell's tile, else by 2
        self.journal: Journal | None = None
        self.tracking = False  # whether `touched` is kept up
        self.touched = MarkedCells(board.size)  # the cells filled since the last scan
        self.scanned = MarkedCells(board.size)  # and those filled before it
        self._claims: Final = claims
        self._tiles: Final = tiles_of(board)
        self._rested_at: i64 = 0  # `count` when the board was last at rest
        self.last: i64 = NOWHERE  # the latest cell to be written, or to take a tile
        self.added: i64 = 0  # tiles put in empty cells
        self._to_layers: i64 = 0  # their share of `count`
        self.columns: i64 = _EVERY_COLUMN  # as for `Turn.loose_columns`
        bits = bytes([x % 32 for x in range(int(board.width))]) * int(board.height)
        self._column_bits: Final = vec[u8](bits)
        self._width: Final[i64] = board.width

    def attach(self, board: Board, recording: bool) -> None:
        self.board = board
        self.journal = Journal() if recording else None

    def detach(self) -> Journal | None:
        journal, self.journal = self.journal, None
        return journal

    def begin_turn(self, tracking: bool, settled: bool) -> None:
        self.touched.clear()
        self.tracking = tracking
        self.last = NOWHERE
        self.added = 0
        self._rested_at = self.count if settled else self.count - 2
        self.columns = 0 if settled else _EVERY_COLUMN

    def note_scan(self, tracking: bool) -> None:
        self.touched, self.scanned = self.scanned, self.touched
        self.touched.clear()
        self.tracking = tracking

    def note_rest(self) -> None:
        self._rested_at = self.count
        self.columns = 0

    def at_rest(self) -> bool:
        return self.count == self._rested_at

    def to_tiles(self) -> i64:
        """A number that rises whenever a tile changes."""
        return self.count - self._to_layers

    def only_change(self) -> i64:
        return self.last if self.count == self._rested_at + 1 else i64(NOWHERE)

    def write(self, cell: i64, code: i64, arrival: EventType, cause: i64) -> None:
        cells = cells_of(self.board)
        old = i64(cells[cell])
        if self.tracking and code:
            self.touched.add(cell, 1)
        if code == old:
            return
        cells[cell] = u8(code)
        self.count += 1
        below = cell + self._width
        if not code or (below < len(cells) and not cells[below]):
            self.columns |= 1 << i64(self._column_bits[cell] & 31)
        self.last = cell
        self.added += i64(old == 0)
        if self.journal is not None:
            kind: EventType = "clear" if not code else "create" if old else arrival
            self._record(kind, code or old, cell, NOWHERE, CAUSES[cause])

    def move(self, cell: i64, to: i64) -> None:
        cells = cells_of(self.board)
        if cell < 0 or to < 0 or cells[to] or not cells[cell]:
            raise BoardError(f"cannot move from cell {cell} to {to}: it needs a tile and a space")
        cells[to] = cells[cell]
        cells[cell] = 0
        self.count += 2
        self.columns = _EVERY_COLUMN
        if not self.count & 0x1FFFE:  # a gravity may move tiles for a long time
            allow_interrupt()
        if self._is_watched():
            self._follow("move", cell, to)

    def swap(self, cell: i64, to: i64) -> None:
        exchange(self.board, cell, to)
        self.count += 2
        if not (self.board.code(cell) and self.board.code(to)):
            self.columns = _EVERY_COLUMN
        self._follow("swap", cell, to)

    def compact(self, first: i64, stride: i64, end: i64) -> None:
        cells = cells_of(self.board)
        cell = landing = first
        self.columns = _EVERY_COLUMN
        if self._is_watched():
            while cell != end:
                if cells[cell]:
                    if cell != landing:
                        self.move(cell, landing)
                    landing += stride
                cell += stride
            return
        while cell != end and cells[cell]:
            cell = landing = cell + stride
        moved: i64 = 0
        while cell != end:  # the same, without a branch for the processor to guess wrong
            code = cells[cell]
            cells[cell] = 0
            cells[landing] = code
            moved += i64(code != 0)
            landing += stride * i64(code != 0)
            cell += stride
        self.count += 2 * moved

    def set_layer(self, name: str, cell: i64, value: i64) -> None:
        layers_of(self.board)[self._tiles.layer(name) * self.board.size + cell] = u8(value)
        self.count += 2
        self._to_layers += 2
        self._record("layer", self.board.code(cell), cell, value, name)

    def _is_watched(self) -> bool:
        """Whether anything needs to know where tiles go."""
        return self.tracking or self.journal is not None or self._claims.hits.count > 0

    def _follow(self, kind: EventType, cell: i64, to: i64) -> None:
        self.last = to
        if self.tracking:
            self.touched.add(to, 1)
            if self.board.code(cell):
                self.touched.add(cell, 1)
        if self._claims.need_a_step():
            self._claims.follow(cell, to)
        if self.journal is not None:
            self._record(kind, self.board.code(to), cell, to, "")

    def _record(self, kind: EventType, code: i64, cell: i64, detail: i64, name: str) -> None:
        journal = self.journal
        if journal is not None:
            symbol = self._tiles.symbols[code]
            width = self.board.width
            journal.add(Event(kind, symbol, width, i64(cell), i64(detail), name, self.owner))
