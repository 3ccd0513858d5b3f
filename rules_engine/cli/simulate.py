"""`rules-engine simulate`."""

from __future__ import annotations

import argparse
import itertools
import math
import os
import threading
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING, Any

from rules_engine import RulesEngineError, Ruleset
from rules_engine.cli import common
from rules_engine.cli.main import INTERRUPTED
from rules_engine.cli.simulate_output import print_report, progress_bar
from rules_engine.simulation import Summary, files, play_game, simulate
from rules_engine.simulation.job import DEFAULT_MAX_MOVES, LARGEST_COUNT, Job
from rules_engine.toolkit import extras, printable, seed_from, vary, warn_if_slow

if TYPE_CHECKING:
    from concurrent.futures import Executor

_MOST_VARIANTS = 100


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_ruleset(parser)
    add = parser.add_argument
    add("--games", metavar="N", type=_count, default=1000, help="how many (default: 1000)")
    add(
        "--bot", metavar="B", type=common.bot, action="append", default=[],
        help="a bot for all, or repeat it for each player; like mcts or beam:width=8,depth=2 "
        "(default: random)",
    )  # fmt: skip
    add("--seed", metavar="N", type=int, help="repeat a run exactly")
    add(
        "--max-moves", metavar="N", type=_count, default=DEFAULT_MAX_MOVES,
        help="cut a game off after this many (default: %(default)s)",
    )  # fmt: skip
    add(
        "--vary", metavar="KEY=A,B", type=_variation, action="append", default=[],
        help="compare values on the same seeds, like detectors.0.min=3,4,5",
    )  # fmt: skip
    add("--jobs", metavar="N", type=_count, help="how many processes (default: one a core)")
    add("--scheduler", metavar="ADDRESS", help="play on this Dask cluster")
    add("--csv", metavar="FILE", help="write a row for each game")
    add("--html", metavar="FILE", help="write a report with charts")
    add(
        "--save-game", metavar=("SEED", "FILE"), nargs=2,
        help="play only the game with this seed, taken from a report or a CSV, and save it",
    )  # fmt: skip
    common.add_json(parser)


def run(args: argparse.Namespace) -> int:
    rules = common.load_rules(args)
    if args.save_game:
        return _save_game(rules, args)
    settings = _settings(args.vary)
    variants = {label: _variant(rules, label, changes, args) for label, changes in settings.items()}
    if args.csv and args.html and os.path.realpath(args.csv) == os.path.realpath(args.html):
        raise RulesEngineError("--csv and --html name the same file")
    warn_if_slow()
    with ExitStack() as stack:
        write_page = None if args.html is None else _open_page(stack, args.html)
        table = None
        if args.csv is not None:
            players = max(variant.players for variant in variants.values())
            draft = stack.enter_context(files.replacing(args.csv))
            table = files.GameTable(draft, players, bool(args.vary))
        runs = _simulate_all(variants, table, args)
        if write_page:
            write_page(runs)
    if args.json:
        common.print_json(_comparison(runs, settings) if args.vary else runs[""].as_dict())
    else:
        print_report(runs)
    return INTERRUPTED if any(summary.partial for summary in runs.values()) else 0


def _simulate_all(
    variants: dict[str, Ruleset], table: files.GameTable | None, args: argparse.Namespace
) -> dict[str, Summary]:
    runs: dict[str, Summary] = {}
    seed, stopped = seed_from(args.seed), threading.Event()
    with ExitStack() as stack:
        executor, workers = _open_cluster(stack, args.scheduler)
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
                raise _about_variant(label, error) from error
            except KeyboardInterrupt:
                if label not in runs:
                    raise
                stopped.set()
    return runs


def _open_cluster(stack: ExitStack, address: str | None) -> tuple[Executor | None, int | None]:
    if address is None:
        return None, None
    from rules_engine.simulation.cluster import connect

    return stack.enter_context(connect(address))


def _open_page(stack: ExitStack, path: str) -> Callable[[dict[str, Summary]], None]:
    extras.require("report", "matplotlib")
    draft = stack.enter_context(files.replacing(path))

    def write(runs: dict[str, Summary]) -> None:
        from rules_engine.simulation import page  # only now, so that workers stay light

        draft.write(page.render(runs))

    return write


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


def _count(text: str) -> int:
    if not (text.isdecimal() and len(text) < 20 and 1 <= int(text) <= LARGEST_COUNT):
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 to 10^14, not {text!r}")
    return int(text)


def _variation(text: str) -> tuple[str, list[Any]]:
    key, _, listed = text.partition("=")
    values = common.toml_or_text(f"[{listed}]")  # TOML first: a value may have commas of its own
    if not isinstance(values, list):
        values = [common.toml_or_text(value.strip()) for value in listed.split(",")]
    if not key.strip() or not values or "" in values:
        raise argparse.ArgumentTypeError(f"expected KEY=VALUE,VALUE, not {text!r}")
    return key.strip(), values
