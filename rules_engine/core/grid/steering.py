"""Where a piece can be steered to: a flood fill that takes a column of places at a time."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64, mypyc_attr

from rules_engine.core.grid.board import Board, cells_of, tiles_of
from rules_engine.core.grid.shape import Place, Shape, tables_of

_CHUNK: Final = 60  # rows, which fit a machine word


@final
@mypyc_attr(weakrefs=True)
class Steering:
    """A `Shape` on a board as it stands. The piece goes left, right and down, and turns."""

    # A lane is an x with a turn. A set of its places is a number, with a bit for each y.

    def __init__(self, shape: Shape, board: Board) -> None:
        tables = tables_of(shape)
        self.shape: Final = shape
        self._tables: Final = tables
        self._ceiling: Final[i64] = shape.ceiling
        self._rows: Final[i64] = board.height - tables.highest - self._ceiling
        self._span: Final[i64] = board.width + 2 * tables.margin
        free = [self._column(board, x) for x in range(board.width)]
        self._fitting: Final = [self._fit(free, lane) for lane in range(self._span * tables.turns)]
        self._reached: list[int] = []  # when it is first asked

    def fits(self, x: i64, y: i64, turn: i64) -> bool:
        """Whether the piece has room at a place."""
        return self._has(self._fitting, x, y, turn)

    def reaches(self, x: i64, y: i64, turn: i64) -> bool:
        """Whether it can get there from its entry."""
        return self._has(self._flood(), x, y, turn)

    def turned(self, x: i64, y: i64, turn: i64, way: i64) -> Place | None:
        """Its place after a turn of 1 (clockwise), -1 or 2 quarters; None if no kick has room."""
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

    def _column(self, board: Board, x: i64) -> int:
        """Its free cells, with bit 0 for the highest row that a tile can be in."""
        cells, width, first = cells_of(board), i64(board.width), board.height - self._rows
        free, cell = 0, x
        if self.shape.tucks:
            for start in range(0, board.height, _CHUNK):
                chunk: i64 = 0
                for bit in range(min(i64(_CHUNK), board.height - start)):
                    chunk |= i64(not cells[cell]) << bit
                    cell += width
                free |= int(chunk) << int(start)
        else:
            room, holes = i64(0), tiles_of(board).holes
            while cell < len(cells) and (not cells[cell] or holes[i64(cells[cell])]):
                room += i64(not cells[cell])  # such a piece passes through holes
                cell += width
            free = (1 << int(room)) - 1
        return free >> int(first) if first >= 0 else ((free + 1) << int(-first)) - 1

    def _fit(self, free: list[int], lane: i64) -> int:
        tables, places = self._tables, -1
        cells, x = tables.cells[lane // self._span], lane % self._span - tables.margin
        for i in range(0, len(cells), 2):
            if not 0 <= x + cells[i] < len(free):
                return 0
            places &= free[x + cells[i]] >> int(cells[i + 1] - tables.highest)
        return places

    def _lane(self, x: i64, turn: i64) -> i64:
        """-1 if there is none."""
        column = x + self._tables.margin
        if 0 <= column < self._span and 0 <= turn < self._tables.turns:
            return turn * self._span + column
        return -1

    def _has(self, places: list[int], x: i64, y: i64, turn: i64) -> bool:
        lane = self._lane(x, turn)
        return lane >= 0 and y >= self._ceiling and places[lane] >> int(y - self._ceiling) & 1 != 0

    def _shifts(self, turn: i64, way: i64) -> vec[i64]:
        if not 0 <= turn < self._tables.turns or way not in (1, -1, 2):
            raise ValueError(f"a piece cannot turn {way} quarters from turn {turn}")
        return self._tables.kicks[3 * turn + (i64(way < 0) if way < 2 else way)]

    def _kick(self, x: i64, y: i64, turn: i64, way: i64) -> i64:
        """The index of the first that has room, or -1."""
        shifts, new = self._shifts(turn, way), (turn + way) % self._tables.turns
        for kick in range(len(shifts) // 2):
            if self.fits(x + shifts[2 * kick], y + shifts[2 * kick + 1], new):
                return kick
        return -1

    def _flood(self) -> list[int]:
        if not self._reached:
            flood = Flood(self._fitting)
            x, y, turn = self.shape.entry
            if self.fits(x, y, turn):
                flood.add(self._lane(x, turn), 1 << (y - int(self._ceiling)))
            while (lane := flood.take()) >= 0:
                self._spread(flood, lane % self._span - self._tables.margin, lane // self._span)
            self._reached = flood.reached
        return self._reached

    def _spread(self, flood: Flood, x: i64, turn: i64) -> None:
        places = flood.reached[self._lane(x, turn)]
        flood.add(self._lane(x - 1, turn), places)
        flood.add(self._lane(x + 1, turn), places)
        stuck = self._turn(flood, places, x, turn, 1) | self._turn(flood, places, x, turn, -1)
        self._turn(flood, stuck, x, turn, 2)

    def _turn(self, flood: Flood, places: int, x: i64, turn: i64, way: i64) -> int:
        """Turn a set of places at once. Returns those at which no kick has room."""
        shifts, new = self._shifts(turn, way), (turn + way) % self._tables.turns
        for i in range(0, len(shifts), 2):
            lane, down = self._lane(x + shifts[i], new), int(shifts[i + 1])
            if places and lane >= 0:
                flood.add(lane, _lowered(places, down))
                places &= ~_lowered(self._fitting[lane], -down)
        return places


@final
class Flood:
    """The places that have been reached, by lane, and the lanes that have gained some."""

    def __init__(self, fitting: list[int]) -> None:
        self.reached: Final = [0] * len(fitting)
        self._fitting: Final = fitting
        self._waiting = vec[i64](capacity=len(fitting))
        self._waits: Final = vec[bool]([False] * len(fitting))

    def add(self, lane: i64, places: int) -> None:
        """Those of `places` that fit, and all that the piece can fall to from there."""
        fitting = self._fitting[lane] if lane >= 0 else 0
        places &= fitting
        if places and places & ~self.reached[lane]:
            self.reached[lane] |= places | ((fitting + places) ^ fitting) & fitting  # a carry falls
            if not self._waits[lane]:
                self._waits[lane] = True
                self._waiting = append(self._waiting, lane)

    def take(self) -> i64:
        if not len(self._waiting):
            return -1
        self._waiting, lane = pop(self._waiting)
        self._waits[lane] = False
        return lane


def _lowered(places: int, rows: int) -> int:
    return places << rows if rows >= 0 else places >> -rows
