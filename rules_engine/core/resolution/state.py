"""Everything about a game that changes, but for its history."""

from __future__ import annotations

from collections.abc import Sequence
from copy import deepcopy
from typing import TYPE_CHECKING, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr, u64

from rules_engine.core.grid.board import Board, exchange, layers_of, overwrite, set_in_play
from rules_engine.core.grid.geometry import checked
from rules_engine.core.grid.match import Match
from rules_engine.core.resolution.future import Dealer, Future
from rules_engine.core.resolution.outcome import Outcome
from rules_engine.core.resolution.position import Position
from rules_engine.core.resolution.progress import Progress
from rules_engine.core.resolution.rulebook import Rulebook
from rules_engine.core.resolution.timings import Moment
from rules_engine.support.chance import draws_of
from rules_engine.support.digest import Digest, of_bytes, of_nothing, of_number
from rules_engine.support.integers import as_vector

if TYPE_CHECKING:
    # The one list of a position's fields. Whatever packs or unpacks it fails the type check
    # until it deals with each.
    Fields = tuple[
        Board,
        vec[i64],  # memory: the scores, then the counters
        i64,  # player
        tuple[int, ...],  # piece
        tuple[int, ...],  # path
        Future,
        i64,  # dealt: the number of the piece in hand
        u64,  # draws: how far the game has come in its stream of chance
        list[int] | None,  # unfinished: if a move has held the turn, the cells touched so far
        Outcome | None,
        tuple["Side", ...],  # by player, if each has a board; the mover's is out of date
    ]


@final
@mypyc_attr(acyclic=True)
class Side:
    """What a player with their own board has, while they wait. Nothing changes it."""

    def __init__(self, board: Board, piece: tuple[int, ...], dealt: i64) -> None:
        self.board: Final = board
        self.piece: Final = piece
        self.dealt: Final = dealt


@final
class State(Position):
    """A position, with what only the engine sees of it."""

    def __init__(self, book: Rulebook, fields: Fields) -> None:
        board, memory, player, piece, path, future, dealt, draws, unfinished, outcome, sides = (
            fields
        )
        super().__init__(board.copy(), memory[:], player, piece, path)
        self.book: Final = book
        self.future = future
        self.dealt = dealt
        self.draws = draws
        self.unfinished = unfinished
        self.outcome = outcome
        self.sides = sides
        self.progress: Progress | None = None  # of the turn that is being resolved, if one is
        self.on_trial = False  # a move is being tried on it, and it will be thrown away
        self.moment: Moment | None = None  # in a live game
        set_in_play(self.board, True)

    def fields(self) -> Fields:
        return (
            self.board, self.memory, self.player, self.piece, self.path, self.future,
            self.dealt, self.draws, self.unfinished, self.outcome, self.sides,
        )  # fmt: skip

    def copy(self) -> State:
        copy = State(self.book, self.fields())
        if self.progress is not None:
            copy.progress = deepcopy(self.progress)
        return copy

    def for_trial(self) -> State:
        """The position as it stands, even in the middle of a turn, to try a move on."""
        trial = State(self.book, self.fields())
        trial.on_trial, trial.moment = True, self.moment
        if self.progress is not None:
            trial.draws = draws_of(self.progress.random)
        return trial

    def become(self, other: State) -> None:
        """Like `copy` between turns, into a state that nothing else holds."""
        board, memory, player, piece, path, future, dealt, draws, unfinished, outcome, sides = (
            other.fields()
        )
        overwrite(self.board, board)
        for slot in range(len(memory)):
            self.memory[slot] = memory[slot]
        self.player, self.piece, self.path, self.future = player, piece, path, future
        self.dealt, self.draws, self.unfinished = dealt, draws, unfinished
        self.outcome, self.sides = outcome, sides

    def digest(self) -> Digest:
        """`key` in 128 bits, among the unfinished games of one future."""
        dealer = self.book.dealer
        is_ruled = dealer is not None and self.dealt < dealer.ruled and self.future.endless
        if self.unfinished is not None or len(self.sides) or is_ruled:
            return of_bytes(of_nothing(), self.key())
        digest = of_bytes(of_bytes(of_nothing(), self.board.codes()), bytes(layers_of(self.board)))
        for number in self.memory:
            digest = of_number(digest, number)
        for code in self.piece:
            digest = of_number(digest, code)
        return of_number(of_number(of_number(digest, self.player), self.dealt), i64(self.draws))

    def key(self) -> bytes:
        # A side has the piece and its number.
        _, memory, player, _, path, future, _, draws, unfinished, outcome, sides = self.fields()
        numbers = vec[i64]([player, i64(draws), _as_number(outcome)])
        numbers = append(numbers, -1 if unfinished is None else len(unfinished))
        if unfinished is not None:
            for cell in [*sorted(unfinished), len(path), *path]:
                numbers = append(numbers, cell)
        boards = b""
        for side in self.every_side() if sides else [self._side()]:
            numbers = append(numbers, side.dealt)
            for piece in [
                side.piece,
                *future.visible(self.book.dealer, side.dealt + 1, side.dealt),
            ]:
                for code in piece:
                    numbers = append(numbers, code)
            boards += side.board.codes() + bytes(layers_of(side.board))
        return boards + bytes(memory) + bytes(numbers)

    def every_side(self) -> list[Side]:
        """Each player's, or the one that they share. The mover's board is the live one."""
        sides = list(self.sides) or [self._side()]
        sides[self.player % len(sides)] = self._side()
        return sides

    def preview(self, player: i64) -> list[tuple[int, ...]]:
        """Each piece in hand, and those to come."""
        dealer, sides = self.book.dealer, self.every_side()
        side = sides[player % len(sides)]
        if dealer is None or not side.piece:
            return []
        hand = [side.piece[i * dealer.size : (i + 1) * dealer.size] for i in range(dealer.hand)]
        return hand + self.future.visible(dealer, side.dealt + dealer.hand, side.dealt)

    def pass_turn(self) -> None:
        following = self.player + 1 if self.player + 1 < self.book.players else i64(0)
        if len(self.sides):
            sides, side = list(self.sides), self.sides[following]
            sides[self.player] = self._side()
            self.sides, self.board = tuple(sides), side.board.copy()
            self.piece, self.dealt = side.piece, side.dealt
            set_in_play(self.board, True)
        self.player = following

    def skip_stuck(self) -> None:
        """Pass over players with no legal move, if the rules say to."""
        for _player in range(self.book.players if self.book.skips_stuck else i64(0)):
            if self.can_move():
                return
            self.pass_turn()

    def take_piece(self, slot: i64 = 0) -> tuple[int, ...]:
        dealer, piece = self.book.dealer, self.piece
        if dealer is None or not piece:
            return piece
        if dealer.hand > 1:
            start, end = slot * dealer.size, (slot + 1) * dealer.size
            if slot < 0 or slot >= dealer.hand or not piece[start]:
                raise ValueError(f"the hand has no piece in slot {slot}")
            piece, self.piece = piece[start:end], piece[:start] + (0,) * dealer.size + piece[end:]
            if any(self.piece):
                return piece
        held = self.held_piece(self.piece)
        self._take_next(dealer)
        if held:  # when a queue runs out, it is the last to be played
            self.piece, piece = self.piece + held, piece[: dealer.size]
        return piece

    def hold_piece(self) -> None:
        dealer, piece = self.book.dealer, self.piece
        if dealer is None or dealer.hand > 1:
            raise ValueError("only a hand of one piece can be held")
        if held := self.held_piece(piece):
            self.piece = held + piece[: dealer.size]
        else:
            self._take_next(dealer)
            self.piece += piece

    def held_piece(self, piece: tuple[int, ...]) -> tuple[int, ...]:
        """Of a side's `piece`."""
        dealer = self.book.dealer
        in_hand = len(piece) if dealer is None else dealer.size * dealer.hand
        return piece[in_hand:] if len(piece) > in_hand else ()

    def is_mid_turn(self) -> bool:
        return self.unfinished is not None

    def _take_next(self, dealer: Dealer) -> None:
        self.dealt += dealer.hand
        if self.dealt < dealer.ruled:
            dealer.deal_by_rule(self, dealer.hand)
        self.piece = self.future.hand(dealer, self.dealt)

    def skip_pieces(self, count: i64) -> None:
        dealer = self.book.dealer
        while count > 0 and dealer is not None and self.piece:
            filled = [place for place, code in enumerate(self.piece) if code]
            self.take_piece(filled[0] // dealer.size)
            count -= 1

    def redraw(self, seed: int) -> None:
        """Let another seed decide all that nobody can see yet."""
        first, last = self.dealt_between()
        self.future = self.future.redrawn(self.book.dealer, first, last, seed)

    def dealt_between(self) -> tuple[i64, i64]:
        """The numbers of the earliest and the latest piece that any player has reached."""
        first = last = self.dealt
        for player in range(len(self.sides)):
            if player != self.player:
                dealt = self.sides[player].dealt
                first, last = min(first, dealt), max(last, dealt)
        return first, last

    def detect(self) -> list[Match]:
        return self.book.detectors.everywhere(self.board)

    def detect_at(self, cell: i64) -> list[Match]:
        cells = vec[i64]([checked(self.board.grid, cell)])
        return self.book.detectors.through(self.board, cells, 1)

    def has_match_at(self, x: i64, y: i64) -> bool:
        return self.board.contains(x, y) and self.book.detectors.has_match_at(self.board, x, y)

    def swap_would_match(self, a: i64, b: i64) -> bool:
        self.exchange(a, b)
        try:
            return self.book.detectors.has_match_at_either(self.board, b, a)
        finally:
            exchange(self.board, a, b)

    def matching_swaps(self, ways: Sequence[tuple[int, int]]) -> vec[i64] | None:
        return self.book.detectors.matching_swaps(self.board, ways)

    def can_move(self) -> bool:
        moves = self.book.moves
        return moves is not None and (moves.any_legal(self) or self._is_in_motion())

    def _is_in_motion(self) -> bool:
        return self.moment is not None and self.moment.in_motion

    def _side(self) -> Side:
        return Side(self.board, self.piece, self.dealt)

    def _openings(self) -> vec[i64]:
        cells = as_vector(self.book.gravity.fed_cells(self.board))
        if self._is_in_motion():  # new tiles have yet to fall, like any others
            return vec[i64]([cell for cell in cells if cell < self.board.width])
        return cells

    def _board_of(self, player: i64) -> Board:
        return self.sides[player].board if len(self.sides) and player != self.player else self.board


def new_state(book: Rulebook, board: Board, future: Future) -> State:
    """The state before any move, on a copy of `board`."""
    return State(book, (board, book.memory.start, 0, (), (), future, 0, 0, None, None, ()))


def _as_number(outcome: Outcome | None) -> i64:
    if outcome is None:
        return -1
    if outcome.winner is None:
        return -2 - sum([1 << player for player in outcome.losers])
    return outcome.winner
