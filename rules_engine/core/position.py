"""Everything about a game that changes."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u64

from rules_engine.core.board import Board
from rules_engine.core.chance import Random
from rules_engine.core.future import Future
from rules_engine.core.match import Match
from rules_engine.core.rulebook import Rulebook
from rules_engine.core.tileset import NOBODY


@final
class Position:
    """A game at one moment, as parts see it.

    `board` is live. `player` is to move, and `piece` holds the tile codes of the piece in
    hand. `memory[slot]` is a counter, for a slot from `Setup.counter`.
    """

    def __init__(self, book: Rulebook, board: Board, memory: vec[i64], future: Future) -> None:
        self.board: Final = board
        self.memory: Final = memory
        self.player: i64 = 0
        self.piece: tuple[int, ...] = ()
        self._book: Final = book
        self._future = future
        self._dealt: i64 = 0
        self._draws: u64 = 0
        self._settled = False
        self._held: list[int] | None = None  # in an unfinished turn, the cells touched so far
        self._reason: str | None = None
        self._winner: i64 = NOBODY
        self._previous: Position | None = None
        self._entry: object = None  # what led here from the previous position
        board._in_play = True

    def detect(self) -> list[Match]:
        """Every match on the board, by all of the ruleset's detectors."""
        return self._book.detect(self.board)

    def detect_at(self, cell: i64) -> list[Match]:
        """The matches through the cell with this id."""
        return self._book.detect_through(self.board, vec[i64]([self.board._checked(cell)]), 1)

    def has_match_at(self, x: i64, y: i64) -> bool:
        """Whether any match includes (x, y)."""
        return self.board.contains(x, y) and self._book.has_match_at(self.board, x, y)

    def exchange(self, a: i64, b: i64) -> None:
        """Exchange two cells' tiles as a trial, with no event. Always exchange them back."""
        self.board._exchange(self.board._checked(a), self.board._checked(b))

    def can_move(self) -> bool:
        """Whether the player has a legal move."""
        part = self._book.move
        if part is None:
            return False
        try:
            for move in self._book.moves():
                if part.is_legal(self, move):
                    return True
        except Exception as error:
            raise self._book.blame(error, part)  # noqa: B904 - blame() sets the cause
        return False

    def _legal_moves(self) -> list[tuple[int, ...]]:
        if self._reason is not None:
            return []
        part = self._book.mover()
        moves = self._book.moves()
        try:
            legal = part.legal_moves(self, moves)
            return legal if isinstance(legal, list) and legal is not moves else list(legal)
        except Exception as error:
            raise self._book.blame(error, part)  # noqa: B904

    def _random_move(self, random: Random) -> tuple[int, ...]:
        """A legal move, each as likely as any other. Guessing usually beats listing them all."""
        part = self._book.mover()
        moves = self._book.moves()
        try:
            for _guess in range(4 + i64(len(moves)) // 4):
                move = moves[random.below(len(moves))]
                if part.is_legal(self, move):
                    return move
            legal = self._legal_moves()
            return legal[random.below(len(legal))]
        except Exception as error:
            raise self._book.blame(error, part)  # noqa: B904

    def _copy(self, previous: Position | None, entry: object) -> Position:
        copy = Position(self._book, self.board.copy(), self.memory[:], self._future)
        copy.player = self.player
        copy.piece = self.piece
        copy._dealt = self._dealt
        copy._draws = self._draws
        copy._settled = self._settled
        copy._held = self._held
        copy._reason = self._reason
        copy._winner = self._winner
        copy._previous = previous
        copy._entry = entry
        return copy
