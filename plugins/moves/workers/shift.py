"""Shifting a line, a ring or the whole board: which tracks a move's tuple means."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Board, Move, Position, Turn

from .common import cell_of, coordinates
from .tracks import Motion

ROW: Final = 0
COLUMN: Final = 1
_TRIANGLES: Final = [[(0, 0), (0, 1), (-1, 1)], [(0, 0), (1, 0), (0, 1)]]  # clockwise


class Shifting(Move):
    def __init__(self, motion: Motion) -> None:
        self.motion: Final = motion

    def tracks(self, board: Board, move: tuple[int, ...]) -> list[vec[i64]]:
        raise NotImplementedError

    def steps(self, move: tuple[int, ...], length: i64) -> i64:
        """The shorter way round, which matters where holes take no tile."""
        n: i64 = move[-1]
        return n - length if 2 * n > length else n

    def is_legal(self, position: Position, move: tuple[int, ...]) -> bool:
        board = position.board
        return any(self.motion.is_possible(board, track) for track in self.tracks(board, move))

    def legal_moves(
        self, position: Position, moves: list[tuple[int, ...]]
    ) -> list[tuple[int, ...]]:
        """A track that wraps turns by any amount or by none, so it is looked at once."""
        legal: list[tuple[int, ...]] = []
        asked: tuple[int, ...] = ()
        possible = False
        for move in moves:
            if not self.motion.wraps or not asked or move[:-1] != asked:
                asked, possible = move[:-1], self.is_legal(position, move)
            if possible:
                legal.append(move)
        return legal

    def why_illegal(self, position: Position, move: tuple[int, ...]) -> str:
        return "no tile can move that way"

    def cells(self, position: Position, move: tuple[int, ...]) -> list[tuple[int, int]]:
        tracks = self.tracks(position.board, move)
        return coordinates(position.board, [cell for track in tracks for cell in track])

    def apply(self, turn: Turn, move: tuple[int, ...]) -> None:
        for track in self.tracks(turn.board, move):
            if self.motion.is_possible(turn.board, track):
                self.motion.carry_out(turn, track, self.steps(move, len(track)))


@final
class LineShift(Shifting):
    def __init__(self, motion: Motion, reach: i64) -> None:
        super().__init__(motion)
        self.reach: Final = reach

    def all_moves(self, board: Board) -> Iterator[tuple[int, ...]]:
        for axis in (ROW, COLUMN):
            length = _length(board, axis)
            amounts = _amounts(length, self.reach) if self.motion.wraps else [-1, 1]
            for index in range(int(_length(board, 1 - axis))):
                for n in amounts:
                    yield axis, index, n

    def spelling(self, position: Position, move: tuple[int, ...]) -> tuple[int, ...]:
        if len(move) != 3 or not self.motion.wraps or move[0] not in (ROW, COLUMN):
            return move
        return move[0], move[1], move[2] % int(_length(position.board, move[0]))

    def tracks(self, board: Board, move: tuple[int, ...]) -> list[vec[i64]]:
        return [_line(board, move[0], move[1], move[2] < 0)]


@final
class RingShift(Shifting):
    def __init__(self, motion: Motion, reach: i64, side: int) -> None:
        super().__init__(motion)
        self.reach: Final = reach
        self.side: Final = side
        last, edge = side - 1, range(side - 1)
        self.rim: Final = (
            [(i, 0) for i in edge] + [(last, i) for i in edge]
            + [(last - i, last) for i in edge] + [(0, last - i) for i in edge]
        )  # fmt: skip

    def all_moves(self, board: Board) -> Iterator[tuple[int, ...]]:
        amounts = _amounts(len(self.rim), self.reach)
        for y in range(int(board.height) - self.side + 1):
            for x in range(int(board.width) - self.side + 1):
                for n in amounts:
                    yield x, y, n

    def spelling(self, position: Position, move: tuple[int, ...]) -> tuple[int, ...]:
        return (move[0], move[1], move[2] % len(self.rim)) if len(move) == 3 else move

    def tracks(self, board: Board, move: tuple[int, ...]) -> list[vec[i64]]:
        return [vec[i64]([(move[1] + dy) * board.width + move[0] + dx for dx, dy in self.rim])]


@final
class TriangleShift(Shifting):
    def all_moves(self, board: Board) -> Iterator[tuple[int, ...]]:
        for cell in range(board.size):
            for which in range(len(_TRIANGLES)):
                if min(_triangle(board, cell, which)) >= 0:
                    for n in (1, 2):
                        yield (*board.grid.xy(cell), which, n)

    def spelling(self, position: Position, move: tuple[int, ...]) -> tuple[int, ...]:
        return (*move[:3], move[3] % 3) if len(move) == 4 else move

    def tracks(self, board: Board, move: tuple[int, ...]) -> list[vec[i64]]:
        return [_triangle(board, cell_of(board, move), move[2])]


@final
class BoardShift(Shifting):
    def __init__(self, motion: Motion, distance: i64) -> None:
        super().__init__(motion)
        self.distance: Final = distance

    def all_moves(self, board: Board) -> list[tuple[int, ...]]:
        return [(way,) for way in range(4)]

    def steps(self, move: tuple[int, ...], length: i64) -> i64:
        return self.distance

    def tracks(self, board: Board, move: tuple[int, ...]) -> list[vec[i64]]:
        axis, backward = ROW if move[0] % 2 else COLUMN, move[0] in (0, 3)
        return [_line(board, axis, index, backward) for index in range(_length(board, 1 - axis))]


def _triangle(board: Board, cell: i64, which: int) -> vec[i64]:
    return vec[i64]([board.grid.step(cell, dx, dy) for dx, dy in _TRIANGLES[which]])


def _length(board: Board, axis: i64) -> i64:
    return board.width if axis == ROW else board.height


def _amounts(length: i64, reach: i64) -> list[int]:
    return [n for n in range(1, int(length)) if min(n, int(length) - n) <= reach]


def _line(board: Board, axis: i64, index: i64, backward: bool) -> vec[i64]:
    first = index * board.width if axis == ROW else index
    stride, length = i64(1) if axis == ROW else board.width, _length(board, axis)
    if backward:
        first, stride = first + stride * (length - 1), -stride
    return vec[i64]([first + stride * i for i in range(length)])
