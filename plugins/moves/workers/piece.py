"""Placing a shaped piece anywhere, or dropping it straight."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final, final

from mypy_extensions import i64

from rules_engine import Board, Move, Position, Shape, Turn

from .forms import Form, Hand


class PieceMove(Move):
    """A subclass says where the top left of a piece's box goes, and whether it may."""

    def __init__(self, hand: Hand, numbers: int) -> None:
        self.hand: Final = hand
        self.length: Final = hand.lead + numbers + hand.rotations  # of a move's tuple

    def shape_of(self, piece: tuple[int, ...]) -> Shape:
        return self.hand.shapes[piece[0]]

    def corner(self, board: Board, form: Form, move: tuple[int, ...]) -> tuple[i64, i64]:
        raise NotImplementedError

    def obstacle(self, position: Position, form: Form, move: tuple[int, ...]) -> str | None:
        raise NotImplementedError

    def anchor(self, form: Form) -> tuple[i64, i64]:
        """Where in its box the cell lies that a move names."""
        return 0, 0

    def numbers(self, x: int, y: int) -> tuple[int, ...]:
        """How a move names that cell."""
        return x, y

    def all_moves(self, board: Board) -> Iterator[tuple[int, ...]]:
        """A row at a time, so that a board with too many is refused before they are all made."""
        boxes = {
            (turn, f.width, f.height, f.dx[0], f.dy[0]): f for turn, f in self.hand.every_form()
        }
        spans = [(box[0], form, self.tops(board, form)) for box, form in boxes.items()]
        for slot in range(int(self.hand.slots)):
            fitting: list[tuple[int, int, int]] = []
            row: list[tuple[int, int]] = []
            for y in range(int(board.height)):
                here = [
                    (turn, int(self.anchor(form)[0]), int(board.width - form.width) + 1)
                    for turn, form, tops in spans
                    if y - int(self.anchor(form)[1]) in tops
                ]
                if here != fitting:  # only near the top and the bottom
                    fitting = here
                    row = sorted({(x + i, turn) for turn, x, room in here for i in range(room)})
                for x, turn in row:
                    yield self.hand.spelt(slot, self.numbers(x, y), turn)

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
        dx, dy = self.anchor(forms[listed])
        return hand.spelt(slot, self.numbers(int(left + dx), int(top + dy)), listed)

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

    def numbers(self, x: int, y: int) -> tuple[int, ...]:
        return (x,)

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
