"""`rules-engine resolve`."""

from __future__ import annotations

import argparse

from rules_engine.cli import common
from rules_engine.cli.chain import print_chain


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
        print_chain(rules, board, result)
    return 0


def _placement(text: str) -> tuple[tuple[int, int], str]:
    place, equals, symbol = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"expected X,Y=TILE, not {text!r}")
    return common.cell(place), symbol
