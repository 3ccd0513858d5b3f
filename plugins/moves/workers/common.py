"""What several moves share."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from mypy_extensions import i64

from rules_engine import Board, Move, Position, Shape


class CellMove(Move):
    """A move that names one cell."""

    def all_moves(self, board: Board) -> Iterator[tuple[int, ...]]:
        for y in range(int(board.height)):
            for x in range(int(board.width)):
                yield x, y

    def cells(self, position: Position, move: tuple[int, ...]) -> list[tuple[int, int]]:
        return [(move[0], move[1])]


class OfOneShape(Move):
    """A move whose pieces differ only in their tiles."""

    def __init__(self, shape: Shape) -> None:
        self.shape: Final = shape

    def shape_of(self, piece: tuple[int, ...]) -> Shape:
        return self.shape


def cell_of(board: Board, move: tuple[int, ...]) -> i64:
    return i64(move[1]) * board.width + i64(move[0])


def ends_of(board: Board, move: tuple[int, ...]) -> tuple[i64, i64]:
    """The two cells of `(x1, y1, x2, y2)`."""
    return cell_of(board, move), i64(move[3]) * board.width + i64(move[2])


def coordinates(board: Board, cells: list[int]) -> list[tuple[int, int]]:
    return [board.grid.xy(cell) for cell in cells if cell >= 0]
