"""What is known of some consecutive games, in a form that can be sent and added up."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from rules_engine.simulation.stats import Distribution
from rules_engine.simulation.workers.batch import Batch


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

    def _distributions(self) -> list[Distribution]:
        return [*self.scores, self.length, self.chains, self.longest_chain, self.shuffles]
