"""Asking a ruleset's move part what may be played, and taking the blame for its faults."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import Any, Final, SupportsIndex, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from rules_engine.core.grid.board import Board
from rules_engine.core.grid.geometry import cell_id
from rules_engine.core.resolution.parts import Move
from rules_engine.core.resolution.position import Position
from rules_engine.support.blame import blame
from rules_engine.support.chance import Random
from rules_engine.support.errors import IllegalMoveError, LimitError
from rules_engine.support.integers import plain_tuple, whole_numbers
from rules_engine.support.limits import MAX_MOVES
from rules_engine.support.signals import allow_interrupt
from rules_engine.support.wording import quote

_FEW: Final = 50_000
_HANDFUL: Final = 8  # of moves, which are sooner asked about than listed


@final
class Moves:
    def __init__(self, part: Move, label: str, layout: Board) -> None:
        self.part: Final = part
        self._label: Final = label
        self._layout: Final = layout
        self._all: list[tuple[int, ...]] | None = None
        self._places: dict[object, int] = {}
        self._likely: i64 = 0  # the latest move found legal, in any game, often still is
        self._lists_its_own: Final = type(part).legal_moves is not Move.legal_moves
        self._suggests: Final = type(part).likely_move is not Move.likely_move

    def all(self) -> list[tuple[int, ...]]:
        """Listed on first use, since a huge board may only ever be resolved."""
        moves = self._all
        return self._list() if moves is None else moves

    def any_legal(self, position: Position) -> bool:
        moves, place = self.all(), self._likely
        try:
            if self._suggests:
                place = self._places.get(self.part.likely_move(position), place)
            for _tried in range(i64(len(moves))):
                if self.part.is_legal(position, moves[place]):
                    self._likely = place
                    return True
                place = place + 1 if place + 1 < len(moves) else i64(0)
        except Exception as error:
            raise blame(error, self._label)  # noqa: B904 - blame() sets the cause
        return False

    def allows(self, position: Position, move: tuple[int, ...]) -> bool:
        """Whether one of `all` is legal."""
        try:
            return bool(self.part.is_legal(position, move))
        except Exception as error:
            raise blame(error, self._label)  # noqa: B904

    def expect(self, place: i64) -> None:
        """Have `any_legal` start from this one of `all`."""
        self._likely = place

    def legal(self, position: Position) -> list[tuple[int, ...]]:
        moves = self.all()
        try:
            legal = self.part.legal_moves(position, moves)
            return legal if isinstance(legal, list) and legal is not moves else list(legal)
        except Exception as error:
            raise blame(error, self._label)  # noqa: B904

    def matching(self, position: Position, moves: list[tuple[int, ...]]) -> list[tuple[int, ...]]:
        try:
            found = self.part.matching_moves(position, moves)
            return found if isinstance(found, list) else list(found)
        except Exception as error:
            raise blame(error, self._label)  # noqa: B904

    def mark_legal(self, position: Position, marks: vec[u8]) -> None:
        """Set the mark of each legal move, by its place in `all`."""
        moves = self.all()
        if not self._lists_its_own or len(marks) <= _HANDFUL:
            try:
                for index in range(len(marks)):
                    marks[index] = u8(bool(self.part.is_legal(position, moves[index])))
            except Exception as error:
                raise blame(error, self._label)  # noqa: B904
            return
        place: i64 = 0
        legal: list[Any] = self.legal(position)
        for move in legal:
            while place < len(moves) and moves[place] is not move:  # quicker than hashing it
                place += 1
            marks[place if place < len(moves) else i64(self._places[as_move(move)])] = 1

    def at_random(self, position: Position, random: Random) -> tuple[int, ...]:
        """A legal move, each as likely as any other. Guessing usually beats listing them all."""
        moves = self.all()
        try:
            for _guess in range(4 + i64(len(moves)) // 4):
                move = moves[random.below(len(moves))]
                if self.part.is_legal(position, move):
                    return move
            legal: list[Any] = self.legal(position)
            return as_move(legal[random.below(len(legal))])
        except Exception as error:
            raise blame(error, self._label)  # noqa: B904

    def check(self, position: Position, move: object) -> tuple[int, ...]:
        """The listed spelling of a legal move. Anything else raises `IllegalMoveError`."""
        part, numbers, moves = self.part, as_move(move), self.all()
        try:
            place = self._places.get(numbers)
            if place is not None and part.is_legal(position, listed := moves[place]):
                return listed
            place = self._places.get(whole_numbers(part.spelling(position, numbers)) or numbers)
            if place is None:
                why = f"there is no such move; they run from {moves[0]} to {_last(moves)}"
            elif part.is_legal(position, moves[place]):
                return moves[place]
            else:
                why = part.why_illegal(position, moves[place])
        except Exception as error:
            raise blame(error, self._label)  # noqa: B904
        raise IllegalMoveError(f"cannot play {quote(numbers)}: {why}")

    def has(self, move: tuple[int, ...]) -> bool:
        self.all()
        return move in self._places

    def check_form(self, position: Position, move: tuple[int, ...]) -> None:
        """Refuse a move that could never be legal."""
        try:
            is_spelt = self.has(whole_numbers(self.part.spelling(position, move)) or move)
        except Exception as error:
            raise blame(error, self._label)  # noqa: B904
        if not (is_spelt or self.has(move)):
            self.check(position, move)

    def cells(self, position: Position, move: tuple[int, ...]) -> list[tuple[int, int]]:
        grid = position.board.grid
        try:
            return [grid.xy(cell_id(grid, cell)) for cell in self.part.cells(position, move)]
        except Exception as error:
            raise blame(error, self._label)  # noqa: B904

    def _list(self) -> list[tuple[int, ...]]:
        try:
            given = iter(self.part.all_moves(self._layout.copy()))
            moves = _plain(islice(given, _FEW))
            if len(moves) == _FEW:  # count the rest before keeping any
                if next(islice(given, MAX_MOVES - _FEW, None), None) is not None:
                    raise LimitError(f"this game has more than the limit of {MAX_MOVES:,} moves")
                moves = _plain(self.part.all_moves(self._layout.copy()))
        except Exception as error:
            raise blame(error, self._label)  # noqa: B904
        moves = list(dict.fromkeys(moves))
        self._places = {move: place for place, move in enumerate(moves)}
        self._all = moves
        return moves


def _last(moves: list[tuple[int, ...]]) -> tuple[int, ...]:
    """Of those like the first, which a pass or a hold is not."""
    return [move for move in moves if len(move) == len(moves[0])][-1]


def _plain(moves: Iterable[Iterable[SupportsIndex]]) -> list[tuple[int, ...]]:
    plain = []
    for move in moves:
        plain.append(tuple([int(number) for number in move]))
        if len(plain) % _FEW == 0:
            allow_interrupt()
    return plain


def as_move(move: object) -> tuple[int, ...]:
    numbers = plain_tuple(move) or whole_numbers(move)
    if numbers is None:
        raise IllegalMoveError(f"a move is a tuple of whole numbers, not {quote(move)}")
    return numbers
