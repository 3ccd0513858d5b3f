"""What a simulation found."""

from __future__ import annotations

from copy import deepcopy
from typing import Any, NamedTuple

from rules_engine.simulation.job import Job
from rules_engine.simulation.stats import Rate
from rules_engine.simulation.tally import Tally
from rules_engine.toolkit import STUCK


class Record(NamedTuple):
    """One game. `reason` is None if it was cut off at the move limit."""

    seed: int
    scores: tuple[int, ...]
    winner: int | None
    reason: str | None
    moves: int
    longest_chain: int
    shuffles: int


class Summary:
    """The outcome of `simulate`. If it is `partial`, it covers the run's first `games` games.

    Rates: `wins` by player (a lone player's is the pass rate), `no_winner` and `cut_off`,
    which add up to all games; `endings` by reason, and `stuck` for "no legal move".
    Distributions: `scores` by player, `length`, `longest_chain` and `shuffles` over games,
    and `chains` over moves; `shuffles` is empty if the ruleset never reshuffles.
    `ending_seeds` has the seed of a game for each reason.
    """

    def __init__(self, job: Job, seed: int, requested: int, tally: Tally, seconds: float) -> None:
        tally = deepcopy(tally)  # the run may go on
        games = tally.games
        self.rules = job.rules
        self.bots = job.seats()
        self.max_moves = job.max_moves
        self.seed = seed
        self.requested = requested
        self.seconds = seconds
        self.games = games
        self.partial = games < requested
        self.moves = tally.length.total
        self.mean_score = [score.mean for score in tally.scores]

        self.scores = tally.scores
        self.length = tally.length
        self.chains = tally.chains
        self.longest_chain = tally.longest_chain
        self.shuffles = tally.shuffles

        self.wins = [Rate(tally.wins[player], games) for player in range(job.rules.players)]
        self.cut_off = Rate(tally.endings[None], games)
        self.no_winner = Rate(games - tally.wins.total() - self.cut_off.count, games)
        self.stuck = Rate(tally.endings[STUCK], games)
        reasons = [reason for reason in tally.endings if reason is not None]
        reasons.sort(key=lambda reason: (-tally.endings[reason], reason))
        self.endings = {reason: Rate(tally.endings[reason], games) for reason in reasons}
        self.ending_seeds = {reason: tally.ending_seeds[reason] for reason in reasons}

    def as_dict(self) -> dict[str, Any]:
        """JSON data. For the same arguments and seed, only `seconds` differs."""
        return {
            "ruleset": self.rules.name,
            "bots": self.bots,
            "seed": self.seed,
            "max_moves": self.max_moves,
            "requested": self.requested,
            "partial": self.partial,
            "games": self.games,
            "moves": self.moves,
            "mean_score": self.mean_score,
            "seconds": self.seconds,
            "wins": [rate.as_dict() for rate in self.wins],
            "no_winner": self.no_winner.as_dict(),
            "cut_off": self.cut_off.as_dict(),
            "stuck": self.stuck.as_dict(),
            "endings": {
                reason: rate.as_dict() | {"seed": self.ending_seeds[reason]}
                for reason, rate in self.endings.items()
            },
            "scores": [score.as_dict() for score in self.scores],
            "length": self.length.as_dict(),
            # The moves of one game are not independent, so an interval would mislead.
            "chains": self.chains.as_dict() | {"interval": None},
            "longest_chain": self.longest_chain.as_dict(),
            "shuffles": self.shuffles.as_dict() | {"total": self.shuffles.total},
        }

    def __repr__(self) -> str:
        games = f"{self.games} of {self.requested}" if self.partial else self.games
        return f"<Summary {self.rules.name!r}, {games} games, seed {self.seed}>"
