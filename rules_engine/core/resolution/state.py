"""Everything about a game that changes, but for its history."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, u64

from rules_engine.core.grid.board import Board, cells_of, layers_of, set_in_play
from rules_engine.core.grid.geometry import checked
from rules_engine.core.grid.match import Match
from rules_engine.core.resolution.future import Future
from rules_engine.core.resolution.outcome import Outcome
from rules_engine.core.resolution.position import Position
from rules_engine.core.resolution.rulebook import Rulebook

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
        bool,  # settled: the board is known to be at rest
        list[int] | None,  # held: in an unfinished turn, the cells touched so far
        Outcome | None,
    ]


@final
class State(Position):
    """A position, with what only the engine sees of it."""

    def __init__(self, book: Rulebook, fields: Fields) -> None:
        board, memory, player, piece, path, future, dealt, draws, settled, held, outcome = fields
        super().__init__(board.copy(), memory[:], player, piece, path)
        self.book: Final = book
        self.future = future
        self.dealt = dealt
        self.draws = draws
        self.settled = settled
        self.held = held
        self.outcome = outcome
        self.on_trial = False  # a move is being tried on it, and it will be thrown away
        set_in_play(self.board, True)

    def fields(self) -> Fields:
        return (
            self.board, self.memory, self.player, self.piece, self.path, self.future,
            self.dealt, self.draws, self.settled, self.held, self.outcome,
        )  # fmt: skip

    def copy(self) -> State:
        return State(self.book, self.fields())

    def key(self) -> bytes:
        # `settled` only saves work, and the piece in hand is the first that is visible.
        board, memory, player, _piece, path, future, dealt, draws, _settled, held, outcome = (
            self.fields()
        )
        numbers = vec[i64]([player, dealt, i64(draws), _as_number(outcome)])
        numbers = append(numbers, -1 if held is None else len(held))
        if held is not None:
            for cell in [*sorted(held), len(path), *path]:
                numbers = append(numbers, cell)
        for piece in future.visible(self.book.dealer, dealt):
            for code in piece:
                numbers = append(numbers, code)
        return bytes(cells_of(board)) + bytes(layers_of(board)) + bytes(memory) + bytes(numbers)

    def preview(self) -> list[tuple[int, ...]]:
        return self.future.visible(self.book.dealer, self.dealt)

    def pass_turn(self) -> None:
        self.player = self.player + 1 if self.player + 1 < self.book.players else i64(0)

    def take_piece(self) -> tuple[int, ...]:
        piece = self.piece
        if piece:
            self.dealt += 1
            self.piece = self.future.piece(self.book.dealer, self.dealt)
        return piece

    def redraw(self, seed: int) -> None:
        """Let another seed decide all that nobody can see yet."""
        self.future = self.future.redrawn(self.book.dealer, self.dealt, seed)

    def detect(self) -> list[Match]:
        return self.book.detectors.everywhere(self.board)

    def detect_at(self, cell: i64) -> list[Match]:
        cells = vec[i64]([checked(self.board.grid, cell)])
        return self.book.detectors.through(self.board, cells, 1)

    def has_match_at(self, x: i64, y: i64) -> bool:
        return self.board.contains(x, y) and self.book.detectors.has_match_at(self.board, x, y)

    def can_move(self) -> bool:
        moves = self.book.moves
        return moves is not None and moves.any_legal(self)


def new_state(book: Rulebook, board: Board, future: Future) -> State:
    """The state before any move, on a copy of `board`."""
    return State(book, (board, book.memory.start, 0, (), (), future, 0, 0, False, None, None))


def _as_number(outcome: Outcome | None) -> i64:
    if outcome is None:
        return -1
    if outcome.winner is None:
        return -2 if outcome.kind == "draw" else -3
    return outcome.winner
