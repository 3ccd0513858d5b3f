"""The inner loop: playing games one after another, and counting what happens in them."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

from rules_engine import Bot, Ruleset
from rules_engine.simulation.workers.counts import Counts
from rules_engine.simulation.workers.study import Study
from rules_engine.toolkit import source_of

SHUFFLES: Final = "shuffles"


@final
class Batch:
    """Plays games and keeps the tally. If one raises, `seed` says which."""

    def __init__(self, rules: Ruleset, bots: list[Bot], max_moves: i64, record: bool) -> None:
        self._rules: Final = rules
        self._bots: Final = bots
        self._max_moves: Final = max_moves
        self._record: Final = record
        self.seed: i64 = 0
        self.scores: Final = [Counts() for _ in range(rules.players)]
        self.length: Final = Counts()
        self.chains: Final = Counts()
        self.longest_chain: Final = Counts()
        self.shuffles: Final = Counts()
        self.winners: Final = Counts()
        self.endings: Final[dict[str | None, int]] = {}  # None for a game that was cut off
        self.ending_seeds: Final[dict[str | None, int]] = {}
        self.records: Final[list[tuple[Any, ...]]] = []
        level = source_of(rules).profile.level
        self._fixed_seed: Final = None if level is None else level.seed  # then only the bots vary
        self.study: Final = None if level is None else Study(rules, level, bots, max_moves)

    def play(self, first_seed: i64, games: i64) -> None:
        may_shuffle, fixed = True, self._fixed_seed
        for seed in range(first_seed, first_seed + games):
            self.seed = seed
            game = self._rules.new_game(int(seed) if fixed is None else fixed, events=False)
            chains = game.autoplay(
                self._bots, self._max_moves, None if fixed is None else int(seed)
            )
            shuffles = game.counters.get(SHUFFLES) if may_shuffle else None
            may_shuffle = shuffles is not None
            self._count(game.scores, chains, shuffles, game.winner, game.reason)
            if self.study is not None:
                self.study.add(game, seed)

    def _count(
        self,
        scores: list[int],
        chains: list[int],
        shuffles: int | None,
        winner: int | None,
        reason: str | None,
    ) -> None:
        seed = self.seed
        for player, score in enumerate(scores):
            self.scores[player].add(score, seed)
        longest, quiet = i64(0), i64(len(chains))
        for chain in chains:
            if chain:
                self.chains.add(chain, seed)
                longest, quiet = max(longest, i64(chain)), quiet - 1
        if quiet:
            self.chains.add(0, seed, quiet)
        self.longest_chain.add(longest, seed)
        self.length.add(len(chains), seed)
        if shuffles is not None:
            self.shuffles.add(shuffles, seed)
        if winner is not None:
            self.winners.add(winner, seed)
        so_far = self.endings.get(reason, 0)
        self.endings[reason] = so_far + 1
        if not so_far:
            self.ending_seeds[reason] = seed
        if self._record:
            row = (seed, tuple(scores), winner, reason, len(chains), longest, shuffles or 0)
            self.records.append(row)
