"""`rules-engine check`."""

from __future__ import annotations

import argparse
from collections import Counter
from typing import Any

from rules_engine import Game, RulesEngineError
from rules_engine.authoring.assets import Shelf
from rules_engine.authoring.packs import levels_in
from rules_engine.authoring.review import review
from rules_engine.cli import common
from rules_engine.toolkit import STUCK, Verdict, printable, state_of


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "RULESET may also be a folder of levels."
    common.add_ruleset(parser, nargs="+")
    common.add_json(parser)


def run(args: argparse.Namespace) -> int:
    reports: list[dict[str, Any]] = []
    code = 0
    names = [each for given in args.ruleset for each in levels_in(given, args.plugin) or [given]]
    for name in names:
        try:
            verdicts = _check(args, name)
        except RulesEngineError as error:
            common.complain(error)
            errors = str(error).split("\n")
            reports.append({"ruleset": name, "ok": False, "errors": errors, "examples": []})
            code = 2
            continue
        failed = [verdict for verdict in verdicts if verdict.failures]
        for verdict in failed:
            for failure in verdict.failures:
                first, *rest = str(failure).split("\n")
                common.complain("\n".join([f"{first} ({verdict.name})", *rest]))
        code = max(code, 1 if failed else 0)
        examples = [{"name": v.name, "failures": list(map(str, v.failures))} for v in verdicts]
        reports.append({"ruleset": name, "ok": not failed, "errors": [], "examples": examples})
        if not args.json:
            total = common.plural(len(verdicts), "example")
            standing = f"{len(failed)} of {total} failed" if failed else f"ok, {total}"
            print(printable(f"{name}: {standing}"))
    if args.json:
        common.print_json({"rulesets": reports})
    return code


def _check(args: argparse.Namespace, name: str) -> list[Verdict]:
    found = review(common.load_rules(args, name), Shelf(), examples_may_fail=True)
    if (game := found.opening) and game.over:
        common.complain(f"{name}: note: a new game is over at once ({game.reason}); {_why(game)}")
    return found.verdicts


def _why(game: Game) -> str:
    """A guess at why there is no move, from what one of them is told."""
    state = state_of(game)
    moves = state.book.required_moves()
    reasons = Counter(str(moves.part.why_illegal(state, move)) for move in moves.all()[:1000])
    if game.reason != STUCK or not reasons:
        return "are there pieces to play?"
    told = "; ".join(reason for reason, _ in reasons.most_common(3))
    return f"is board.fill set? Moves are told: {told}"
