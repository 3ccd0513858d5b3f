"""`rules-engine generate`."""

from __future__ import annotations

import argparse
import os
import shlex
import threading
from math import inf

from rules_engine import RulesEngineError, Ruleset
from rules_engine.cli import common
from rules_engine.cli.simulate_output import progress_bar
from rules_engine.generation.layouts import LevelMaker
from rules_engine.generation.order import SECONDS, Maker, Order
from rules_engine.generation.packing import Packer
from rules_engine.generation.puzzles import PuzzleMaker
from rules_engine.simulation.tuning import evenly
from rules_engine.toolkit import printable, seed_from, warn_if_slow

TOO_HARD = 1


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_ruleset(parser)
    add, kind = parser.add_argument, parser.add_mutually_exclusive_group(required=True).add_argument
    add("folder", metavar="FOLDER", help="a new one, or a pack to add to")
    add("--count", metavar="N", type=common.count, default=10, help="how many (default: 10)")
    kind("--moves", metavar="M", type=common.count, help="make puzzles that take just so many")
    kind(
        "--pass-rate", metavar="FIRST,LAST", type=common.percents,
        help="make levels like RULESET, whose pass rates go evenly like 90,30",
    )  # fmt: skip
    add("--goal", metavar="FORMULA", help="like 'chain >= 4'; by default the game's own")
    add("--unique", action="store_true", help="each puzzle has one solution")
    add("--seed", metavar="N", type=int, help="repeat a run exactly")
    add(
        "--seconds", metavar="S", type=float, default=SECONDS,
        help="the time limit (default: %(default)s)",
    )  # fmt: skip
    add("--jobs", metavar="N", type=common.count, help="how many processes (default: one a core)")


def run(args: argparse.Namespace) -> int:
    if not 0 < args.seconds < inf:
        raise RulesEngineError(f"the time limit is a number of seconds above 0, not {args.seconds}")
    rules = common.load_rules(args)
    order = Order(_maker(rules, args), args.count, seed_from(args.seed))
    packer = Packer(args.folder, rules, args.ruleset, common.overrides_of(args), order)
    warn_if_slow()
    try:
        with progress_bar(args.count, f"{order.maker.noun}s") as show:
            order.fill(args.seconds, show or (lambda _: None), threading.Event(), args.jobs)
    finally:
        written = packer.write()
        for path, made in written:
            print(printable(f"{path}  {made.note}"))
    if why := order.shortfall():
        common.complain(why)
    if written:
        folder = os.path.join(args.folder, "")  # so that it is no bundled game's name
        print(printable(f"Seed {order.seed}. To try them: rules-engine play {shlex.quote(folder)}"))
    return TOO_HARD * bool(why)


def _maker(rules: Ruleset, args: argparse.Namespace) -> Maker:
    if args.moves:
        return PuzzleMaker(rules, args.moves, args.goal, args.unique)
    if args.goal or args.unique:
        raise RulesEngineError("--goal and --unique are for puzzles, so they go with --moves")
    return LevelMaker(rules, evenly(args.pass_rate, Order.checked(args.count)))
