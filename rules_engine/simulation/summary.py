"""What a simulation found."""

from __future__ import annotations

from copy import deepcopy
from itertools import accumulate
from typing import Any, NamedTuple

from rules_engine.simulation.job import Job
from rules_engine.simulation.stats import Distribution, Rate
from rules_engine.simulation.tally import LevelTally, Tally
from rules_engine.toolkit import STUCK, LevelProfile, source_of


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

    Of a `[level]`, and otherwise empty: entry n of `pass_rate_by_moves` is the share won within n
    moves, up to twice the budget. `near_misses` has, by goal, what lost games left of it. Entry n
    of `stars` is the rate of wins with n stars. `made` has the mean number of each special made in
    a game. `heat` has two grids: how often a cell was "cleared" in a game, and in what share of
    games something "stays" there.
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

        self._study = tally.level
        self.pass_rate_by_moves: list[float] = []
        self.near_misses: dict[str, Distribution] = {}
        self.stars: list[Rate] = []
        self.made: dict[str, float] = {}
        self.heat: dict[str, list[list[float]]] = {}
        if level := source_of(job.rules).profile.level:
            self._describe(level, tally.level)

    def _describe(self, level: LevelProfile, study: LevelTally) -> None:
        games, width = max(1, self.games), self.rules.width
        wins = [study.winners.get(n, Distribution()).count for n in range(2 * level.moves + 1)]
        self.pass_rate_by_moves = [count / games for count in accumulate(wins)]
        for index, goal in enumerate(level.goals):
            name = f"{goal.text} ({goal.counter})" if goal.text in self.near_misses else goal.text
            self.near_misses[name] = study.left.get(index, Distribution())
        if level.stars:
            self.stars = [Rate(study.stars[n], self.games) for n in range(len(level.stars) + 1)]
        self.made = {name: study.made[name] / games for name in sorted(study.made)}
        for name, counts in (("cleared", study.cleared), ("stays", study.stayed)):
            rows = range(self.rules.height)
            self.heat[name] = [[counts[y * width + x] / games for x in range(width)] for y in rows]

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
        } | (self._level_as_dict() if self.pass_rate_by_moves else {})

    def _level_as_dict(self) -> dict[str, Any]:
        return {
            "pass_rate_by_moves": self.pass_rate_by_moves,
            "near_misses": {goal: left.as_dict() for goal, left in self.near_misses.items()},
            "stars": [rate.as_dict() for rate in self.stars],
            "made": self.made,
            "heat": self.heat,
        }

    def __repr__(self) -> str:
        games = f"{self.games} of {self.requested}" if self.partial else self.games
        return f"<Summary {self.rules.name!r}, {games} games, seed {self.seed}>"


def study_of(summary: Summary) -> LevelTally:
    return summary._study  # noqa: SLF001
