"""Steering a piece to any place where it can come to rest."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final, final

from mypy_extensions import i64

from rules_engine import Board, Move, Position, Shape, Steering, Turn

from .forms import Form, Hand
from .piece import PieceMove

HOLD: Final = (0,)


@final
class PieceSteering(PieceMove):
    """A move names cells, which a piece that looks the same after a turn can fill in two ways."""

    def __init__(self, hand: Hand, tells_spins: bool) -> None:
        super().__init__(hand, 2)
        self.tells_spins: Final = tells_spins
        self._latest: Steering | None = None  # a move asks about one board several times

    def steering(self, board: Board, code: int) -> Steering:
        shape, latest = self.hand.shapes[code], self._latest
        if latest is None or latest.shape is not shape or not latest.is_on(board):
            latest = self._latest = Steering(shape, board)
        return latest

    def anchor(self, form: Form) -> tuple[i64, i64]:
        return form.dx[0], form.dy[0]

    def corner(self, board: Board, form: Form, move: tuple[int, ...]) -> tuple[i64, i64]:
        x: i64 = move[self.hand.lead]
        y: i64 = move[self.hand.lead + 1]
        return x - form.dx[0], y - form.dy[0]

    def is_legal(self, position: Position, move: tuple[int, ...]) -> bool:
        """As `obstacle`, with the cheapest tests first."""
        hand, board = self.hand, position.board
        x: i64 = move[hand.lead]
        y: i64 = move[hand.lead + 1]
        if board.code(y * board.width + x):
            return False
        slot, turn = hand.slot_of(move), hand.turn_of(move)
        forms = hand.forms_in(position, slot)
        if turn >= len(forms):
            return False
        form = forms[turn]
        left, top = x - form.dx[0], y - form.dy[0]
        if not form.rests(board, left, top) or (turn > 0 and turn >= hand.period(position, slot)):
            return False
        is_easy = form.goes_straight(board, left, top) or form.slides_in(board, left, top)
        return is_easy or Reach(self, position, slot).has(left, top, turn)

    def likely_move(self, position: Position) -> tuple[int, ...] | None:
        """Straight down, which is proved legal with no search."""
        forms = self.hand.forms_in(position, 0)
        if not forms:
            return None
        turn = self.shape_of(position.piece).entry[2] % self.hand.period(position, 0)
        left, top = forms[turn].dropped(position.board)
        dx, dy = self.anchor(forms[turn])
        return self.hand.spelt(0, (int(left + dx), int(top + dy)), int(turn))

    def obstacle(self, position: Position, form: Form, move: tuple[int, ...]) -> str | None:
        left, top = self.corner(position.board, form, move)
        if not form.fits(position.board, left, top):
            return "it does not fit there"
        if form.fits(position.board, left, top + 1):
            return "it would not rest there"
        reach = Reach(self, position, self.hand.slot_of(move))
        return None if reach.has(left, top, self.hand.turn_of(move)) else "the way is blocked"

    def legal_moves(
        self, position: Position, moves: list[tuple[int, ...]]
    ) -> list[tuple[int, ...]]:
        board, hand = position.board, self.hand
        reaches = [Reach(self, position, slot) for slot in range(hand.slots)]
        legal: list[tuple[int, ...]] = []
        for move in moves:
            reach, turn = reaches[hand.slot_of(move)], hand.turn_of(move)
            if turn < reach.period:
                form = reach.forms[turn]
                left, top = self.corner(board, form, move)
                if form.rests(board, left, top) and reach.has(left, top, turn):
                    legal.append(move)
        return legal

    def apply(self, turn: Turn, move: tuple[int, ...]) -> None:
        if self.tells_spins:
            reach = Reach(self, turn.position, self.hand.slot_of(move))
            left, top = self.corner(turn.board, reach.forms[self.hand.turn_of(move)], move)
            turn.spin = reach.spin(left, top, self.hand.turn_of(move))
        super().apply(turn, move)


@final
class Reach:
    """Where the piece in a slot can get to, by the top left of its box."""

    def __init__(self, move: PieceSteering, position: Position, slot: i64) -> None:
        hand = move.hand
        self.forms: Final = hand.forms_in(position, slot)
        self.period: Final = hand.period(position, slot)
        code = position.piece[slot * hand.size] if self.forms else 0
        self._steering: Final = move.steering(position.board, code) if code else None

    def has(self, left: i64, top: i64, turn: i64) -> bool:
        while self._steering is not None and turn < len(self.forms):
            form = self.forms[turn]
            if self._steering.reaches(left - form.left, top - form.top, turn):
                return True
            turn += self.period
        return False

    def spin(self, left: i64, top: i64, turn: i64) -> i64:
        kick: i64 = 0
        while self._steering is not None and turn < len(self.forms):
            form = self.forms[turn]
            kick = max(kick, self._steering.spin(left - form.left, top - form.top, turn))
            turn += self.period
        return kick


@final
class Holding(Move):
    """Steering, or once in a turn putting the piece on hold."""

    def __init__(self, move: PieceSteering) -> None:
        self.move: Final = move
        self.buttons: Final = {"hold": HOLD}

    def shape_of(self, piece: tuple[int, ...]) -> Shape:
        return self.move.shape_of(piece)

    def all_moves(self, board: Board) -> Iterator[tuple[int, ...]]:
        yield from self.move.all_moves(board)
        yield HOLD

    def is_legal(self, position: Position, move: tuple[int, ...]) -> bool:
        if len(move) > 1:
            return self.move.is_legal(position, move)
        if position.is_mid_turn() or not position.piece:
            return False
        steering = self.move.steering(position.board, position.piece[0])
        x, y, turn = steering.shape.entry
        return steering.fits(x, y, turn)

    def legal_moves(
        self, position: Position, moves: list[tuple[int, ...]]
    ) -> list[tuple[int, ...]]:
        legal = self.move.legal_moves(position, moves[:-1])
        return [*legal, moves[-1]] if self.is_legal(position, HOLD) else legal

    def likely_move(self, position: Position) -> tuple[int, ...] | None:
        return self.move.likely_move(position)

    def why_illegal(self, position: Position, move: tuple[int, ...]) -> str:
        if len(move) > 1:
            return self.move.why_illegal(position, move)
        return "a piece must be played before another is held"

    def spelling(self, position: Position, move: tuple[int, ...]) -> tuple[int, ...]:
        return self.move.spelling(position, move)

    def cells(self, position: Position, move: tuple[int, ...]) -> list[tuple[int, int]]:
        return self.move.cells(position, move) if len(move) > 1 else []

    def apply(self, turn: Turn, move: tuple[int, ...]) -> None:
        if len(move) > 1:
            self.move.apply(turn, move)
        else:
            turn.position.hold_piece()
            turn.hold()
