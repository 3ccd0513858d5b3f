"""`rules-engine solve`."""

from __future__ import annotations

import argparse
from collections.abc import Iterable

from rules_engine import Game
from rules_engine.cli import common, position
from rules_engine.interaction.wording import move_text
from rules_engine.solver import Answer, solve
from rules_engine.solver.solving import MAX_MOVES, SECONDS
from rules_engine.toolkit import cores, printable, source_of, warn_if_slow

NO_SOLUTION = 1


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_ruleset(parser)
    parser.add_argument(
        "board", metavar="BOARD", nargs="?", help=f"{common.BOARD_HELP}; by default it is dealt"
    )
    parser.add_argument(
        "--pieces", metavar="RG,BB", type=common.pieces, help="a fixed queue, in place of a link's"
    )
    position.configure(parser)
    aim = parser.add_mutually_exclusive_group()
    aim.add_argument("--all", action="store_true", help="list every solution")
    aim.add_argument("--best", action="store_true", help="seek the best score, whatever the goal")
    aim.add_argument(
        "--forced", action="store_true",
        help="say whether the mover wins, loses or draws against best play",
    )  # fmt: skip
    parser.add_argument(
        "--seconds", metavar="S", type=float, default=SECONDS,
        help="the time limit (default: %(default)s)",
    )  # fmt: skip
    parser.add_argument(
        "--max-moves", metavar="N", type=int, default=MAX_MOVES,
        help="the longest line to consider (default: %(default)s)",
    )  # fmt: skip
    parser.add_argument(
        "--seed", metavar="N", type=int,
        help="the seed of the deal, the pieces and the refills (default: a level's own, or 0)",
    )  # fmt: skip
    parser.add_argument(
        "--jobs", metavar="N", type=int, default=cores(),
        help="how many processes a long search uses (default: one a core)",
    )  # fmt: skip
    common.add_json(parser)


def run(args: argparse.Namespace) -> int:
    rules = common.load_rules(args)
    if args.seed is None:
        level = source_of(rules).profile.level
        args.seed = (level and level.seed) or 0
    game = rules.new_game(args.seed, **position.options(rules, args))
    warn_if_slow()
    answer = solve(
        game, all=args.all, best=args.best, seconds=args.seconds, max_moves=args.max_moves,
        forced=args.forced, jobs=args.jobs,
    )  # fmt: skip
    if args.json:
        common.print_json(vars(answer) | {"seed": args.seed})
    else:
        print(printable(_verdict(answer, game, args)))
        if game.rules.players > 1 and not args.forced:
            print("The search moved for every player. For best play by both, use --forced.")
        for moves in answer.solutions:
            print(_spelt(moves))
        if answer.solutions:
            common.complain(f"To play a line, give `play` the same start and --seed {args.seed}.")
        if not answer.solutions and answer.score > game.scores[0]:
            print(f"The best line seen scores {answer.score:,}: {_spelt(answer.best)}")
    return 0 if answer.solutions else NO_SOLUTION


def _verdict(answer: Answer, start: Game, args: argparse.Namespace) -> str:
    if args.forced:
        return _forced_verdict(answer)
    if answer.status == "no solution":
        moves = common.plural(args.max_moves, "move")
        bound = "" if args.max_moves == MAX_MOVES else f" in {moves}"
        return f"No solution{bound}: every line was searched."
    if answer.status == "gave up":
        return "Gave up at the search's limit: there may still be a solution."
    game = start.copy()
    for move in answer.solutions[0]:
        game.play(move)
    length = common.plural(len(answer.solutions[0]), "move")
    points = common.plural(game.scores[0], "point")
    if answer.status == "best score":
        missed = " It is no win." * (start.rules.winnable and game.winner != 0)
        return f"Best {'possible' if answer.complete else 'found'}: {points} in {length}.{missed}"
    if args.all:
        count = common.plural(len(answer.solutions), "solution")
        more = "no others" if answer.complete else "gave up before the end, so there may be more"
        return f"{count} ({game.reason}); {more}."
    return f"Solved in {length}, with {points} ({game.reason})."


def _forced_verdict(answer: Answer) -> str:
    if answer.status == "gave up":
        return "Gave up at the search's limit: the result is not known."
    length = common.plural(len(answer.best), "move")
    if answer.status == "draw":
        return f"A draw with best play. One such line has {length}."
    verb = "wins" if answer.status == "win" else "loses"
    return f"The player to move {verb} against best play. One such line has {length}."


def _spelt(moves: Iterable[tuple[int, ...]]) -> str:
    """As `play --moves` takes them."""
    return " ".join(map(move_text, moves))
