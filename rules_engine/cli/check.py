"""`rules-engine check`."""

from __future__ import annotations

import argparse
from typing import Any

from rules_engine import RulesEngineError, RulesetError
from rules_engine.cli import common
from rules_engine.toolkit import Verdict, printable, run_examples, source_of


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_ruleset(parser, nargs="+")
    common.add_json(parser)


def run(args: argparse.Namespace) -> int:
    reports: list[dict[str, Any]] = []
    code = 0
    for name in args.ruleset:
        try:
            verdicts = _check(args, name)
        except RulesEngineError as error:
            common.complain(error)
            reports.append(
                {"ruleset": name, "ok": False, "errors": str(error).split("\n"), "examples": []}
            )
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
            print(
                printable(
                    f"{name}: {f'{len(failed)} of {total} failed' if failed else f'ok, {total}'}"
                )
            )
    if args.json:
        common.print_json({"rulesets": reports})
    return code


def _check(args: argparse.Namespace, name: str) -> list[Verdict]:
    rules = common.load_rules(args, name)
    if rules.playable:
        try:
            game = rules.new_game(seed=0)
        except RulesetError as error:  # it cannot be dealt
            raise RulesetError(source_of(rules).resolved.problem(("board",), str(error))) from None
        if game.over:
            common.complain(
                f"{name}: note: a new game is over at once ({game.reason}); is board.fill set?"
            )
    return run_examples(rules)
