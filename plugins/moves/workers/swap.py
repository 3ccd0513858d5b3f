"""Swapping neighbours, and what specials do when they are swapped."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Board, Cause, Move, Position, Turn

from ...effects.workers.area import Area


@final
class Combination:
    def __init__(
        self, first: list[bool], second: list[bool] | None, area: Area | None, becomes: i64,
        spreads: bool,
    ) -> None:  # fmt: skip
        self.first: Final = first
        self.second: Final = second
        self.area: Final = area
        self.becomes: Final = becomes
        self.spreads: Final = spreads

    def fits(self, first: i64, second: i64) -> bool:
        return self.first[first] and (self.second is None or self.second[second])

    def names(self, code: i64) -> bool:
        return self.first[code] or (self.second is not None and self.second[code])

    def set_off(self, turn: Turn, first: i64, second: i64, centre: i64) -> None:
        board, area = turn.board, self.area
        if area is None:
            for cell in (first, second):
                if self.names(board.code(cell)):
                    turn.hit(cell, Cause.MOVE)
        else:
            partner = board.code(second)
            colour = area.colours[partner] or area.colours[board.code(first)]
            turn.hit(first, Cause.SPENT)
            if self.spreads:
                for other in area.cells_of(board, colour):
                    if (
                        board.code(other) == area.colours[board.code(other)]
                    ):  # not a special already
                        turn.put(other, partner)
            turn.hit(
                second, Cause.BLAST if self.spreads or not self.names(partner) else Cause.SPENT
            )
            area.strike(turn, centre, colour)
        if self.becomes:
            turn.hit(centre, Cause.SPENT)
            turn.create(centre, self.becomes)


@final
class Swapping(Move):
    def __init__(
        self,
        steps: list[tuple[int, int]],
        free: bool,
        movable: list[bool],
        pairs: list[Combination],
    ) -> None:
        self.steps: Final = steps
        self.free: Final = free
        self.movable: Final = vec[bool](movable)
        self.pairs: Final = pairs
        special = [any(pair.names(code) for pair in pairs) for code in range(len(movable))]
        self.special: Final = vec[bool](special)

    def all_moves(self, board: Board) -> Iterator[tuple[int, ...]]:
        """Direction matters only between two specials, so only their games list both ways."""
        steps = self.steps + [(-dx, -dy) for dx, dy in self.steps if self.pairs]
        for y in range(int(board.height)):
            for x in range(int(board.width)):
                for dx, dy in steps:
                    if board.contains(x + dx, y + dy):
                        yield x, y, x + dx, y + dy

    def is_legal(self, position: Position, move: tuple[int, ...]) -> bool:
        board = position.board
        x1: i64 = move[0]
        y1: i64 = move[1]
        x2: i64 = move[2]
        y2: i64 = move[3]
        start, end = y1 * board.width + x1, y2 * board.width + x2
        moved, other = board.code(start), board.code(end)
        if not (self.movable[moved] and self.movable[other]):
            return False
        if end < start and not (self.special[moved] and self.special[other]):
            return False
        if (self.special[moved] or self.special[other]) and self._pair(moved, other) is not None:
            return True
        if self.free or moved == other:
            return self.free
        position.exchange(start, end)
        try:
            return position.has_match_at(x2, y2) or position.has_match_at(x1, y1)
        finally:
            position.exchange(start, end)

    def spelling(self, position: Position, move: tuple[int, ...]) -> tuple[int, ...]:
        if len(move) == 4 and (move[3], move[2]) < (move[1], move[0]):
            return (move[2], move[3], move[0], move[1])
        return move

    def why_illegal(self, position: Position, move: tuple[int, ...]) -> str:
        start, end = _ends(position.board, move)
        if self.movable[position.board.code(start)] and self.movable[position.board.code(end)]:
            return "it makes no match"
        return "an empty cell, a hole or a fixed tile cannot be swapped"

    def cells(self, position: Position, move: tuple[int, ...]) -> list[tuple[int, int]]:
        return [(move[0], move[1]), (move[2], move[3])]

    def apply(self, turn: Turn, move: tuple[int, ...]) -> None:
        start, end = _ends(turn.board, move)
        moved, other = turn.board.code(start), turn.board.code(end)
        turn.swap(start, end)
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


def _ends(board: Board, move: tuple[int, ...]) -> tuple[i64, i64]:
    return move[1] * board.width + move[0], move[3] * board.width + move[2]
