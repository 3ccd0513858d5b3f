"""The pieces in hand, in each way that they can be turned."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Board, Pieces, Position, Shape, Turn

Ways = frozenset[tuple[int, int]]


@final
class Form:
    """A shape turned one way, from the top left of its box. Its cells keep their order."""

    def __init__(self, shape: Shape, turn: int) -> None:
        cells, unturned = _from_corner(shape.turns[turn]), _from_corner(shape.turns[0])
        self.left: Final[i64] = min(x for x, _ in shape.turns[turn])  # from the shape's place
        self.top: Final[i64] = min(y for _, y in shape.turns[turn])
        self.dx: Final = vec[i64]([x for x, _ in cells])
        self.dy: Final = vec[i64]([y for _, y in cells])
        self.width: Final[i64] = max(x for x, _ in cells) + 1
        self.height: Final[i64] = max(y for _, y in cells) + 1
        # If it covers the same cells as the unturned shape, whose place each has taken.
        same = set(cells) == set(unturned)
        self.twins: Final = vec[i64]([unturned.index(cell) for cell in cells] if same else [])
        sides = [(0, -1), (1, 0), (0, 1), (-1, 0)]
        self.joins: Final = [
            frozenset([(dx, dy) for dx, dy in sides if (x + dx, y + dy) in cells]) for x, y in cells
        ]
        # Where it is once it has been turned this way as it enters, and the cells that it takes.
        ways = [way for way in (_turning(shape, turn, 1), _turning(shape, turn, -1)) if way]
        way = min(ways, key=len, default=[])
        swept = [cell for place in way for cell in shape.cells(*place)]
        self._swept: Final = vec[i64]([number for cell in swept for number in cell])
        self._entry: Final[tuple[i64, i64]] = (way[-1][0], way[-1][1]) if way else (0, 0)

    def is_within(self, board: Board, left: i64, top: i64) -> bool:
        fits_across = left >= 0 and left + self.width <= board.width
        return fits_across and top >= 0 and top + self.height <= board.height

    def fits(self, board: Board, left: i64, top: i64) -> bool:
        if not self.is_within(board, left, top):
            return False
        for i in range(len(self.dx)):
            if board.code((top + self.dy[i]) * board.width + left + self.dx[i]):
                return False
        return True

    def rests(self, board: Board, left: i64, top: i64) -> bool:
        """Whether it fits, and would not a row lower."""
        if not self.is_within(board, left, top):
            return False
        width, is_held = i64(board.width), top + self.height == board.height
        for i in range(len(self.dx)):
            cell = (top + self.dy[i]) * width + left + self.dx[i]
            if board.code(cell):
                return False
            is_held = is_held or board.code(cell + width) != 0
        return is_held

    def goes_straight(self, board: Board, left: i64, top: i64) -> bool:
        """Whether it can turn as it enters, go sideways, and fall there. Most places are such."""
        start, row = self._entry[0] + self.left, self._entry[1] + self.top
        swept, dx, dy = self._swept, self.dx, self.dy
        if not len(swept) or top < row or start < 0:
            return False
        for i in range(len(dx)):
            for y in range(row + dy[i] + 1, top + dy[i] + 1):
                if not _is_free(board, left + dx[i], y):
                    return False
            for x in range(min(start, left), max(start, left) + 1):
                if not _is_free(board, x + dx[i], row + dy[i]):
                    return False
        for i in range(0, len(swept), 2):  # noqa: SIM110 - hot, and a plain loop compiles best
            if not _is_free(board, swept[i], swept[i + 1]):
                return False
        return True

    def slides_in(self, board: Board, left: i64, top: i64) -> bool:
        """Whether it can go straight to a place in the same row, and from there sideways."""
        for way in range(i64(-1), 2, 2):
            x = left + way
            while self.fits(board, x, top):
                if self.goes_straight(board, x, top):
                    return True
                x += way
        return False

    def dropped(self, board: Board) -> tuple[i64, i64]:
        """Where it falls to, if it is turned this way as it enters."""
        left, top = self._entry[0] + self.left, self._entry[1] + self.top
        while self.fits(board, left, top + 1):
            top += 1
        return left, top

    def cells(self, left: i64, top: i64) -> list[tuple[int, int]]:
        """Those above the board stand in its top row."""
        cells = range(len(self.dx))
        return list({(int(left + self.dx[i]), max(0, int(top + self.dy[i]))): 0 for i in cells})


def _is_free(board: Board, x: i64, y: i64) -> bool:
    return (
        0 <= x < board.width and y < board.height and (y < 0 or not board.code(y * board.width + x))
    )


def _turning(shape: Shape, turn: int, way: int) -> list[tuple[int, int, int]]:
    """Its places from the entry to a turn, by first kicks; none if that is no sure way."""
    places = [shape.entry]
    while places[-1][2] != turn:
        x, y, old = places[-1]
        new = (old + way) % len(shape.turns)
        for dx, dy in shape.kicks[old, new][:1]:
            places.append((x + dx, y + dy, new))
        if places[-1][2] == old:
            return []
    x, y, old = shape.entry
    lower = max(0, shape.ceiling - min(y for _, y, _ in places))  # so that it has room to turn
    falling = [(x, y + rows, old) for rows in range(lower)]
    return falling + [(x, y + lower, turn) for x, y, turn in places] if shape.tucks else []


def _from_corner(cells: list[tuple[int, int]]) -> list[tuple[int, int]]:
    left, top = min(x for x, _ in cells), min(y for _, y in cells)
    return [(x - left, y - top) for x, y in cells]


@final
class Hand:
    """It also reads the two ends of a move's tuple: any slot, and any turn."""

    def __init__(
        self, pieces: Pieces, shapes: dict[int, Shape], codes: int,
        linked: dict[tuple[int, Ways], int],
    ) -> None:  # fmt: skip
        self.shapes: Final = shapes
        self.slots: Final[i64] = pieces.hand
        self.size: Final[i64] = pieces.size
        self.rotations: Final = pieces.rotations
        self.lead: Final = i64(pieces.hand > 1)  # how many numbers come before the place
        self.linked: Final = linked
        self.forms: Final[list[list[Form]]] = [[] for _ in range(codes)]
        for code, shape in shapes.items():
            self.forms[code] = [Form(shape, turn) for turn in range(len(shape.turns))]

    def slot_of(self, move: tuple[int, ...]) -> i64:
        return i64(move[0]) if self.lead else i64(0)

    def turn_of(self, move: tuple[int, ...]) -> i64:
        return i64(move[len(move) - 1]) if self.rotations else i64(0)

    def spelt(self, slot: int, place: tuple[int, ...], turn: int) -> tuple[int, ...]:
        move = place + (turn,) if self.rotations else place  # noqa: RUF005 - it compiles best
        return (slot, *move) if self.lead else move

    def every_form(self) -> Iterator[tuple[int, Form]]:
        """Each form that a listed move might have, with its turn."""
        for forms in self.forms:
            for turn, form in enumerate(forms):
                if turn and len(form.twins) and self.size == 1:
                    break
                yield turn, form

    def forms_in(self, position: Position, slot: i64) -> list[Form]:
        """An empty slot has none."""
        piece = position.piece
        return self.forms[i64(piece[slot * self.size]) if len(piece) else i64(0)]

    def form(self, position: Position, move: tuple[int, ...]) -> Form | None:
        """None if the slot is empty, or a smaller turn would look the same."""
        slot, turn = self.slot_of(move), self.turn_of(move)
        forms = self.forms_in(position, slot)
        return forms[turn] if forms and (not turn or turn < self.period(position, slot)) else None

    def period(self, position: Position, slot: i64) -> i64:
        """After how many turns a piece looks the same again."""
        forms = self.forms_in(position, slot)
        for turn in range(i64(1), i64(len(forms))):
            twins = forms[turn].twins
            if len(twins) and (self.size == 1 or self._are_alike(position.piece, slot, twins)):
                return turn
        return len(forms)

    def _are_alike(self, piece: tuple[int, ...], slot: i64, twins: vec[i64]) -> bool:
        first = slot * self.size
        for i in range(self.size):
            own: i64 = piece[first + i]
            other: i64 = piece[first + twins[i]]
            if own != other:
                return False
        return True

    def lay(self, turn: Turn, slot: i64, form: Form, left: i64, top: i64) -> i64:
        """Play a piece. Returns how many of its tiles were above the board."""
        piece, spilled = turn.position.take_piece(slot), i64(0)
        for i in range(len(form.dx)):
            code = piece[i % self.size]
            if top + form.dy[i] < 0:
                spilled += 1
            else:
                cell = (top + form.dy[i]) * turn.board.width + left + form.dx[i]
                turn.spawn(
                    cell, self.linked.get((code, form.joins[i]), code) if self.linked else code
                )
        return spilled
