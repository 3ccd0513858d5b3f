"""`rules-engine detect`."""

from __future__ import annotations

import argparse

from rules_engine import Bag, Board, BoardError, Random, Ruleset
from rules_engine.cli import common
from rules_engine.cli.paint import Painter


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_ruleset(parser)
    parser.add_argument("board", metavar="BOARD", nargs="?", help=common.BOARD_HELP)
    parser.add_argument("--random", action="store_true", help="deal a board instead")
    parser.add_argument("--seed", metavar="N", type=int, help="fix that deal")
    parser.add_argument(
        "--at", metavar="X,Y", type=common.cell, help="only the matches through this cell"
    )
    common.add_json(parser)


def run(args: argparse.Namespace) -> int:
    if args.random == (args.board is not None):
        raise BoardError("give either a BOARD or --random")
    rules = common.load_rules(args)
    board = _deal(rules, args.seed) if args.random else common.read_board(rules, args.board)
    matches = rules.detect(board, at=args.at)
    if args.json:
        common.print_json(
            {"matches": [match.as_dict() for match in matches], "board": board.rows()}
        )
        return 0
    painter = Painter(rules)
    marked = {cell for match in matches for cell in match.cells}
    print(*(row.rstrip() for row in painter.rows(board, marked)), "", sep="\n")
    for match in matches:
        print(f"{match.tile} x{len(match)}:", *(f"{x},{y}" for x, y in match.cells))
    found, cells = common.plural(len(matches), "match"), common.plural(len(marked), "cell")
    print(painter.bold(f"{found}, {cells}"))
    return 0


def _deal(rules: Ruleset, seed: int | None) -> Board:
    weights = [(tile.code, tile.weight) for tile in rules.tiles if tile.weight]
    if len(weights) < 2:  # one tile alone would make one big match
        weights.append((0, weights[0][1] if weights else 1))
    bag, random = Bag(weights), Random(seed)
    symbols = [".", *(tile.symbol for tile in rules.tiles)]
    layout = rules.board().array()
    return rules.board([[symbols[code or bag.draw(random)] for code in row] for row in layout])
