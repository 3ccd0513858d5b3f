"""The options that start a game from a position."""

from __future__ import annotations

import argparse
from typing import Any

from rules_engine import Ruleset
from rules_engine.cli import common

OPTIONS = ("board", "pieces", "player", "scores", "counters")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--player", metavar="N", type=_player, help="who moves, from 0; by default the marks say")
    add("--scores", metavar="0,40", type=_scores, help="each player's points so far")
    add("--counters", metavar="NAME=N,...", type=_counters, help="like moves_left=5")


def options(rules: Ruleset, args: argparse.Namespace) -> dict[str, Any]:
    board = None if args.board is None else common.starting_board(rules, args.board)
    return {name: getattr(args, name) for name in OPTIONS} | {"board": board}


def _player(text: str) -> int | str:
    return text if text == "auto" else _number(text)


def _scores(text: str) -> list[int]:
    return [_number(word) for word in text.split(",")]


def _counters(text: str) -> dict[str, Any]:
    return dict(map(common.setting, text.split(",")))


def _number(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"expected a whole number, not {text!r}") from None
