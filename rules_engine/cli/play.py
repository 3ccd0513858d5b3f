"""`rules-engine play`."""

from __future__ import annotations

import argparse
import math
import os
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from rules_engine import (
    Game,
    IllegalMoveError,
    LiveGame,
    RulesEngineError,
    Ruleset,
    SaveError,
    load_game,
)
from rules_engine.authoring.packs import levels_in
from rules_engine.cli import common, position
from rules_engine.cli.paint import Painter
from rules_engine.cli.standing import live_standing, print_live_standing, print_standing, standing
from rules_engine.interaction.wording import read_move, split_moves
from rules_engine.terminal.session import Session
from rules_engine.toolkit import extras, limits, printable, read_text, shown_game, starts_live

if TYPE_CHECKING:
    from rules_engine.terminal.screens.live import LiveApp


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "RULESET may also be a saved game, which is resumed, or a folder of levels."
    common.add_ruleset(parser)
    parser.add_argument("--seed", metavar="N", type=int, help="fix the deal, pieces and refills")
    parser.add_argument("--board", metavar="BOARD", help=common.BOARD_HELP)
    parser.add_argument("--pieces", metavar="RG,BB", type=common.pieces, help="a fixed queue")
    position.configure(parser)
    parser.add_argument(
        "--moves", help='play these with no screen, like "2,0 3,1"; or pipe them in'
    )
    parser.add_argument(
        "--bot",
        metavar="B",
        type=common.bot,
        help="your opponent and adviser, like mcts or beam:width=20",
    )
    parser.add_argument(
        "--timer", metavar="SECONDS", type=_seconds, help="on screen, drop or move after this long"
    )
    parser.add_argument("--turns", action="store_true", help="play by turns, even with a [clock]")
    parser.add_argument("--save", metavar="FILE", help="save the game here")
    common.add_json(parser)


def run(args: argparse.Namespace) -> int:
    if levels := levels_in(args.ruleset, args.plugin):
        return _play_pack(levels, args)
    if args.save is not None:
        common.check_output(args.save, "saved game")
    if resumed := _is_save(args.ruleset):
        game = _open(args)
        if isinstance(game, LiveGame):
            return _resume_live(game, args)
        another = _another_like(game)
    else:
        rules = common.load_rules(args)
        options = position.options(rules, args)
        if _is_live(rules, args):
            new_live = partial(rules.new_live_game, **options)
            _report_live(_play_live(new_live(seed=args.seed), new_live, args, args.save).live, args)
            return 0
        another = partial(rules.new_game, **options)
        game = rules.new_game(args.seed, **options)
    bot = None if args.bot is None else game.rules.bot(**args.bot)
    session = Session(game, bot, args.save)
    if args.moves is None and sys.stdin.isatty():
        _play_on_screen(session, another, args.timer, args.ruleset if resumed else None)
    else:
        text = common.read_stdin() if args.moves is None else args.moves
        _play_moves(session, enumerate(split_moves(text), 1))
    session.save()
    _report(session.game, args)
    return 0


def _play_pack(paths: list[str], args: argparse.Namespace) -> int:
    """A win leads on to the next level, and so do any moves that are left over."""
    for option in ("save", *position.OPTIONS):
        if getattr(args, option) is not None:
            raise RulesEngineError(f"--{option} takes one level, not a folder")
    levels = {path: common.load_rules(args, path) for path in paths}
    on_screen = args.moves is None and sys.stdin.isatty()
    text = "" if on_screen else common.read_stdin() if args.moves is None else args.moves
    words = enumerate(split_moves(text), 1)
    for path, rules in levels.items():
        bot = None if args.bot is None else rules.bot(**args.bot)
        session = Session(rules.new_game(args.seed), bot, leads_on=path != paths[-1])
        if _is_live(rules, args):
            live = rules.new_live_game(args.seed)
            app = _play_live(live, rules.new_live_game, args, None, session.leads_on)
            session.game = shown_game(app.live, 0)
            if not app.went_on:
                break
        elif on_screen:
            if not _play_on_screen(session, rules.new_game, args.timer, None):
                break
        else:
            _play_moves(session, words)
            if not session.may_go_on:
                break
    name = os.path.basename(path)
    if not args.json:
        print(printable(f"Level {paths.index(path) + 1} of {len(paths)}: {name}"))
    _report(session.game, args, file=name)
    return 0


def _is_live(rules: Ruleset, args: argparse.Namespace) -> bool:
    by_turns = args.turns or args.moves is not None or args.timer is not None
    return starts_live(rules) and not by_turns and sys.stdin.isatty()


def _resume_live(live: LiveGame, args: argparse.Namespace) -> int:
    if not _is_live(live.rules, args):
        why = "this is a save of a live game, which goes on only in real time, on a screen"
        raise SaveError(f"{args.ruleset}: {why}. `replay` shows how it stands")
    _report_live(_play_live(live, live.rules.new_live_game, args, args.save).live, args)
    return 0


def _play_live(
    live: LiveGame, another: Callable[[], LiveGame], args: argparse.Namespace, path: str | None,
    leads_on: bool = False,
) -> LiveApp:  # fmt: skip
    extras.require("play", "textual")
    from rules_engine.terminal.screens.live import LiveApp

    bot = None if args.bot is None else live.rules.bot(**args.bot)
    app = LiveApp(live, another, bot, path, leads_on)
    try:
        app.run_to_end()
    finally:
        if app.path is not None:
            app.live.save(app.path)
    return app


def _report_live(live: LiveGame, args: argparse.Namespace) -> None:
    if args.json:
        common.print_json(live_standing(live))
    else:
        print(*Painter(live.rules).boards(shown_game(live, 0)), sep="\n")
        print_live_standing(live)


def _report(game: Game, args: argparse.Namespace, **more: str) -> None:
    if args.json:
        common.print_json(standing(game) | more)
    else:
        print(*Painter(game.rules).boards(game), sep="\n")
        print_standing(game)


def _is_save(argument: str) -> bool:
    """Told by content, since a ruleset may be JSON too; not parsed, since it may be cut short."""
    try:
        regular = os.path.isfile(argument)  # a pipe can be read only once
        text = read_text(argument, limits.MAX_FILE_BYTES, SaveError) if regular else ""
    except SaveError:
        return False  # it may still be a bundled name; if not, the loader says what is wrong
    return text.lstrip().startswith("{") and bool(re.search(r'"saved_game"\s*:', text))


def _open(args: argparse.Namespace) -> Game | LiveGame:
    for option in ("seed", "set", *position.OPTIONS):
        if getattr(args, option) not in (None, []):
            raise SaveError(f"{args.ruleset}: --{option} cannot change a saved game")
    return load_game(args.ruleset, plugins=args.plugin)


def _another_like(game: Game) -> Callable[[], Game]:
    save = game.as_dict()
    if "snapshot" in save["start"]:
        return partial(game.rules.resume, save["start"]["snapshot"])
    start = next((before for before, _, _ in game.replay()), game).boards
    puzzle = None if save["pieces"] is None else start if len(start) > 1 else start[0]
    return partial(game.rules.new_game, board=puzzle, pieces=save["pieces"], player=0)


def _play_moves(session: Session, words: Iterable[tuple[int, str]]) -> None:
    session.game.events = False
    session.let_bot_play()
    for number, word in words:
        try:
            session.game.play(read_move(word))
        except IllegalMoveError as error:
            raise IllegalMoveError(f"move {number}: {error}") from None
        session.let_bot_play()
        if session.may_go_on:
            return


def _play_on_screen(
    session: Session, another: Callable[[], Game], timer: float | None, resumed_from: str | None
) -> bool:
    """True if the player asked for the next level."""
    extras.require("play", "textual")
    from rules_engine.terminal.screens.play import PlayApp

    session.save()
    app = PlayApp(session, another, timer, resumed_from)
    app.run_to_end()
    return app.went_on


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise argparse.ArgumentTypeError(f"expected a number of seconds above 0, not {text!r}")
