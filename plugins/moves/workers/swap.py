"""Swapping neighbours."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from rules_engine import Board, Move, Position, Turn

from ...workers.exchange import exchange
from .combination import Combination
from .common import ends_of


@final
class Index:
    """Where swaps stand in a list of moves: by their numbers, and by their cells."""

    def __init__(
        self, board: Board, ways: Sequence[tuple[int, int]], moves: list[tuple[int, ...]]
    ) -> None:
        ends = [ends_of(board, move) for move in moves]
        places = {pair: place for place, pair in enumerate(ends)}
        swaps = [(c, board.grid.step(c, dx, dy)) for c in range(board.size) for dx, dy in ways]
        touching: list[list[int]] = [[] for _ in range(board.size)]
        for (start, end), place in places.items():
            touching[start].append(place)
            touching[end].append(place)
        self.moves: Final = moves
        self.starts: Final = vec[i64]([start for start, _ in ends])
        self.ends: Final = vec[i64]([end for _, end in ends])
        self.places: Final = vec[i64]([places.get(swap, -1) for swap in swaps])
        self.touching: Final = vec[vec[i64]]([vec[i64](each) for each in touching])


def _with(ordered: vec[i64], number: i64) -> vec[i64]:
    """It is quickest when numbers come in order."""
    place: i64 = len(ordered)
    while place and ordered[place - 1] > number:
        place -= 1
    if place and ordered[place - 1] == number:
        return ordered
    ordered = append(ordered, number)
    for later in range(place, len(ordered)):
        ordered[later], number = number, ordered[later]
    return ordered


@final
class Swapping(Move):
    def __init__(
        self,
        steps: list[tuple[int, int]],
        free: bool,
        movable: list[bool],
        pairs: list[Combination],
    ) -> None:
        self.steps: Final[Sequence[tuple[int, int]]] = tuple(steps)
        self.free: Final = free
        self.movable: Final = vec[bool](movable)
        self.pairs: Final = pairs
        special = [any(pair.names(code) for pair in pairs) for code in range(len(movable))]
        self.special: Final = vec[bool](special)
        self._index: Index | None = None  # of the latest list of moves to be asked about

    def all_moves(self, board: Board) -> Iterator[tuple[int, ...]]:
        """Direction matters only between two specials, so only their games list both ways."""
        steps = [*self.steps, *[(-dx, -dy) for dx, dy in self.steps if self.pairs]]
        for cell in range(board.size):
            for dx, dy in steps:
                other = board.grid.step(cell, dx, dy)
                if other >= 0:
                    yield (*board.grid.xy(cell), *board.grid.xy(other))

    def is_legal(self, position: Position, move: tuple[int, ...]) -> bool:
        board = position.board
        x1: i64 = move[0]
        y1: i64 = move[1]
        x2: i64 = move[2]
        y2: i64 = move[3]
        start, end = y1 * board.width + x1, y2 * board.width + x2
        moved, other = board.code(start), board.code(end)
        if not (self.movable[moved] and self.movable[other] and moved | other):
            return False
        if end < start and not (self.special[moved] and self.special[other]):
            return False
        if (self.special[moved] or self.special[other]) and self._pair(moved, other) is not None:
            return True
        if self.free or moved == other:
            return self.free
        return position.swap_would_match(start, end)

    def legal_moves(
        self, position: Position, moves: list[tuple[int, ...]]
    ) -> list[tuple[int, ...]]:
        board, index = position.board, self._index
        matching = None if self.free else position.matching_swaps(self.steps)
        if matching is None:
            return [move for move in moves if self.is_legal(position, move)]
        if index is None or index.moves is not moves:
            index = self._index = Index(board, self.steps, moves)
        legal = vec[i64](capacity=32)
        for swap in matching:
            place = index.places[swap]
            if place >= 0:
                moved, other = board.code(index.starts[place]), board.code(index.ends[place])
                if self.movable[moved] and self.movable[other] and moved != other:
                    legal = _with(legal, place)
        cell = board.find(self.special) if self.pairs else board.size
        while cell < board.size:
            for place in index.touching[cell]:
                if self.is_legal(position, moves[place]):
                    legal = _with(legal, place)
            cell = board.find(self.special, cell + 1)
        return [moves[place] for place in legal]

    def spelling(self, position: Position, move: tuple[int, ...]) -> tuple[int, ...]:
        if len(move) == 4 and (move[3], move[2]) < (move[1], move[0]):
            return (move[2], move[3], move[0], move[1])
        return move

    def why_illegal(self, position: Position, move: tuple[int, ...]) -> str:
        start, end = ends_of(position.board, move)
        moved, other = position.board.code(start), position.board.code(end)
        if self.movable[moved] and self.movable[other] and moved | other:
            return "it makes no match"
        return "an empty cell, a hole or a fixed tile cannot be swapped"

    def cells(self, position: Position, move: tuple[int, ...]) -> list[tuple[int, int]]:
        return [(move[0], move[1]), (move[2], move[3])]

    def apply(self, turn: Turn, move: tuple[int, ...]) -> None:
        start, end = ends_of(turn.board, move)
        moved, other = turn.board.code(start), turn.board.code(end)
        exchange(turn, start, end)
        pair = self._pair(moved, other)
        if pair is not None:
            first, second = (end, start) if pair.fits(moved, other) else (start, end)
            centre = end if self.special[moved] and self.special[other] else first
            pair.set_off(turn, first, second, centre)

    def _pair(self, a: i64, b: i64) -> Combination | None:
        for pair in self.pairs:
            if pair.fits(a, b) or pair.fits(b, a):
                return pair
        return None
