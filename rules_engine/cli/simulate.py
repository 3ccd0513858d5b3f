"""`rules-engine simulate`."""

from __future__ import annotations

import argparse
import itertools
import math
import os
import threading
from contextlib import ExitStack
from functools import partial
from typing import Any

from rules_engine import RulesEngineError, Ruleset
from rules_engine.authoring.packs import levels_in
from rules_engine.cli import common
from rules_engine.cli.main import BAD_INPUT, INTERRUPTED
from rules_engine.cli.simulate_output import print_pack, print_report, progress_bar
from rules_engine.cli.stopping import Terminated
from rules_engine.simulation import Summary, files, play_game, simulate
from rules_engine.simulation.job import DEFAULT_MAX_MOVES, Job
from rules_engine.toolkit import check_goals, extras, printable, seed_from, vary, warn_if_slow

_MOST_VARIANTS = 100

Faults = dict[str, str] | None  # of a pack's levels, by file; None where one fault stops the run


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "RULESET may also be a folder of levels."
    common.add_ruleset(parser)
    add = parser.add_argument
    add("--games", metavar="N", type=common.count, default=1000, help="how many (default: 1000)")
    add(
        "--bot", metavar="B", type=common.bot, action="append", default=[],
        help="a bot for all, or repeat it for each player; like mcts or beam:width=8,depth=2 "
        "(default: random; for a level, greedy)",
    )  # fmt: skip
    add("--seed", metavar="N", type=int, help="repeat a run exactly")
    add(
        "--max-moves", metavar="N", type=common.count, default=DEFAULT_MAX_MOVES,
        help="cut a game off after this many (default: %(default)s)",
    )  # fmt: skip
    add(
        "--vary", metavar="KEY=A,B", type=_variation, action="append", default=[],
        help="compare values on the same seeds, like detectors.0.min=3,4,5",
    )  # fmt: skip
    add("--jobs", metavar="N", type=common.count, help="how many processes (default: one a core)")
    add("--scheduler", metavar="ADDRESS", help="play on this Dask cluster")
    add("--csv", metavar="FILE", help="write a row for each game")
    add("--html", metavar="FILE", help="write a report with charts")
    add(
        "--save-game", metavar=("SEED", "FILE"), nargs=2,
        help="play only the game with this seed, taken from a report or a CSV, and save it",
    )  # fmt: skip
    common.add_json(parser)


def run(args: argparse.Namespace) -> int:
    if levels := levels_in(args.ruleset, args.plugin):
        return _run_pack(levels, args)
    rules = common.load_rules(args)
    if args.save_game:
        return _save_game(rules, args)
    settings = _settings(args.vary)
    variants = {label: _variant(rules, label, changes, args) for label, changes in settings.items()}
    runs = _simulate_with_files(variants, args, None)
    if args.json:
        common.print_json(_comparison(runs, settings) if args.vary else runs[""].as_dict())
    else:
        print_report(runs)
    return INTERRUPTED if any(summary.partial for summary in runs.values()) else 0


def _run_pack(paths: list[str], args: argparse.Namespace) -> int:
    if args.vary or args.save_game:
        raise RulesEngineError("--vary and --save-game take one level, not a folder")
    levels, faults = {}, {}
    for path in paths:
        try:
            rules = Job(common.load_rules(args, path), args.bot, args.max_moves).rules
            check_goals(rules)
            levels[os.path.basename(path)] = rules
        except RulesEngineError as error:
            faults[os.path.basename(path)] = str(error)
    runs = _simulate_with_files(levels, args, faults)
    for name, fault in faults.items():
        common.complain(fault if name in fault else f"{name}: {fault}")
    if args.json:
        reports = {name: run.as_dict() for name, run in runs.items()}
        reports |= {name: {"error": fault} for name, fault in faults.items()}
        names = map(os.path.basename, paths)
        common.print_json({"levels": [{"file": name, **reports[name]} for name in names]})
    else:
        print_pack(runs, faults)
    return INTERRUPTED if any(run.partial for run in runs.values()) else BAD_INPUT * bool(faults)


def _simulate_with_files(
    variants: dict[str, Ruleset], args: argparse.Namespace, faults: Faults
) -> dict[str, Summary]:
    if args.csv and args.html and os.path.realpath(args.csv) == os.path.realpath(args.html):
        raise RulesEngineError("--csv and --html name the same file")
    if args.html is not None:
        extras.require("report", "matplotlib")
    warn_if_slow()
    with ExitStack() as stack:
        html = table = None
        if args.html is not None:
            html = stack.enter_context(files.replacing(args.html, "simulation report"))
        if args.csv is not None:
            players = max((variant.players for variant in variants.values()), default=1)
            draft = stack.enter_context(files.replacing(args.csv, "table of simulated games"))
            table = files.GameTable(draft, players, "" not in variants)
        runs = _simulate_all(variants, table, args, faults)
        if html:
            from rules_engine.simulation import page  # only now, so that workers stay light

            if faults is None:
                html.write(page.render(runs))
            else:
                html.write(page.render_pack(args.ruleset, runs, [*faults.values()]))
    return runs


def _simulate_all(
    variants: dict[str, Ruleset],
    table: files.GameTable | None,
    args: argparse.Namespace,
    faults: Faults,
) -> dict[str, Summary]:
    runs: dict[str, Summary] = {}
    seed, stopped = seed_from(args.seed), threading.Event()
    with ExitStack() as stack:
        executor = workers = None
        if args.scheduler is not None:
            from rules_engine.simulation.cluster import connect

            executor, workers = stack.enter_context(connect(args.scheduler))
        show = stack.enter_context(progress_bar(args.games * len(variants)))

        def note(label: str, summary: Summary) -> None:
            runs[label] = summary
            if show:
                show(sum(run.games for run in runs.values()))

        for label, rules in variants.items():
            try:
                simulate(
                    rules, args.games, bots=args.bot, seed=seed, max_moves=args.max_moves,
                    jobs=args.jobs or workers, executor=executor, progress=partial(note, label),
                    cancel=stopped, on_game=table.rows_for(label) if table else None,
                )  # fmt: skip
            except RulesEngineError as error:
                if faults is None:
                    raise _about_variant(label, error) from error
                faults[label] = str(error)
                runs.pop(label, None)
            except KeyboardInterrupt as stop:
                if label not in runs or isinstance(stop, Terminated):
                    raise
                stopped.set()
    return runs


def _save_game(rules: Ruleset, args: argparse.Namespace) -> int:
    for flag in ("vary", "csv", "html"):
        if getattr(args, flag):
            hint = "; pick a variant with --set" if flag == "vary" else ""
            raise RulesEngineError(f"--save-game plays one game, so it takes no --{flag}{hint}")
    text, path = args.save_game
    try:
        seed = int(text)
    except ValueError:
        raise RulesEngineError(f"--save-game: a seed is a whole number, not {text!r}") from None
    common.check_output(path, "saved game")
    game = play_game(rules, seed, bots=args.bot, max_moves=args.max_moves)
    game.save(path)
    if args.json:
        outcome = {"scores": game.scores, "over": game.over, "winner": game.winner}
        common.print_json({"seed": seed, "moves": len(game.moves), **outcome})
    else:
        moves, scores = common.plural(len(game.moves), "move"), " to ".join(map(str, game.scores))
        print(printable(f"saved {path}: {moves}, score {scores}, {game.reason or 'cut off'}"))
    return 0


def _settings(variations: list[tuple[str, list[Any]]]) -> dict[str, dict[str, Any]]:
    """Every combination of the values, by label."""
    choices = dict(variations)
    if len(choices) < len(variations):
        raise RulesEngineError("--vary names a key twice; list all its values in one place")
    if math.prod(map(len, choices.values())) > _MOST_VARIANTS:
        raise RulesEngineError(f"--vary makes more than the limit of {_MOST_VARIANTS} variants")
    settings = {}
    for values in itertools.product(*choices.values()):
        changes = dict(zip(choices, values, strict=True))
        label = " ".join(f"{key}={_spell(value)}" for key, value in changes.items())
        if label in settings:
            raise RulesEngineError(f"--vary gives {label} twice")
        settings[label] = changes
    return settings


def _spell(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _variant(
    rules: Ruleset, label: str, changes: dict[str, Any], args: argparse.Namespace
) -> Ruleset:
    try:
        return Job(vary(rules, changes) if changes else rules, args.bot, args.max_moves).rules
    except RulesEngineError as error:
        raise _about_variant(label, error) from error


def _about_variant(label: str, error: RulesEngineError) -> RulesEngineError:
    return RulesEngineError(f"--vary {label}: {error}" if label else str(error))


def _comparison(runs: dict[str, Summary], settings: dict[str, dict[str, Any]]) -> dict[str, Any]:
    variants = [{"set": settings[label], **run.as_dict()} for label, run in runs.items()]
    totals = {key: sum(each[key] for each in variants) for key in ("games", "moves", "seconds")}
    return totals | {"partial": any(run.partial for run in runs.values()), "variants": variants}


def _variation(text: str) -> tuple[str, list[Any]]:
    key, _, listed = text.partition("=")
    values = common.toml_or_text(f"[{listed}]")  # TOML first: a value may have commas of its own
    if not isinstance(values, list):
        values = [common.toml_or_text(value.strip()) for value in listed.split(",")]
    if not key.strip() or not values or "" in values:
        raise argparse.ArgumentTypeError(f"expected KEY=VALUE,VALUE, not {text!r}")
    return key.strip(), values
