"""Finding the budget, or another number, that gives a level some pass rate."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, reduce
from typing import Any

from rules_engine import RulesEngineError, Ruleset
from rules_engine.simulation.stats import Distribution, Rate
from rules_engine.simulation.summary import Summary, study_of
from rules_engine.simulation.tables import curve
from rules_engine.toolkit import MOVES_LEFT, check_goals, limits, quote, source_of, vary

BUDGET = "level.moves"
MAX_MOVES = 100_000  # in one game, where a turn may take many

_LONGEST_TRIED = 500  # unless the level's own budget is longer
_STARS = 3
_SHARE_WITHOUT = (0.02, 0.85)  # of winners: those who miss the first star, and the last

Run = Callable[[Ruleset], Summary]  # always on the same seeds


@dataclass
class Tuned:
    """With no `value`, `why` says what stands in the way."""

    key: str
    value: int | None
    rate: Rate
    interval: tuple[int, int] | None = None  # the values whose rates may be the one asked for
    stars: list[int] = field(default_factory=list)
    why: str = ""

    def changes(self) -> dict[str, Any]:
        """What to write in the level, by dotted key."""
        return {self.key: self.value} | ({"level.stars": self.stars} if self.stars else {})

    def as_dict(self) -> dict[str, Any]:
        rates = {"rate": self.rate.rate, "rate_interval": list(self.rate.interval)}
        return vars(self) | rates | {"games": self.rate.games}


def evenly(percents: list[float], count: int) -> list[float]:
    """So many rates, from the first of these to the last."""
    step = (percents[-1] - percents[0]) / max(1, count - 1)
    return [(percents[0] + step * index) / 100 for index in range(count)]


def tune_budget(rules: Ruleset, target: float, run: Run) -> Tuned:
    """One run gives the rates up to twice its budget, and that is usually enough."""
    level = source_of(rules).profile.level
    if level is None:
        raise RulesEngineError(f"{quote(rules.name)} has no [level], so it has no budget to tune")
    if level.counter != MOVES_LEFT:
        raise RulesEngineError(
            f"{quote(rules.name)} is timed, and bots play by turns: tune a --key"
        )
    check_goals(rules)
    budget, summary = level.moves, run(rules)
    while summary.pass_rate_by_moves[-1] < target and study_of(summary).short_of_moves:
        if 2 * budget >= _LONGEST_TRIED:
            break
        budget = min(4 * budget, _LONGEST_TRIED // 2)
        summary = run(vary(rules, {BUDGET: budget}))
    rates = dict(enumerate(curve(summary)[1 : limits.MAX_BUDGET + 1], 1))
    most = rates[len(rates)]
    if most.rate < target:
        why = f"no budget reaches {target:.0%}: with {len(rates)} moves, the bot passes {most}"
        return Tuned(BUDGET, None, most, why=why)
    if rates[1].interval[0] > target:
        why = f"no budget is tight enough for {target:.0%}: with 1 move, the bot passes {rates[1]}"
        return Tuned(BUDGET, None, rates[1], why=why)
    value = _nearest(rates, target)
    likely = [n for n, rate in rates.items() if n == value or _admits(rate, target)]
    stars = _stars(study_of(summary).scores_within(value), len(level.stars) or _STARS)
    return Tuned(BUDGET, value, rates[value], (min(likely), max(likely)), stars)


def tune_key(
    rules: Ruleset, key: str, span: tuple[int, int] | None, target: float, run: Run
) -> Tuned:
    """By halving a range, over which the rate should only rise or only fall."""
    if rules.players > 1 or not rules.winnable:
        raise RulesEngineError(f"{quote(rules.name)} is no level: one player must be able to win")
    check_goals(rules)
    low, high = span or _span_round(rules, key)
    summary_at = cache(lambda value: run(vary(rules, {key: value})))
    rates = {value: summary_at(value).wins[0] for value in (low, high)}
    if (rates[low].rate - target) * (rates[high].rate - target) > 0:
        ends = f"the bot passes {rates[low].rate:.0%} at {low} and {rates[high].rate:.0%} at {high}"
        why = f"no value from {low} to {high} gives {target:.0%}: {ends}. Try another --range"
        return Tuned(key, None, rates[_nearest(rates, target)], why=why)
    rising = rates[high].rate > rates[low].rate
    while high - low > 1:
        middle = (low + high) // 2
        rates[middle] = summary_at(middle).wins[0]
        low, high = (middle, high) if (rates[middle].rate < target) == rising else (low, middle)
    value = _nearest({low: rates[low], high: rates[high]}, target)
    # Untried values may fit too, as far as the nearest that were seen not to.
    misfits = [n for n, rate in rates.items() if n != value and not _admits(rate, target)]
    least = max([n + 1 for n in misfits if n < value], default=min(rates))
    most = min([n - 1 for n in misfits if n > value], default=max(rates))
    level, stars = source_of(summary_at(value).rules).profile.level, []
    if level is not None:
        winners = study_of(summary_at(value)).scores_within(level.moves)
        stars = _stars(winners, len(level.stars) or _STARS)
    return Tuned(key, value, rates[value], (least, most), stars)


def _span_round(rules: Ruleset, key: str) -> tuple[int, int]:
    def inner(data: Any, name: str) -> Any:
        return data[int(name)] if isinstance(data, list) else data[name]

    try:
        value: Any = reduce(inner, key.split("."), rules.as_dict())
    except (LookupError, TypeError, ValueError):
        raise RulesEngineError(f"the ruleset does not set {quote(key)}, so give --range") from None
    if type(value) is not int or value < 0:
        raise RulesEngineError(f"{key} is {quote(value)}, and not a whole number from 0 to tune")
    return max(value // 4, min(value, 1)), max(4 * value, 8)


def _nearest(rates: dict[int, Rate], target: float) -> int:
    return min(rates, key=lambda value: abs(rates[value].rate - target))


def _admits(rate: Rate, target: float) -> bool:
    return rate.interval[0] <= target <= rate.interval[1]


def _stars(winners: Distribution, count: int) -> list[int]:
    """Round scores that nearly every winner reaches, for the first, and few for the last."""
    stars: list[int] = []
    first, last = _SHARE_WITHOUT
    for index in range(count if winners.count else 0):
        score = winners.quantile(first + (last - first) * index / max(1, count - 1)) or 0
        unit = 10 ** max(0, int(math.log10(max(1, abs(score)))) - 1)
        stars.append(max(score - score % unit, stars[-1] + unit if stars else score - unit))
    return stars
