"""What the searches share: where they start, how long they have, and the best line so far."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from time import monotonic
from typing import TypeVar

from rules_engine import Game
from rules_engine.toolkit import Explorer, state_of

Move = tuple[int, ...]
Rank = tuple[bool, int]
# A search yields after each small piece of work, so that its caller can keep the time.
Search = Iterator[None]


T = TypeVar("T")

_GRACE = 0.1  # seconds for a helper to hand in what it has


@dataclass(frozen=True)
class Deadline:
    """A time on the monotonic clock, which all of a machine's processes share."""

    time: float

    @classmethod
    def after(cls, seconds: float) -> Deadline:
        return cls(monotonic() + seconds)

    def left(self) -> float:
        return self.time - monotonic()

    def passed(self) -> bool:
        return self.left() <= 0

    def finishing(
        self, tasks: list[Future[T]], enough: Callable[[], bool] = lambda: False
    ) -> Iterator[Future[T]]:
        """Tasks as they finish, until it is too late or there is `enough`."""
        waiting = set(tasks)
        while waiting and not enough():
            done, waiting = wait(waiting, min(max(self.left(), 0) + _GRACE, 1), FIRST_COMPLETED)
            if not done and self.left() < -_GRACE:
                return
            yield from done


class Record:
    def __init__(self, game: Game, max_moves: int, wants_win: bool) -> None:
        self.start = game.copy()
        self.start.events = False
        self.max_moves = min(max_moves, 2**60)
        self.wants_win = wants_win
        self.best: Game | None = None
        self._best_rank: Rank = (False, 0)
        self._earlier_moves = len(game.moves)
        self._steers = wants_win and state_of(game).book.value is not None
        self._prunes = wants_win and state_of(game).book.hopeless is not None

    def rank(self, game: Game) -> Rank:
        worth = game.value(0) if self._steers else game.scores[0]
        return self.wants_win and game.winner == 0, worth

    def offer(self, finished: Game) -> Rank:
        """Keep a game that is over, or at the move limit, if it is the best yet."""
        rank = self.rank(finished)
        if self.best is None or rank > self._best_rank:
            self.best, self._best_rank = finished, rank
        return rank

    def is_hopeless(self, game: Game) -> bool:
        return self._prunes and Explorer(game).is_hopeless()

    def after(self, line: list[Move]) -> Game:
        game = self.start.copy()
        for move in line:
            game.play(move)
        return game

    def moves(self, game: Game) -> list[Move]:
        """The moves that lead from the start to `game`."""
        return game.moves[self._earlier_moves :]
