"""`rules-engine replay`."""

from __future__ import annotations

import argparse
import sys
from importlib.util import find_spec

from rules_engine import Game, LiveGame, load_game
from rules_engine.cli import common
from rules_engine.cli.paint import Painter, Panel
from rules_engine.cli.standing import live_standing, print_live_standing, print_standing, standing
from rules_engine.interaction.wording import move_text
from rules_engine.toolkit import shown_game


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a saved game")
    common.add_plugin(parser)
    common.add_json(parser)


def run(args: argparse.Namespace) -> int:
    game: Game | LiveGame = load_game(args.file, plugins=args.plugin)
    if isinstance(game, LiveGame):
        return _replay_live(game, args)
    if args.json:
        common.print_json(
            standing(game)
            | {"name": game.rules.name, "verified": not game.unverified, "given": game.given}
        )
        return int(bool(game.unverified))
    if _has_a_screen():
        from rules_engine.terminal.screens.replay import ReplayApp

        ReplayApp(game).run_to_end()
    else:
        _print_boards(game)
    print_standing(game)
    if given := game.given:
        print(f"Given, not played: {', '.join(given)}.")
    if game.unverified:
        print("Not verified: this is the position that it stored.")
        return 1
    print("Verified: the moves lead to the saved outcome.")
    return 0


def _replay_live(live: LiveGame, args: argparse.Namespace) -> int:
    if args.json:
        trust = {"name": live.rules.name, "verified": True, "given": live.given}
        common.print_json(live_standing(live) | trust)
        return 0
    if _has_a_screen():
        from rules_engine.terminal.screens.live import LiveReplayApp

        LiveReplayApp(live).run_to_end()
    else:
        print(*Painter(live.rules).boards(shown_game(live, 0)), sep="\n")
    print_live_standing(live)
    if given := live.given:
        print(f"Given, not played: {', '.join(given)}.")
    print("Verified: the inputs lead to the saved outcome.")
    return 0


def _has_a_screen() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and find_spec("textual") is not None


def _print_boards(game: Game) -> None:
    panels: list[Panel] = []
    for number, (before, move, result) in enumerate(game.replay(), 1):
        if not panels:
            panels.append(Panel("Start", before.board))
        title = f"{number}. {'host' if move is None else move_text(move)}"
        panels.append(Panel(title + (f"  {result.score:+,}" if result.score else ""), result.board))
    for _, lines in Painter(game.rules).bands(panels or [Panel("Start", game.board)]):
        print(*lines, "", sep="\n")
