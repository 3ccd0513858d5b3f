"""Walking a tile through empty cells."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from rules_engine import Board, Grid, Move, Position, Turn

from .common import ends_of

_UNREACHED: Final = -1


@final
class Walking(Move):
    def __init__(
        self,
        grid: Grid,
        ways: list[tuple[int, int]],
        longest: i64,
        movable: list[bool],
        jumps: bool,
    ) -> None:
        self.grid: Final = grid
        self.ways: Final = ways
        self.longest: Final = longest
        self.jumps: Final = jumps
        self.movable: Final = vec[bool](movable)
        self._index: Index | None = None  # it depends on the grid alone, and is made when needed

    def all_moves(self, board: Board) -> Iterator[tuple[int, ...]]:
        steps = vec[i64]([_UNREACHED] * board.size)
        for start in range(board.size):
            reached = self._flood(None, start, self.longest, steps)
            _forget(reached, steps)
            origin = self.grid.xy(start)
            for end in sorted(reached[1:]):
                yield (*origin, *self.grid.xy(end))

    def is_legal(self, position: Position, move: tuple[int, ...]) -> bool:
        board = position.board
        start, end = ends_of(board, move)
        if not self.movable[board.code(start)] or board.code(end):
            return False
        return self.jumps or self.longest == 1 or self._steps_to(board, end)[start] != _UNREACHED

    def legal_moves(
        self, position: Position, moves: list[tuple[int, ...]]
    ) -> list[tuple[int, ...]]:
        board, index = position.board, self._index
        if index is None:
            index = self._index = Index(board, moves)
        steps = vec[i64]([_UNREACHED] * board.size)
        legal: list[tuple[int, ...]] = []
        for start in range(board.size):
            if self.movable[board.code(start)]:
                reached = self._flood(None if self.jumps else board, start, self.longest, steps)
                for i in range(
                    index.firsts[start], index.firsts[start + 1] if len(reached) > 1 else 0
                ):
                    if steps[index.ends[i]] != _UNREACHED and not board.code(index.ends[i]):
                        legal.append(moves[i])
                _forget(reached, steps)
        return legal

    def why_illegal(self, position: Position, move: tuple[int, ...]) -> str:
        start, end = ends_of(position.board, move)
        if not self.movable[position.board.code(start)]:
            return "there is no loose tile there"
        return "that cell is taken" if position.board.code(end) else "the way is blocked"

    def cells(self, position: Position, move: tuple[int, ...]) -> list[tuple[int, int]]:
        return [(move[0], move[1]), (move[2], move[3])]

    def apply(self, turn: Turn, move: tuple[int, ...]) -> None:
        cell, end = ends_of(turn.board, move)
        if turn.recording and self.longest > 1 and not self.jumps:  # so that it is seen to go round
            steps = self._steps_to(turn.board, end)
            while steps[cell] > 1:
                onward = [self.grid.step(cell, dx, dy) for dx, dy in self.ways]
                nearer = next(
                    each
                    for each in onward
                    if each >= 0 and steps[each] == steps[cell] - 1 and not turn.board.code(each)
                )
                turn.move(cell, nearer)
                cell = nearer
        turn.move(cell, end)

    def _steps_to(self, board: Board, end: i64) -> vec[i64]:
        """How far each empty cell, and each tile beside one, has to go to an empty cell."""
        steps = vec[i64]([_UNREACHED] * board.size)
        for cell in self._flood(board, end, self.longest - 1, steps):
            for dx, dy in self.ways:
                other = self.grid.step(cell, dx, dy)
                if other >= 0 and steps[other] == _UNREACHED:
                    steps[other] = steps[cell] + 1
        return steps

    def _flood(self, board: Board | None, start: i64, longest: i64, steps: vec[i64]) -> vec[i64]:
        """`start` and the empty cells near enough to it, nearest first. It sets their `steps`."""
        reached = append(vec[i64](capacity=16), start)
        steps[start] = 0
        done: i64 = 0
        while done < len(reached) and steps[reached[done]] < longest:
            cell = reached[done]
            for dx, dy in self.ways:
                other = self.grid.step(cell, dx, dy)
                if (
                    other >= 0
                    and steps[other] == _UNREACHED
                    and (board is None or not board.code(other))
                ):
                    steps[other] = steps[cell] + 1
                    reached = append(reached, other)
            done += 1
        return reached


@final
class Index:
    """The list of all moves as numbers: each one's end, and each cell's first move."""

    def __init__(self, board: Board, moves: list[tuple[int, ...]]) -> None:
        self.ends: Final = vec[i64]([ends_of(board, move)[1] for move in moves])
        self.firsts: Final = vec[i64]([0] * (board.size + 1))
        for move in moves:
            self.firsts[ends_of(board, move)[0] + 1] += 1
        for cell in range(board.size):
            self.firsts[cell + 1] += self.firsts[cell]


def _forget(cells: vec[i64], steps: vec[i64]) -> None:
    for cell in cells:
        steps[cell] = _UNREACHED
