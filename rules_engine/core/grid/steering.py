"""Where a piece can be steered to: a flood fill that takes a column of places at a time."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from rules_engine.core.grid.board import Board, cells_of, tiles_of
from rules_engine.core.grid.flood import BAND, Flood, Places
from rules_engine.core.grid.shape import Place, Shape, tables_of
from rules_engine.support.integers import quotient


@final
@mypyc_attr(weakrefs=True)
class Steering:
    """A `Shape` on a board as it stands. The piece goes left, right and down, and turns."""

    # A lane is an x with a turn. Its rows count from the shape's ceiling.

    def __init__(self, shape: Shape, board: Board) -> None:
        tables = tables_of(shape)
        self.shape: Final = shape
        self._tables: Final = tables
        self._cells: Final = board.codes()
        self._ceiling: Final[i64] = shape.ceiling
        self._span: Final[i64] = board.width + 2 * tables.margin
        self._fitting: Final = self._fit(self._free(board), board.width)
        self._reached: Places | None = None  # until it is asked for

    def is_on(self, board: Board) -> bool:
        """Whether a board has the tiles that this was made for."""
        return self._cells == board.codes()

    def fits(self, x: i64, y: i64, turn: i64) -> bool:
        """Whether the piece has room at a place."""
        return self._has(self._fitting, x, y, turn)

    def reaches(self, x: i64, y: i64, turn: i64) -> bool:
        """Whether it can get there from its entry."""
        return self._has(self._flood(), x, y, turn)

    def turned(self, x: i64, y: i64, turn: i64, way: i64) -> Place | None:
        """Its place after a turn of 1 (clockwise), -1 or 2 quarters; None if no kick has room."""
        if not (0 <= turn < self._tables.turns and way and -1 <= way <= 2):
            raise ValueError(f"a piece cannot turn {way} quarters from turn {turn}")
        kick = self._kick(x, y, turn, way)
        if kick < 0:
            return None
        shifts = self._shifts(turn, way)
        return x + shifts[2 * kick], y + shifts[2 * kick + 1], (turn + way) % self._tables.turns

    def spin(self, x: i64, y: i64, turn: i64) -> i64:
        """The latest kick, counted from 1, by which a quarter turn can end at a place; else 0."""
        latest: i64 = 0
        for way in range(i64(-1), 2, 2):
            old = (turn - way) % self._tables.turns
            shifts = self._shifts(old, way)
            for kick in range(latest, len(shifts) // 2):
                left, top = x - shifts[2 * kick], y - shifts[2 * kick + 1]
                if self.reaches(left, top, old) and self._kick(left, top, old, way) == kick:
                    latest = kick + 1
        return latest

    def _free(self, board: Board) -> Places:
        """The empty cells of each column, from the highest row that a tile can be in."""
        cells, width, first = (
            cells_of(board),
            i64(board.width),
            self._ceiling + self._tables.highest,
        )
        free = Places(width, (board.height - first) // BAND + 1)
        words, tucks = free.words, self.shape.tucks
        for x in range(width):
            end = i64(board.height) if tucks else _room(board, x)
            for band in range(free.bands):
                top = first + band * BAND
                bottom = max(top, min(top + BAND, end))
                word = (i64(1) << bottom - top) - 1
                sky = max(-top, i64(0))  # rows above the board, which stay free
                bit, cell = i64(1) << min(sky, i64(BAND)), (top + sky) * width + x
                while tucks and cell < bottom * width:
                    word ^= bit & -i64(cells[cell] != 0)
                    bit, cell = bit << 1, cell + width
                words[x * free.bands + band] = word
        return free

    def _fit(self, free: Places, width: i64) -> Places:
        tables, span, bands = self._tables, self._span, free.bands
        fitting = Places(span * tables.turns, bands)
        words = fitting.words
        for turn in range(tables.turns):
            cells = tables.cells[turn]
            left, right = -tables.lefts[turn], width - tables.rights[turn]
            for band in range(bands):
                origin = (turn * span + tables.margin) * bands + band
                for i in range(len(cells) // 2):
                    dx, row = cells[2 * i], band * BAND + cells[2 * i + 1] - tables.highest
                    for x in range(left, right):
                        word, room = origin + x * bands, free.window(x + dx, row)
                        words[word] = words[word] & room if i else room
        return fitting

    def _lane(self, x: i64, turn: i64) -> i64:
        """-1 if there is none."""
        column = x + self._tables.margin
        if 0 <= column < self._span and 0 <= turn < self._tables.turns:
            return turn * self._span + column
        return -1

    def _has(self, places: Places, x: i64, y: i64, turn: i64) -> bool:
        lane = self._lane(x, turn)
        return lane >= 0 and places.window(lane, y - self._ceiling) & 1 != 0

    def _shifts(self, turn: i64, way: i64) -> vec[i64]:
        return self._tables.kicks[_index(turn, way)]

    def _kick(self, x: i64, y: i64, turn: i64, way: i64) -> i64:
        """The index of the first that has room, or -1."""
        shifts, new = self._shifts(turn, way), self._tables.ends[_index(turn, way)]
        for kick in range(len(shifts) // 2):
            if self.fits(x + shifts[2 * kick], y + shifts[2 * kick + 1], new):
                return kick
        return -1

    def _flood(self) -> Places:
        if self._reached is not None:
            return self._reached
        flood, (x, y, turn) = Flood(self._fitting), self.shape.entry
        if self.fits(x, y, turn):
            flood.add(self._lane(x, turn), y - self._ceiling, 1)
        while (word := flood.take()) >= 0:
            self._spread(flood, word)
        self._reached = flood.reached
        return flood.reached

    def _spread(self, flood: Flood, word: i64) -> None:
        places, bands = flood.reached.words[word], flood.reached.bands
        lane = word if bands == 1 else word // bands
        turn, band = quotient(lane, self._span), word - lane * bands
        column, row = lane - turn * self._span, band * BAND
        if column > 0:
            flood.add_level(lane - 1, band, places)
        if column + 1 < self._span:
            flood.add_level(lane + 1, band, places)
        stuck = waiting = i64(0)
        for kick in self._tables.tries[turn]:
            if kick.is_first:  # the half turn is last, for what is `stuck`
                stuck |= waiting
                waiting = stuck if kick.is_half else places
            if waiting and 0 <= column + kick.dx < self._span:
                end = kick.turn * self._span + column + kick.dx
                waiting = flood.add(end, row + kick.dy, waiting)


def _index(turn: i64, way: i64) -> i64:
    return 3 * turn + (i64(way < 0) if way < 2 else way)


def _room(board: Board, x: i64) -> i64:
    """The empty cells over a column's highest tile. A piece that cannot tuck passes holes."""
    cells, holes, room = cells_of(board), tiles_of(board).holes, i64(0)
    while x < len(cells) and (not cells[x] or holes[i64(cells[x])]):
        room += i64(not cells[x])
        x += board.width
    return room
