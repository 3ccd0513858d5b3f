"""`rules-engine resolve`."""

from __future__ import annotations

import argparse

from rules_engine import Board, Result, Ruleset
from rules_engine.cli import common
from rules_engine.cli.paint import Painter, Panel
from rules_engine.toolkit import printable


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_ruleset(parser)
    parser.add_argument("board", metavar="BOARD", help=common.BOARD_HELP)
    parser.add_argument("--seed", metavar="N", type=int, help="fix the refills")
    parser.add_argument(
        "--put",
        metavar="X,Y=TILE",
        type=_placement,
        action="append",
        default=[],
        help="put a tile first",
    )
    parser.add_argument(
        "--hit", metavar="X,Y", type=common.cell, action="append", help="hit a cell first"
    )
    parser.add_argument(
        "--no-events", action="store_true", help="give only the result, as a very large board needs"
    )
    common.add_json(parser)


def run(args: argparse.Namespace) -> int:
    rules = common.load_rules(args)
    board = common.read_board(rules, args.board)
    result = rules.resolve(board, args.seed, not args.no_events, put=dict(args.put), hit=args.hit)
    if args.json:
        common.print_json(result.as_dict())
    else:
        _print_chain(rules, board, result)
    return 0


def _print_chain(rules: Ruleset, before: Board, result: Result) -> None:
    """A resolved turn, step by step."""
    painter, board, panels = Painter(rules), before.copy(), []
    for event in result.opening:
        board.apply(event)
    for number, step in enumerate(result.steps, 1):
        marked = {cell for match in step.matches for cell in match.cells}
        marked |= {event.cell for event in step.events if event.cause}
        panels.append(Panel(f"Step {number}  {step.points:+,}", board.copy(), marked))
        for event in step.events:
            board.apply(event)
    panels.append(Panel("Result", result.board))
    for indices, lines in painter.bands(panels):
        print(*lines, sep="\n")
        for index in indices:
            for sum_ in result.steps[index].explanation if index < len(result.steps) else []:
                print(painter.faint(f" {index + 1:>2}. {printable(sum_)}"))
        print()
    steps, points = common.plural(result.chains, "step"), common.plural(result.score, "point")
    print(painter.bold(f"{steps}, {points}"))
    if result.counters:
        print(printable(", ".join(f"{name} {value:,}" for name, value in result.counters.items())))


def _placement(text: str) -> tuple[tuple[int, int], str]:
    place, equals, symbol = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"expected X,Y=TILE, not {text!r}")
    return common.cell(place), symbol
