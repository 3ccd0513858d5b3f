"""Changing a board in play, and keeping account: what was touched, and what to show."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from rules_engine.core.grid.board import Board, cells_of, exchange, layers_of, tiles_of
from rules_engine.core.grid.events import CAUSES, Event, EventType
from rules_engine.core.grid.geometry import NOWHERE
from rules_engine.core.grid.known import Known
from rules_engine.core.grid.marked import MarkedCells
from rules_engine.core.grid.tileset import NOBODY
from rules_engine.core.resolution.journal import Journal
from rules_engine.core.resolution.progress import Progress
from rules_engine.support.errors import BoardError
from rules_engine.support.signals import allow_interrupt


@final
class Changes:
    """It trusts its callers with cells and codes."""

    def __init__(self, board: Board, progress: Progress, shortcuts: bool) -> None:
        self.board = board
        self.journal: Journal | None = None
        self.known: Final = Known(board.grid, shortcuts)
        self.to_tiles: i64 = 0  # it grows with each
        self.last: i64 = NOWHERE  # the latest cell to be written, or to take a tile
        self.added: i64 = 0  # tiles put in empty cells
        self._to_layers: i64 = 0
        self._before_turn: i64 = 0
        self._owner: i64 = NOBODY
        self._progress: Final = progress
        self._tiles: Final = tiles_of(board)

    def attend(self, board: Board, owner: i64, recording: bool) -> None:
        self._owner, self.last, self.added = owner, NOWHERE, 0
        if self.board is not board:
            self.board = board
        if recording or self.journal is not None:
            self.journal = Journal() if recording else None

    def take_journal(self) -> Journal | None:
        journal, self.journal = self.journal, None
        return journal

    def begin_turn(self) -> None:
        self._before_turn = self.to_tiles
        self.known.begin_turn(self.board)

    def has_only_added(self) -> bool:
        """Whether the turn has done no more than fill empty cells of a board that was at rest."""
        return self.known.was_calm() and self.to_tiles - self._before_turn == self.added

    def count(self) -> i64:
        return self.to_tiles + self._to_layers

    def write(self, cell: i64, code: i64, arrival: EventType, cause: i64) -> None:
        board = self.board
        old = board.code(cell)
        if self._progress.tracking and code:
            self._progress.touched.add(cell, 1)
        if code == old:
            return
        cells_of(board)[cell] = u8(code)
        self.known.note_write(board, cell)
        self.to_tiles += 1
        self.last = cell
        self.added += i64(old == 0)
        if self.journal is not None:
            kind: EventType = "clear" if not code else "create" if old else arrival
            self._record(kind, code or old, cell, NOWHERE, CAUSES[cause])

    def is_unobserved(self) -> bool:
        return self.journal is None and self.known.wanted

    def empty_all(self, marked: MarkedCells) -> None:
        """`write` of 0 in each, which is most of what a step does, if it `is_unobserved`."""
        cells, ids, known = cells_of(self.board), marked.cells, self.known
        emptied, last, columns = i64(0), self.last, i64(0)
        for i in range(marked.count):
            cell = ids[i]
            if cells[cell]:
                cells[cell] = 0
                emptied, last, columns = emptied + 1, cell, columns | known.column_of(cell)
        self.to_tiles += emptied
        self.last = last
        if emptied:
            known.note_gaps(self.board, columns)

    def move(self, cell: i64, to: i64) -> None:
        cells = cells_of(self.board)
        if cell < 0 or to < 0 or cells[to] or not cells[cell]:
            raise BoardError(f"cannot move from cell {cell} to {to}: it needs a tile and a space")
        self.known.forget(self.board)
        self._move(cells, cell, to)

    def swap(self, cell: i64, to: i64) -> None:
        exchange(self.board, cell, to)
        self.known.note_write(self.board, cell)
        self.known.note_write(self.board, to)
        self.to_tiles += 1
        self._follow("swap", cell, to)

    def compact(
        self, first: i64, stride: i64, count: i64, lines: i64, apart: i64, loose: i64
    ) -> None:
        board, before = self.board, self.to_tiles
        cells, one_by_one = cells_of(board), self._is_watched() or not self.known.wanted
        for line in range(lines):
            if loose >> min(line, i64(63)) & 1:
                cell = first + line * apart
                end = cell + count * stride
                while cell != end and cells[cell]:
                    cell += stride
                if one_by_one:
                    self._move_up_to(cells, cell, stride, end)
                else:
                    self.to_tiles += i64(_close_up(cells, cell, stride, end))
        self.known.note_compact(board, first, stride, count, lines, self.to_tiles != before)

    def set_layer(self, name: str, cell: i64, value: i64) -> None:
        layers_of(self.board)[self._tiles.layer(name) * self.board.size + cell] = u8(value)
        self._to_layers += 1
        self._record("layer", self.board.code(cell), cell, value, name)

    def _move(self, cells: vec[u8], cell: i64, to: i64) -> None:
        cells[to] = cells[cell]
        cells[cell] = 0
        self.to_tiles += 1
        if not self.to_tiles & 0xFFFF:  # a gravity may move tiles for a long time
            allow_interrupt()
        if self._is_watched():
            self._follow("move", cell, to)

    def _move_up_to(self, cells: vec[u8], gap: i64, stride: i64, end: i64) -> None:
        cell = gap
        while cell != end:
            if cells[cell]:
                self._move(cells, cell, gap)
                gap += stride
            cell += stride

    def _is_watched(self) -> bool:
        """Whether anything needs to know where tiles go."""
        progress = self._progress
        return progress.tracking or self.journal is not None or progress.claims.need_a_step()

    def _follow(self, kind: EventType, cell: i64, to: i64) -> None:
        progress = self._progress
        self.last = to
        if progress.tracking:
            progress.touched.add(to, 1)
            if self.board.code(cell):
                progress.touched.add(cell, 1)
        if progress.claims.need_a_step():
            progress.claims.follow(cell, to)
        if self.journal is not None:
            self._record(kind, self.board.code(to), cell, to, "")

    def _record(self, kind: EventType, code: i64, cell: i64, detail: i64, name: str) -> None:
        journal = self.journal
        if journal is not None:
            symbol = self._tiles.symbols[code]
            width = self.board.width
            journal.add(Event(kind, symbol, width, i64(cell), i64(detail), name, self._owner))


def _close_up(cells: vec[u8], gap: i64, stride: i64, end: i64) -> bool:
    """`_move_up_to`, without a branch for the processor to guess wrong. True if any moved."""
    cell = landing = gap
    while cell != end:
        code = cells[cell]
        cells[cell] = 0
        cells[landing] = code
        landing += stride & -i64(code != 0)
        cell += stride
    return landing != gap
