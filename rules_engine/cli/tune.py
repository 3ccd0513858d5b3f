"""`rules-engine tune`."""

from __future__ import annotations

import argparse
import os
from collections.abc import Callable
from contextlib import suppress

from rules_engine import RulesEngineError, Ruleset
from rules_engine.authoring.editing import with_values
from rules_engine.authoring.packs import levels_in
from rules_engine.cli import common
from rules_engine.cli.main import BAD_INPUT
from rules_engine.cli.simulate_output import difficulty_curve, progress_bar, table_lines
from rules_engine.simulation import Summary, simulate
from rules_engine.simulation.tables import Table
from rules_engine.simulation.tuning import (
    BUDGET,
    MAX_MOVES,
    Run,
    Tuned,
    evenly,
    tune_budget,
    tune_key,
)
from rules_engine.toolkit import (
    load_document,
    parse_document,
    printable,
    read_ruleset,
    rewrite_text,
    seed_from,
    source_of,
    warn_if_slow,
)

OUT_OF_REACH = 1


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "RULESET may also be a folder of levels."
    common.add_ruleset(parser)
    add = parser.add_argument
    add(
        "--pass-rate", metavar="PERCENT", type=common.percents, required=True,
        help="like 35; for a folder, 90,30 goes evenly from the first level to the last",
    )  # fmt: skip
    add("--bot", metavar="B", type=common.bot, default="greedy", help="(default: greedy)")
    add("--games", metavar="N", type=common.count, default=1000, help="in each run (default: 1000)")
    add("--seed", metavar="N", type=int, help="repeat a run exactly")
    add("--jobs", metavar="N", type=common.count, help="how many processes (default: one a core)")
    add("--key", default=BUDGET, help="a whole number to tune instead, like level.goals.0.count")
    add("--range", metavar="LOW,HIGH", type=_range, help="for --key; by default a quarter to 4×")
    add("--write", action="store_true", help="put the value and the stars in the file")
    common.add_json(parser)


def run(args: argparse.Namespace) -> int:
    paths = levels_in(args.ruleset, args.plugin)
    _check(args, paths)
    args.seed, targets = seed_from(args.seed), evenly(args.pass_rate, len(paths or [0]))
    warn_if_slow()
    results: dict[str, Tuned | str] = {}
    with progress_bar(args.games * len(paths or [0]) if args.key == BUDGET else None) as show:
        runner = _runner(args, show)
        for path, target in zip(paths or [args.ruleset], targets, strict=True):
            try:
                results[path] = _tune(path, target, runner, args)
            except RulesEngineError as error:
                if paths is None:
                    raise
                results[path] = str(error)
    (_report_pack if paths else _report)(results, args)
    if any(isinstance(each, str) for each in results.values()):
        return BAD_INPUT
    return OUT_OF_REACH * any(isinstance(r, Tuned) and r.value is None for r in results.values())


def _runner(args: argparse.Namespace, show: Callable[[int], object] | None) -> Run:
    done = 0  # games, in the earlier runs

    def play(rules: Ruleset) -> Summary:
        nonlocal done
        summary = simulate(
            rules, args.games, bots=args.bot, seed=args.seed, max_moves=MAX_MOVES, jobs=args.jobs,
            progress=show and (lambda so_far: show(done + so_far.games)),
        )  # fmt: skip
        done += summary.games
        return summary

    return play


def _check(args: argparse.Namespace, paths: list[str] | None) -> None:
    if len(args.pass_rate) > 1 and paths is None:
        raise RulesEngineError("two pass rates are for a folder of levels")
    if args.range and args.key == BUDGET:
        raise RulesEngineError("--range goes with --key; every budget is tried in one run")
    if args.write and args.set:
        raise RulesEngineError("--write would save values that hold only with --set")
    if args.write and paths is None and not os.path.isfile(args.ruleset):
        raise RulesEngineError(f"--write needs a file of your own, not {args.ruleset!r}")
    if args.write:
        for path in paths or [args.ruleset]:
            common.check_output(path)


def _tune(path: str, target: float, runner: Run, args: argparse.Namespace) -> Tuned:
    text = read_ruleset(path) if args.write else ""
    rules = common.load_rules(args, path)
    if args.key == BUDGET:
        tuned = tune_budget(rules, target, runner)
    else:
        tuned = tune_key(rules, args.key, args.range, target, runner)
    if args.write and tuned.value is not None:
        edited = with_values(rules, text, path, tuned.changes())
        load_document(parse_document(edited, path), source_of(rules).catalog)
        if read_ruleset(path) != text:
            raise RulesEngineError(f"{path}: it changed while it was tuned, so nothing was written")
        try:
            rewrite_text(path, edited)
        except OSError as error:
            raise RulesEngineError(f"{path}: cannot write: {error.strerror}") from None
    return tuned


def _report(results: dict[str, Tuned | str], args: argparse.Namespace) -> None:
    (tuned,) = results.values()
    assert isinstance(tuned, Tuned)
    if args.json:
        common.print_json(tuned.as_dict() | {"seed": args.seed})
    elif tuned.value is None:
        print(printable(tuned.why[0].upper() + tuned.why[1:] + "."))
    else:
        print(printable(f"{tuned.key} = {_value(tuned)}"))
        print(f"The bot passes {tuned.rate} of {tuned.rate.games:,} games; seed {args.seed}.")
        if tuned.stars:
            print(f"level.stars = {tuned.stars}, from the winners' scores")
        if args.write:
            print(printable(f"Written to {args.ruleset}."))


def _report_pack(results: dict[str, Tuned | str], args: argparse.Namespace) -> None:
    rows, rates, levels = [], {}, []
    for path, tuned in results.items():
        name = os.path.basename(path)
        if isinstance(tuned, str):
            common.complain(tuned if name in tuned else f"{name}: {tuned}")
            levels.append({"file": name, "error": tuned})
            rows.append([printable(name), "cannot be tuned", "", ""])
            continue
        levels.append({"file": name, **tuned.as_dict()})
        if tuned.value is None:
            common.complain(f"{name}: {tuned.why}")
        rates[printable(name)] = tuned.rate.rate
        stars = " ".join(f"{score:,}" for score in tuned.stars)
        rows.append([printable(name), _value(tuned), str(tuned.rate), stars])
    if args.json:
        common.print_json({"levels": levels, "seed": args.seed})
    else:
        header = ["level", printable(args.key), "passed (95% interval)", "stars"]
        print(*table_lines(Table(header, rows, 1)), "", *difficulty_curve(rates), sep="\n")
        found = sum(isinstance(r, Tuned) and r.value is not None for r in results.values())
        print(f"\nSeed {args.seed}." + f" Wrote {found} of {len(results)} files." * args.write)


def _value(tuned: Tuned) -> str:
    if tuned.interval is None:
        return "out of reach"
    low, high = tuned.interval
    return f"{tuned.value}" + f" (or {low} to {high})" * (low < high)


def _range(text: str) -> tuple[int, int]:
    with suppress(ValueError):
        low, high = map(int, text.split(","))
        if low < high:
            return low, high
    raise argparse.ArgumentTypeError(f"expected two whole numbers, the lower first, not {text!r}")
