"""What a report says, whether in a terminal or on a page. Its text is all printable."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

from rules_engine.simulation.stats import Distribution, Rate
from rules_engine.simulation.summary import Summary
from rules_engine.toolkit import STUCK, printable

T = TypeVar("T")
Variants: TypeAlias = Mapping[str, Summary]  # by label; a lone run's label is empty
Items: TypeAlias = Callable[[Summary], Iterator[tuple[str, T]]]  # what is measured in one run
Grouped: TypeAlias = dict[str, dict[str, T]]  # by what is measured, then by variant

_CHAINS = "chain, by move"
_HEAT = {
    "cleared": "tiles cleared in a game, by cell",
    "stays": "share of games that leave it, by cell",
}


@dataclass
class Table:
    """The first `labels` columns hold words, and the others numbers."""

    header: list[str]
    rows: list[list[str]]
    labels: int


def title(variants: Variants) -> str:
    return printable(next(iter(variants.values())).rules.name)


def facts(variants: Variants) -> list[str]:
    """How the run was made, and how far it got."""
    runs = list(variants.values())
    games, moves = sum(run.games for run in runs), sum(run.moves for run in runs)
    seconds, bots = sum(run.seconds for run in runs), " against ".join(runs[0].bots)
    lines = [f"games {games:,}, moves {moves:,}, {seconds:.2f} s; seed {runs[0].seed}; bot {bots}"]
    for label, run in variants.items():
        if run.partial:
            which = f" with {label}" if label else ""
            lines.append(f"PARTIAL: stopped after {run.games:,} of {run.requested:,} games{which}")
    return [printable(line) for line in lines]


def pack_table(levels: Variants) -> Table:
    """A row for each level."""
    header = ["level", "moves", "passed (95% interval)", "median score", "most often unmet"]
    rows = []
    for name, run in levels.items():
        budget = str(len(run.pass_rate_by_moves) // 2 or "")
        unmet = {  # in hundredths of the lost games
            goal: sum(bool(left.quantile(n / 100)) for n in range(101))
            for goal, left in run.near_misses.items()
            if left.total
        }
        median = f"{run.scores[0].quantile(0.5) or 0:,}"
        worst = max(unmet, key=unmet.__getitem__, default="")
        rows.append([printable(name), budget, str(run.wins[0]), median, printable(worst)])
    return Table(header, rows, 1)


def tables(variants: Variants) -> list[Table]:
    share = "share (95% interval)"
    spread = ["mean", "95% ±", "min", "5%", "median", "95%", "max", "seed of max"]
    made = [
        _table(variants, ["outcome", "games", share], outcomes, _rate_cells),
        _table(variants, ["ending", "games", share, "seed of one"], _endings, list),
        _table(variants, ["measure", *spread], _measure_cells, list),
        _table(variants, ["budget", "games won", share], _budgets, _rate_cells),
        _table(variants, ["special", "made in a game"], _made, list),
    ]
    return [each for each in made if each.rows]


def _table(
    variants: Variants, header: list[str], items: Items[T], cells: Callable[[T], list[str]]
) -> Table:
    compare = any(variants)
    rows = [
        ["" if index else name, *[variant] * compare, *cells(value)]
        for name, group in grouped(variants, items).items()
        for index, (variant, value) in enumerate(group.items())
    ]
    return Table([header[0], *["variant"] * compare, *header[1:]], rows, 1 + compare)


def grouped(variants: Variants, items: Items[T]) -> Grouped[T]:
    groups: Grouped[T] = {}
    for variant, run in variants.items():
        for name, value in items(run) if run.games else ():
            groups.setdefault(printable(name), {})[printable(variant)] = value
    return groups


def outcomes(run: Summary) -> Iterator[tuple[str, Rate]]:
    if run.rules.players > 1:
        for player, rate in enumerate(run.wins):
            yield f"player {player + 1} wins", rate
        yield "draw", run.no_winner
    elif run.wins[0].count or run.rules.winnable:
        yield "passed", run.wins[0]
        for stars, rate in enumerate(run.stars):
            yield f"  with {stars} star{'s' * (stars != 1)}", rate
        yield "failed", run.no_winner
    else:
        yield "ended", run.no_winner
    yield "cut off at the move limit", run.cut_off


def _endings(run: Summary) -> Iterator[tuple[str, list[str]]]:
    for reason, rate in run.endings.items():
        name = f"{reason} (stuck)" if reason == STUCK else reason
        yield name, [*_rate_cells(rate), str(run.ending_seeds[reason])]


def measures(run: Summary) -> Iterator[tuple[str, Distribution]]:
    for player, score in enumerate(run.scores):
        yield f"score, player {player + 1}" if len(run.scores) > 1 else "score", score
    yield "moves", run.length
    if run.chains.count:
        yield _CHAINS, run.chains
    yield "longest chain", run.longest_chain
    if run.shuffles.count:
        yield "reshuffles", run.shuffles
    for goal, left in run.near_misses.items():
        if left.count:
            yield f"left in lost games: {goal}", left


def curve(run: Summary) -> list[Rate]:
    """The pass rate for each budget, from 0."""
    return [Rate(round(share * run.games), run.games) for share in run.pass_rate_by_moves]


def heat_maps(run: Summary) -> Iterator[tuple[str, list[list[float]]]]:
    return ((_HEAT[key], grid) for key, grid in run.heat.items() if any(map(any, grid)))


def _budgets(run: Summary) -> Iterator[tuple[str, Rate]]:
    """A dozen or so, among them the level's own."""
    rates = curve(run)
    own, step = len(rates) // 2, max(1, len(rates) // 12)
    for moves in range(own % step or step, len(rates), step):
        yield f"{moves} move{'s' * (moves != 1)}", rates[moves]


def _made(run: Summary) -> Iterator[tuple[str, list[str]]]:
    for name, mean in run.made.items():
        yield name, [f"{mean:.2f}"]


def _rate_cells(rate: Rate) -> list[str]:
    return [f"{rate.count:,}", str(rate)]


def _measure_cells(run: Summary) -> Iterator[tuple[str, list[str]]]:
    for name, values in measures(run):
        interval = None if name == _CHAINS else values.interval
        reach = interval[1] - values.mean if interval else 0.0
        places = 0 if reach >= 10 else 2 if reach >= 0.01 else 3
        spread = [values.min, *map(values.quantile, (0.05, 0.5, 0.95)), values.max]
        cells = [f"{values.mean:,.{places}f}", f"{reach:,.{places}f}" if interval else ""]
        yield name, [*cells, *(f"{number:,}" for number in spread), str(values.max_seed)]
