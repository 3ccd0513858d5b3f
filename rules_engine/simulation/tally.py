"""What is known of some consecutive games, in a form that can be sent and added up."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from rules_engine.simulation.stats import Distribution
from rules_engine.simulation.workers.batch import Batch
from rules_engine.simulation.workers.study import Study


@dataclass
class LevelTally:
    """As for `Study`. Goals and cells go by their numbers."""

    winners: dict[int, Distribution] = field(default_factory=dict)
    left: dict[int, Distribution] = field(default_factory=dict)
    short_of_moves: int = 0
    stars: Counter[int] = field(default_factory=Counter)
    made: Counter[str] = field(default_factory=Counter)
    cleared: Counter[int] = field(default_factory=Counter)
    stayed: Counter[int] = field(default_factory=Counter)

    @classmethod
    def of(cls, study: Study) -> LevelTally:
        return cls(
            {needed: Distribution._of(*s.export()) for needed, s in study.winners.items()},
            {goal: Distribution._of(*left.export()) for goal, left in enumerate(study.left)},
            study.short_of_moves,
            Counter(study.stars.export()[0]),
            Counter(study.made),
            Counter(dict(enumerate(study.cleared))),
            Counter(dict(enumerate(study.stayed))),
        )

    def absorb(self, later: LevelTally) -> None:
        for mine, theirs in ((self.winners, later.winners), (self.left, later.left)):
            for key, values in theirs.items():
                mine.setdefault(key, Distribution())._absorb(values)
        self.short_of_moves += later.short_of_moves
        self.stars.update(later.stars)
        self.made.update(later.made)
        self.cleared.update(later.cleared)
        self.stayed.update(later.stayed)

    def scores_within(self, budget: int) -> Distribution:
        """Of the games that so many moves would win."""
        scores = Distribution()
        for needed in sorted(self.winners):
            if needed <= budget:
                scores._absorb(self.winners[needed])
        return scores


@dataclass
class Tally:
    scores: list[Distribution]
    length: Distribution = field(default_factory=Distribution)
    chains: Distribution = field(default_factory=Distribution)
    longest_chain: Distribution = field(default_factory=Distribution)
    shuffles: Distribution = field(default_factory=Distribution)
    wins: Counter[int] = field(default_factory=Counter)
    endings: Counter[str | None] = field(default_factory=Counter)  # None: cut off
    ending_seeds: dict[str | None, int] = field(default_factory=dict)
    level: LevelTally = field(default_factory=LevelTally)

    @classmethod
    def empty(cls, players: int) -> Tally:
        return cls([Distribution() for _ in range(players)])

    @classmethod
    def of(cls, batch: Batch) -> Tally:
        return cls(
            [Distribution._of(*score.export()) for score in batch.scores],
            Distribution._of(*batch.length.export()),
            Distribution._of(*batch.chains.export()),
            Distribution._of(*batch.longest_chain.export()),
            Distribution._of(*batch.shuffles.export()),
            Counter(batch.winners.export()[0]),
            Counter(batch.endings),
            batch.ending_seeds,
            LevelTally() if batch.study is None else LevelTally.of(batch.study),
        )

    @property
    def games(self) -> int:
        return self.length.count

    def absorb(self, later: Tally) -> None:
        for mine, theirs in zip(self._distributions(), later._distributions(), strict=True):
            mine._absorb(theirs)
        self.wins.update(later.wins)
        self.endings.update(later.endings)
        self.ending_seeds = later.ending_seeds | self.ending_seeds
        self.level.absorb(later.level)

    def _distributions(self) -> list[Distribution]:
        return [*self.scores, self.length, self.chains, self.longest_chain, self.shuffles]
