"""Dropping an upright stack whose tiles cycle."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Bag, Board, Cause, Position, Random, Shape, Turn

from ...workers.well import Well
from .common import OfOneShape, coordinates
from .trials import would_match


@final
class StackDropping(OfOneShape):
    """A stack cannot climb, so its places are found with no search."""

    def __init__(
        self, well: Well, bag: Bag, shape: Shape, magic: i64, magic_every: i64, colours: list[int]
    ) -> None:
        super().__init__(shape)
        self.only_stacks: Final = not magic
        self.well: Final = well
        self.bag: Final = bag
        self.size: Final = len(shape.turns)
        self.entry: Final[i64] = shape.entry[0]
        self.magic: Final = magic
        self.magic_every: Final = magic_every
        self.colours: Final = colours

    def deal_piece(self, random: Random, number: i64) -> list[int]:
        if self.magic and (number + 1) % self.magic_every == 0:
            return [self.magic] * self.size
        return [self.bag.draw(random) for _ in range(self.size)]

    def all_moves(self, board: Board) -> Iterator[tuple[int, ...]]:
        for x in range(int(board.width)):
            for shifts in range(self.size):
                yield x, shifts

    def is_legal(self, position: Position, move: tuple[int, ...]) -> bool:
        x: i64 = move[0]
        for column in range(min(self.entry, x), max(self.entry, x) + 1):
            if self.well.room(position.board, column, self.size) < self.size:
                return False
        return True

    def matching_moves(
        self, position: Position, moves: list[tuple[int, ...]]
    ) -> list[tuple[int, ...]]:
        board = position.board
        return [m for m in moves if would_match(position, vec[i64](self._landings(board, m)))]

    def why_illegal(self, position: Position, move: tuple[int, ...]) -> str:
        return "that column is full, or a full one is in the way"

    def cells(self, position: Position, move: tuple[int, ...]) -> list[tuple[int, int]]:
        return coordinates(position.board, self._landings(position.board, move))

    def apply(self, turn: Turn, move: tuple[int, ...]) -> None:
        cells = self._landings(turn.board, move)
        for cell, code in zip(cells, turn.position.piece, strict=True):
            turn.spawn(cell, code)
        magic = [cell for cell in cells if turn.board.code(cell) == self.magic]
        if magic:
            self._clear_colour_under(turn, max(magic))
            for cell in magic:
                turn.put(cell, 0)

    def _landings(self, board: Board, move: tuple[int, ...]) -> list[int]:
        """Where each tile of the piece comes to rest."""
        heights = [self.size - 1 - (i + move[1]) % self.size for i in range(self.size)]
        return [self.well.landing(board, move[0], height) for height in heights]

    def _clear_colour_under(self, turn: Turn, cell: i64) -> None:
        board = turn.board
        under = cell + board.width
        while under < board.size and self.well.holes[board.code(under)]:
            under += board.width
        colour = self.colours[board.code(under)] if under < board.size else 0
        for other in range(board.size if colour else 0):
            if self.colours[board.code(other)] == colour:
                turn.hit(other, Cause.MOVE)
