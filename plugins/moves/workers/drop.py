"""Adding one tile from above."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rules_engine import Board, Position, Random, Shape, Turn

from ...workers.well import Well
from .common import OfOneShape, coordinates
from .supply import Supply


@final
class Dropping(OfOneShape):
    def __init__(self, well: Well, supply: Supply, shape: Shape) -> None:
        super().__init__(shape)
        self.well: Final = well
        self.supply: Final = supply

    def deal_piece(self, random: Random, number: i64) -> list[int]:
        return self.supply.deal(random)

    def all_moves(self, board: Board) -> list[tuple[int, ...]]:
        return [(x,) for x in range(int(board.width))]

    def is_legal(self, position: Position, move: tuple[int, ...]) -> bool:
        x: i64 = move[0]
        return not position.board.code(x) or self.well.room(position.board, x, 1) > 0

    def legal_moves(
        self, position: Position, moves: list[tuple[int, ...]]
    ) -> list[tuple[int, ...]]:
        board, legal = position.board, moves.copy()
        for x in range(board.width):
            if board.code(x) and not self.well.room(board, x, 1):
                del legal[x - board.width]
        return legal

    def why_illegal(self, position: Position, move: tuple[int, ...]) -> str:
        return "that column is full"

    def cells(self, position: Position, move: tuple[int, ...]) -> list[tuple[int, int]]:
        return coordinates(position.board, [self.well.landing(position.board, move[0], 0)])

    def apply(self, turn: Turn, move: tuple[int, ...]) -> None:
        turn.spawn(self.well.landing(turn.board, move[0], 0), self.supply.tile(turn.position))
