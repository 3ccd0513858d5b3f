"""Placing a shaped piece anywhere, or dropping it straight."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rules_engine import Board, Move, Position, Turn

from .forms import Form, Hand


class PieceMove(Move):
    """A subclass says where the top left of a piece's box goes, and whether it may."""

    def __init__(self, hand: Hand, numbers: int) -> None:
        self.hand: Final = hand
        self.length: Final = hand.lead + numbers + hand.rotations  # of a move's tuple

    def corner(self, board: Board, form: Form, move: tuple[int, ...]) -> tuple[i64, i64]:
        raise NotImplementedError

    def obstacle(self, position: Position, form: Form, move: tuple[int, ...]) -> str | None:
        raise NotImplementedError

    def place(self, form: Form, left: i64, top: i64) -> tuple[int, ...]:
        """The numbers of a move that stand for a corner."""
        return int(left), int(top)

    def all_moves(self, board: Board) -> list[tuple[int, ...]]:
        boxes = {
            (turn, f.width, f.height, f.dx[0], f.dy[0]): f for turn, f in self.hand.every_form()
        }
        places = {
            (self.place(form, left, top)[::-1], box[0])
            for box, form in boxes.items()
            for top in self.tops(board, form)
            for left in range(int(board.width - form.width) + 1)
        }
        ordered, slots = sorted(places), range(int(self.hand.slots))
        return [self.hand.spelt(slot, at[::-1], turn) for slot in slots for at, turn in ordered]

    def tops(self, board: Board, form: Form) -> range:
        return range(int(board.height - form.height) + 1)

    def is_legal(self, position: Position, move: tuple[int, ...]) -> bool:
        form = self.hand.form(position, move)
        return form is not None and self.obstacle(position, form, move) is None

    def why_illegal(self, position: Position, move: tuple[int, ...]) -> str:
        form = self.hand.form(position, move)
        return "that slot is empty" if form is None else self.obstacle(position, form, move) or ""

    def spelling(self, position: Position, move: tuple[int, ...]) -> tuple[int, ...]:
        hand = self.hand
        if len(move) != self.length or not hand.rotations or any(not 0 <= n < 2**31 for n in move):
            return move
        slot, turn = hand.slot_of(move), hand.turn_of(move)
        forms = hand.forms_in(position, slot) if slot < hand.slots else []
        if turn >= len(forms):
            return move
        left, top = self.corner(position.board, forms[turn], move)
        listed = turn % hand.period(position, slot)
        return hand.spelt(slot, self.place(forms[listed], left, top), listed)

    def cells(self, position: Position, move: tuple[int, ...]) -> list[tuple[int, int]]:
        form = self.hand.forms_in(position, self.hand.slot_of(move))[self.hand.turn_of(move)]
        left, top = self.corner(position.board, form, move)
        return form.cells(left, top)

    def apply(self, turn: Turn, move: tuple[int, ...]) -> None:
        slot = self.hand.slot_of(move)
        form = self.hand.forms_in(turn.position, slot)[self.hand.turn_of(move)]
        left, top = self.corner(turn.board, form, move)
        spilled = self.hand.lay(turn, slot, form, left, top)
        if spilled:
            self.spill(turn, spilled)

    def spill(self, turn: Turn, tiles: i64) -> None:
        raise NotImplementedError


@final
class PiecePlacing(PieceMove):
    def __init__(self, hand: Hand) -> None:
        super().__init__(hand, 2)

    def corner(self, board: Board, form: Form, move: tuple[int, ...]) -> tuple[i64, i64]:
        return move[self.hand.lead], move[self.hand.lead + 1]

    def obstacle(self, position: Position, form: Form, move: tuple[int, ...]) -> str | None:
        left, top = self.corner(position.board, form, move)
        return None if form.fits(position.board, left, top) else "it does not fit there"


@final
class PieceDropping(PieceMove):
    def __init__(self, hand: Hand, spilled: i64) -> None:
        super().__init__(hand, 1)
        self.spilled: Final = spilled

    def place(self, form: Form, left: i64, top: i64) -> tuple[int, ...]:
        return (int(left),)

    def tops(self, board: Board, form: Form) -> range:
        return range(int(form.height <= board.height))

    def corner(self, board: Board, form: Form, move: tuple[int, ...]) -> tuple[i64, i64]:
        left: i64 = move[self.hand.lead]
        top = board.height - form.height
        for i in range(len(form.dx) if left + form.width <= board.width else 0):
            dy, width = form.dy[i], i64(board.width)
            y, cell = i64(0), left + form.dx[i]
            while y <= top + dy and not board.code(cell):
                y, cell = y + 1, cell + width
            top = min(top, y - 1 - dy)
        return left, top

    def obstacle(self, position: Position, form: Form, move: tuple[int, ...]) -> str | None:
        fits = form.is_within(position.board, move[self.hand.lead], 0)
        return None if fits else "it would stick out at the side"

    def spill(self, turn: Turn, tiles: i64) -> None:
        turn.position.memory[self.spilled] += tiles
        turn.supply(None)
