"""Adding one tile anywhere."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Position, Random, Turn

from .common import CellMove, cell_of
from .supply import Supply


@final
class Placing(CellMove):
    def __init__(self, supply: Supply) -> None:
        self.supply: Final = supply

    def deal_piece(self, random: Random, number: i64) -> list[int]:
        return self.supply.deal(random)

    def is_legal(self, position: Position, move: tuple[int, ...]) -> bool:
        return not position.board.code(cell_of(position.board, move))

    def legal_moves(
        self, position: Position, moves: list[tuple[int, ...]]
    ) -> list[tuple[int, ...]]:
        board = position.board
        empty = vec[i64]([0] * board.size)
        count: i64 = 0
        for cell in range(board.size):  # counting beats appending, which would guess at each cell
            empty[count] = cell
            count += i64(not board.code(cell))
        empty = empty[:count]
        return [moves[cell] for cell in empty]

    def why_illegal(self, position: Position, move: tuple[int, ...]) -> str:
        return "that cell is taken"

    def apply(self, turn: Turn, move: tuple[int, ...]) -> None:
        turn.put(cell_of(turn.board, move), self.supply.tile(turn.position))
