"""Adding one tile: anywhere, or from above."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Bag, Board, Move, Position, Random, Turn

from ...workers.well import Well
from .common import CellMove, cell_of, coordinates


@final
class Supply:
    """Where the tile comes from: the player's own mark, or else a piece from the bag."""

    def __init__(self, marks: list[int], bag: Bag | None) -> None:
        self.marks: Final = vec[i64](marks)
        self.bag: Final = bag

    def deal(self, random: Random) -> list[int]:
        return [] if self.bag is None else [self.bag.draw(random)]

    def tile(self, position: Position) -> i64:
        return self.marks[position.player] if self.bag is None else i64(position.piece[0])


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
        legal = list(moves)  # closing up a copy beats appending, which would guess at each cell
        count: i64 = 0
        for cell in range(board.size):
            legal[count] = moves[cell]
            count += i64(not board.code(cell))
        del legal[count:]
        return legal

    def why_illegal(self, position: Position, move: tuple[int, ...]) -> str:
        return "that cell is taken"

    def apply(self, turn: Turn, move: tuple[int, ...]) -> None:
        turn.put(cell_of(turn.board, move), self.supply.tile(turn.position))


@final
class Dropping(Move):
    def __init__(self, well: Well, supply: Supply) -> None:
        self.well: Final = well
        self.supply: Final = supply

    def deal_piece(self, random: Random, number: i64) -> list[int]:
        return self.supply.deal(random)

    def all_moves(self, board: Board) -> list[tuple[int, ...]]:
        return [(x,) for x in range(int(board.width))]

    def is_legal(self, position: Position, move: tuple[int, ...]) -> bool:
        x: i64 = move[0]
        return not position.board.code(x) or self.well.room(position.board, x, 1) > 0

    def why_illegal(self, position: Position, move: tuple[int, ...]) -> str:
        return "that column is full"

    def cells(self, position: Position, move: tuple[int, ...]) -> list[tuple[int, int]]:
        return coordinates(position.board, [self.well.landing(position.board, move[0], 0)])

    def apply(self, turn: Turn, move: tuple[int, ...]) -> None:
        turn.spawn(self.well.landing(turn.board, move[0], 0), self.supply.tile(turn.position))
