"""Tapping a cell, which takes the matches through it.

Of the cells that would take the same matches, only the first is listed, unless the game
remembers which was tapped.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Cause, Match, Position, Turn

from .combination import Combination
from .common import CellMove, cell_of


@final
class Tapping(CellMove):
    def __init__(
        self, remembers: bool, specials: list[bool], pairs: list[Combination],
        directions: list[tuple[int, int]],
    ) -> None:  # fmt: skip
        self.remembers: Final = remembers
        self.specials: Final = vec[bool](specials)
        self.has_specials: Final = any(specials)
        self.pairs: Final = pairs
        self.directions: Final = directions

    def is_legal(self, position: Position, move: tuple[int, ...]) -> bool:
        cell = cell_of(position.board, move)
        code = position.board.code(cell)
        if self.specials[code]:
            return True
        if not code or not position.has_match_at(move[0], move[1]):
            return False
        return self.remembers or self._first_alike(position, cell) == cell

    def legal_moves(
        self, position: Position, moves: list[tuple[int, ...]]
    ) -> list[tuple[int, ...]]:
        board = position.board
        covered = vec[bool]([False] * len(moves))
        listed = vec[bool]([False] * len(moves))
        for match in position.detect():
            for cell in match.ids:
                if covered[cell] or not board.code(cell) or self.specials[board.code(cell)]:
                    return [move for move in moves if self.is_legal(position, move)]
                covered[cell] = True
                listed[cell] = self.remembers
            listed[match.ids[0]] = True
        for cell in range(len(listed) if self.has_specials else 0):
            listed[cell] = listed[cell] or self.specials[board.code(cell)]
        return [moves[cell] for cell in range(len(listed)) if listed[cell]]

    def spelling(self, position: Position, move: tuple[int, ...]) -> tuple[int, ...]:
        board = position.board
        if len(move) == 2 and 0 <= move[0] < int(board.width) and 0 <= move[1] < int(board.height):
            first = self._first_alike(position, cell_of(board, move))
            return (int(first % board.width), int(first // board.width))
        return move

    def why_illegal(self, position: Position, move: tuple[int, ...]) -> str:
        return "there is no group there"

    def cells(self, position: Position, move: tuple[int, ...]) -> list[tuple[int, int]]:
        tapped, cell = (move[0], move[1]), cell_of(position.board, move)
        if self.specials[position.board.code(cell)]:
            return [tapped]
        cells = dict.fromkeys([each for match in position.detect_at(cell) for each in match.cells])
        return [*[each for each in cells if each != tapped], tapped] if self.remembers else [*cells]

    def apply(self, turn: Turn, move: tuple[int, ...]) -> None:
        cell = turn.origin = cell_of(turn.board, move)
        if self.specials[turn.board.code(cell)]:
            turn.supply(None)
            self._fire(turn, cell)
        else:
            for match in turn.position.detect_at(cell):
                turn.supply(match)

    def _fire(self, turn: Turn, cell: i64) -> None:
        board = turn.board
        for pair in self.pairs:
            for dx, dy in self.directions:
                other = board.grid.step(cell, dx, dy)
                if other >= 0 and self.specials[board.code(other)]:
                    for first, second in ((cell, other), (other, cell)):
                        if pair.fits(board.code(first), board.code(second)):
                            pair.set_off(turn, first, second, cell)
                            return
        turn.hit(cell, Cause.MOVE)

    def _first_alike(self, position: Position, cell: i64) -> i64:
        matches = position.detect_at(cell)
        for other in matches[0].ids if matches else vec[i64]():
            if other == cell:
                break
            code = position.board.code(other)
            shares_all = code and not self.specials[code] and _all_cover(matches, other)
            if shares_all and len(position.detect_at(other)) == len(matches):
                return other
        return cell


def _all_cover(matches: list[Match], cell: i64) -> bool:
    return all(cell in match.ids for match in matches)
