"""Dropping a pair, which must be able to travel to its columns."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Bag, Board, Position, Random, Shape, Turn

from ...workers.well import Well
from .common import OfOneShape, coordinates
from .trials import Trial, would_match

ABOVE: Final = 0
RIGHT: Final = 1
BELOW: Final = 2
LEFT: Final = 3


def _second_column(x: i64, turned: i64) -> i64:
    return x + 1 if turned == RIGHT else x - 1 if turned == LEFT else x


@final
class PairDropping(OfOneShape):
    """What steering reaches follows from the columns' heights, far sooner than by a search."""

    def __init__(
        self, well: Well, bag: Bag, shape: Shape, travels: bool, may_overflow: bool
    ) -> None:
        super().__init__(shape)
        self.only_stacks: Final = True
        self.well: Final = well
        self.bag: Final = bag
        self.entry: Final[i64] = shape.entry[0]
        self.travels: Final = travels
        self.may_overflow: Final = may_overflow

    def deal_piece(self, random: Random, number: i64) -> tuple[int, ...]:
        return self.bag.draw(random), self.bag.draw(random)

    def all_moves(self, board: Board) -> Iterator[tuple[int, ...]]:
        for x in range(int(board.width)):
            for turned in range(4):
                if 0 <= _second_column(x, turned) < board.width:
                    yield x, turned

    def is_legal(self, position: Position, move: tuple[int, ...]) -> bool:
        return self._obstacle(position.board, move[0], move[1]) is None

    def legal_moves(
        self, position: Position, moves: list[tuple[int, ...]]
    ) -> list[tuple[int, ...]]:
        """Only the moves that go beyond the low columns round the entry need a look."""
        board = position.board
        left, right = self._first_tall(board, -1), self._first_tall(board, 1)
        if left < 0 and right == board.width:
            return moves.copy()
        legal = []
        for move in moves:
            x: i64 = move[0]
            turned: i64 = move[1]
            is_within = left < x < right and left < _second_column(x, turned) < right
            if is_within or self._obstacle(board, x, turned) is None:
                legal.append(move)
        return legal

    def matching_moves(
        self, position: Position, moves: list[tuple[int, ...]]
    ) -> list[tuple[int, ...]]:
        """Tiles of two colours do not help each other, so each is tried in a cell just once."""
        board, found = position.board, []
        first: i64 = position.piece[0]
        second: i64 = position.piece[1]
        lowest = vec[i64]([self.well.landing(board, x, 0) for x in range(board.width)])
        for_first, for_second = Trial(position, first), Trial(position, second)
        for move in moves:
            x: i64 = move[0]
            turned: i64 = move[1]
            a, b = self._piled(board, lowest[x], lowest[_second_column(x, turned)], turned)
            if first == second and min(a, b) >= 0:
                matches = would_match(position, vec[i64]([a, b]))
            else:
                matches = for_first.matches_at(a) or for_second.matches_at(b)
            if matches:
                found.append(move)
        return found

    def why_illegal(self, position: Position, move: tuple[int, ...]) -> str:
        return self._obstacle(position.board, move[0], move[1]) or ""

    def cells(self, position: Position, move: tuple[int, ...]) -> list[tuple[int, int]]:
        return coordinates(position.board, list(self._landings(position.board, move[0], move[1])))

    def apply(self, turn: Turn, move: tuple[int, ...]) -> None:
        pivot, second = self._landings(turn.board, move[0], move[1])
        if pivot >= 0:
            turn.spawn(pivot, turn.position.piece[0])
        if second >= 0:
            turn.spawn(second, turn.position.piece[1])

    def _landings(self, board: Board, x: i64, turned: i64) -> tuple[i64, i64]:
        lowest, other = self.well.landing(board, x, 0), _second_column(x, turned)
        beside = lowest if other == x else self.well.landing(board, other, 0)
        return self._piled(board, lowest, beside, turned)

    def _piled(self, board: Board, lowest: i64, beside: i64, turned: i64) -> tuple[i64, i64]:
        """The two landings, from the lowest free cell of each tile's column."""
        if turned in (RIGHT, LEFT):
            return lowest, beside
        upper = self.well.over(board, lowest, 1)
        return (lowest, upper) if turned == ABOVE else (upper, lowest)

    def _obstacle(self, board: Board, x: i64, turned: i64) -> str | None:
        second = _second_column(x, turned)
        left, right = min(self.entry, min(x, second)), max(self.entry, max(x, second))
        if self._is_open(board, left, right):
            return None
        if self.travels:
            for column in range(left, right + 1):
                headroom = self._headroom(board, column)
                if headroom < 0 or (headroom == 0 and not self._can_climb(board)):
                    return "a tall column is in the way"
            if turned == BELOW and self._headroom(board, x) == 0:
                return "there is no room to turn it over in that column"
        under, over = self._landings(board, x, turned)
        if (under < 0 and over < 0) or (not self.may_overflow and (under < 0 or over < 0)):
            return "there is no room for it"
        return None

    def _is_open(self, board: Board, left: i64, right: i64) -> bool:
        """The usual case: these columns are empty down to their second visible row."""
        codes, end = i64(0), (board.hidden_rows + 2) * board.width
        if end > board.size:
            return False
        for column in range(left, right + 1):
            cell = column
            while cell < end:
                codes |= board.code(cell)
                cell += board.width
        return not codes

    def _first_tall(self, board: Board, direction: i64) -> i64:
        """From the entry on; beyond the board if all are open."""
        x = self.entry
        while 0 <= x < board.width and self._is_open(board, x, x):
            x += direction
        return x

    def _headroom(self, board: Board, x: i64) -> i64:
        """Free visible cells in a column, counted up to 2; negative if it is higher still."""
        return self.well.room(board, x, board.hidden_rows + 2) - board.hidden_rows

    def _can_climb(self, board: Board) -> bool:
        """A pair gets on top of a full column from a step one lower, or from between two walls."""
        entry = self.entry
        walled = self._is_wall(board, entry - 1) and self._is_wall(board, entry + 1)
        return walled or self._finds_step(board, -1) or self._finds_step(board, 1)

    def _is_wall(self, board: Board, x: i64) -> bool:
        return 0 <= x < board.width and self._headroom(board, x) <= 0

    def _finds_step(self, board: Board, direction: i64) -> bool:
        x = self.entry
        while 0 <= x < board.width and self._headroom(board, x) > 1:
            x += direction
        return 0 <= x < board.width and self._headroom(board, x) == 1
