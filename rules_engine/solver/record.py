"""What the searches share: where they start, how they rank lines, and the best line so far."""

from __future__ import annotations

from collections.abc import Iterator

from rules_engine import Game

Move = tuple[int, ...]
Rank = tuple[bool, int]
# A search yields after each small piece of work, so that its caller can keep the time.
Search = Iterator[None]


class Record:
    def __init__(self, game: Game, max_moves: int, wants_win: bool) -> None:
        self.start = game.copy()
        self.start.events = False
        self.max_moves = max_moves
        self.wants_win = wants_win
        self.best: Game | None = None
        self._best_rank: Rank = (False, 0)
        self._earlier_moves = len(game.moves)

    def rank(self, game: Game) -> Rank:
        return self.wants_win and game.winner == 0, game.scores[0]

    def offer(self, finished: Game) -> Rank:
        """Keep a game that is over, or at the move limit, if it is the best yet."""
        rank = self.rank(finished)
        if self.best is None or rank > self._best_rank:
            self.best, self._best_rank = finished, rank
        return rank

    def moves(self, game: Game) -> list[Move]:
        """The moves that lead from the start to `game`."""
        return game.moves[self._earlier_moves :]
