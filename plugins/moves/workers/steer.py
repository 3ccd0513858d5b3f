"""Steering a piece to any place where it can come to rest."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64

from rules_engine import Board, Position

from .forms import Form, Hand
from .piece import PieceMove


@final
class Steering(PieceMove):
    def __init__(self, hand: Hand, entry: i64) -> None:
        super().__init__(hand, 2)
        self.entry: Final = entry

    def anchor(self, form: Form) -> tuple[i64, i64]:
        return form.dx[0], form.dy[0]

    def corner(self, board: Board, form: Form, move: tuple[int, ...]) -> tuple[i64, i64]:
        return move[self.hand.lead] - form.dx[0], move[self.hand.lead + 1] - form.dy[0]

    def obstacle(self, position: Position, form: Form, move: tuple[int, ...]) -> str | None:
        board = position.board
        left, top = self.corner(board, form, move)
        if not form.fits(board, left, top):
            return "it does not fit there"
        if form.fits(board, left, top + 1):
            return "it would not rest there"
        search = self._search(position, self.hand.slot_of(move))
        return None if search.reaches(left, top, self.hand.turn_of(move)) else "the way is blocked"

    def legal_moves(
        self, position: Position, moves: list[tuple[int, ...]]
    ) -> list[tuple[int, ...]]:
        board, hand = position.board, self.hand
        searches = [self._search(position, slot) for slot in range(hand.slots)]
        legal: list[tuple[int, ...]] = []
        for move in moves:
            search, turn = searches[hand.slot_of(move)], hand.turn_of(move)
            if turn < len(search.forms):
                form = search.forms[turn]
                left, top = self.corner(board, form, move)
                rests = form.fits(board, left, top) and not form.fits(board, left, top + 1)
                if rests and search.reaches(left, top, turn):
                    legal.append(move)
        return legal

    def _search(self, position: Position, slot: i64) -> Search:
        forms = self.hand.forms_in(position, slot)[: self.hand.period(position, slot)]
        return Search(position.board, forms, self.entry)


@final
class Search:
    """Where a piece can get to, worked out only as far as it is asked."""

    def __init__(self, board: Board, forms: list[Form], entry: i64) -> None:
        self.board: Final = board
        self.forms: Final = forms
        self._seen: Final = vec[bool]([False] * (board.size * 4))  # by corner and turn
        self._waiting = vec[i64](capacity=64)
        if forms:
            heights = [form.height for form in forms]
            flat = heights.index(min(heights))
            room = board.width - forms[flat].width
            self._try(room // 2 if entry < 0 else min(entry, room), 0, flat)

    def reaches(self, left: i64, top: i64, turn: i64) -> bool:
        wanted = (top * self.board.width + left) * 4 + turn
        while not self._seen[wanted] and len(self._waiting):
            self._waiting, place = pop(self._waiting)
            self._go_on(place, left, turn)
        return self._seen[wanted]

    def _go_on(self, place: i64, to_left: i64, to_turn: i64) -> None:
        """The last step tried is the first followed: turn, line up, then fall."""
        turn, top = place & 3, (place >> 2) // self.board.width
        left = (place >> 2) - top * self.board.width
        towards = i64(1) if left < to_left else i64(-1)
        if turn == to_turn:
            self._try_turning(left, top, turn)
        self._try(left - towards, top, turn)
        if left == to_left:
            self._try(left + towards, top, turn)
        self._try(left, top + 1, turn)
        if left != to_left:
            self._try(left + towards, top, turn)
        if turn != to_turn:
            self._try_turning(left, top, turn)

    def _try_turning(self, left: i64, top: i64, turn: i64) -> None:
        form, count = self.forms[turn], i64(len(self.forms))
        for way in range(i64(-1), 2, 2):
            other = (turn + count + way) % count
            turned = self.forms[other]
            for kick in range(max(turned.width - form.width, i64(0)) + 1):
                if self._try(left - kick, top + form.height - turned.height, other):
                    break

    def _try(self, left: i64, top: i64, turn: i64) -> bool:
        if not self.forms[turn].fits(self.board, left, top):
            return False
        place = (top * self.board.width + left) * 4 + turn
        if not self._seen[place]:
            self._seen[place] = True
            self._waiting = append(self._waiting, place)
        return True
