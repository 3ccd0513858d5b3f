"""A move of a new shape."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules_engine import Board, Move, Position, Turn

ROW, COLUMN = 0, 1


@dataclass
class Shift(Move):
    """`(axis, line, n)`: shift a row (axis 0) right, or a column (1) down, by `n` cells.

    Tiles that leave by one edge come back by the other.
    """

    free: bool = False
    """Whether a shift that makes no match is allowed."""

    def all_moves(self, board: Board) -> Iterator[tuple[int, ...]]:
        yield from ((ROW, y, n) for y in range(board.height) for n in range(1, board.width))
        yield from ((COLUMN, x, n) for x in range(board.width) for n in range(1, board.height))

    def cells(self, position: Position, move: tuple[int, ...]) -> list[tuple[int, int]]:
        return _line(position.board, move)

    def is_legal(self, position: Position, move: tuple[int, ...]) -> bool:
        if _is_pinned(position.board, move):
            return False
        return self.free or _makes_a_match(position, move)

    def why_illegal(self, position: Position, move: tuple[int, ...]) -> str:
        if _is_pinned(position.board, move):
            return "that line has a fixed tile or a gap"
        return "it makes no match"

    def spelling(self, position: Position, move: tuple[int, ...]) -> tuple[int, ...]:
        """A negative `n` shifts left or up."""
        if len(move) != 3:
            return move
        axis, line, n = move
        return axis, line, n % (position.board.width if axis == ROW else position.board.height)

    def apply(self, turn: Turn, move: tuple[int, ...]) -> None:
        for a, b in _swaps(turn.board, move):
            turn.swap(a, b)


def _line(board: Board, move: tuple[int, ...]) -> list[tuple[int, int]]:
    axis, line, _ = move
    if axis == ROW:
        return [(x, line) for x in range(board.width)]
    return [(line, y) for y in range(board.height)]


def _is_pinned(board: Board, move: tuple[int, ...]) -> bool:
    tiles = [board.tile(x, y) for x, y in _line(board, move)]
    return any(tile is None or tile.fixed for tile in tiles)


def _swaps(board: Board, move: tuple[int, ...]) -> list[tuple[int, int]]:
    """A rotation as swaps of cell ids: reverse the line, then each of its two parts."""
    ids, n = [y * board.width + x for x, y in _line(board, move)], move[2]
    parts = ids, ids[:n], ids[n:]
    return [(part[i], part[-1 - i]) for part in parts for i in range(len(part) // 2)]


def _makes_a_match(position: Position, move: tuple[int, ...]) -> bool:
    swaps = _swaps(position.board, move)
    for a, b in swaps:
        position.exchange(a, b)
    found = any(position.has_match_at(x, y) for x, y in _line(position.board, move))
    for a, b in reversed(swaps):
        position.exchange(a, b)
    return found
