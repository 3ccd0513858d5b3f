"""Tapping a cell, which takes the matches through it.

Of the cells that would take the same matches, only the first is listed.
"""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Match, Position, Turn

from .common import CellMove, cell_of


@final
class Tapping(CellMove):
    def is_legal(self, position: Position, move: tuple[int, ...]) -> bool:
        cell = cell_of(position.board, move)
        if not position.board.code(cell) or not position.has_match_at(move[0], move[1]):
            return False
        return _first_alike(position, cell) == cell

    def legal_moves(
        self, position: Position, moves: list[tuple[int, ...]]
    ) -> list[tuple[int, ...]]:
        covered = vec[bool]([False] * len(moves))
        firsts = vec[bool]([False] * len(moves))
        for match in position.detect():
            for cell in match.ids:
                if covered[cell] or not position.board.code(cell):  # no plain case, so ask each
                    return [move for move in moves if self.is_legal(position, move)]
                covered[cell] = True
            firsts[match.ids[0]] = True
        return [moves[cell] for cell in range(len(firsts)) if firsts[cell]]

    def spelling(self, position: Position, move: tuple[int, ...]) -> tuple[int, ...]:
        board = position.board
        if len(move) == 2 and 0 <= move[0] < int(board.width) and 0 <= move[1] < int(board.height):
            first = _first_alike(position, cell_of(board, move))
            return (int(first % board.width), int(first // board.width))
        return move

    def why_illegal(self, position: Position, move: tuple[int, ...]) -> str:
        return "there is no group there"

    def cells(self, position: Position, move: tuple[int, ...]) -> list[tuple[int, int]]:
        matches = position.detect_at(cell_of(position.board, move))
        return list(dict.fromkeys([cell for match in matches for cell in match.cells]))

    def apply(self, turn: Turn, move: tuple[int, ...]) -> None:
        for match in turn.position.detect_at(cell_of(turn.board, move)):
            turn.supply(match)


def _first_alike(position: Position, cell: i64) -> i64:
    matches = position.detect_at(cell)
    if matches:
        for other in matches[0].ids:
            if other == cell:
                break
            shares_all = position.board.code(other) and _all_cover(matches, other)
            if shares_all and len(position.detect_at(other)) == len(matches):
                return other
    return cell


def _all_cover(matches: list[Match], cell: i64) -> bool:
    return all(cell in match.ids for match in matches)
