"""Printing where a game stands."""

from __future__ import annotations

from typing import Any

from rules_engine import Game, LiveGame
from rules_engine.cli.common import plural
from rules_engine.cli.paint import Painter
from rules_engine.interaction.wording import counter_texts, state_text
from rules_engine.toolkit import FRAMES_A_SECOND, printable, shown_game


def standing(game: Game) -> dict[str, Any]:
    board = game.board
    return {
        "scores": game.scores,
        "over": game.over,
        "winner": game.winner,
        "reason": game.reason,
        "losers": game.outcome.losers if game.outcome else [],
        "player": game.player,
        "board": board.rows(),
        **({"layers": board.layers} if board.layers else {}),
        **({"boards": [each.rows() for each in game.boards]} if len(game.boards) > 1 else {}),
        "counters": game.counters,
        "preview": game.preview,
        "held": game.held,
        "seed": game.seed,
        "moves": game.moves,
    }


def live_standing(live: LiveGame) -> dict[str, Any]:
    return standing(shown_game(live, 0)) | {"moves": live.moves, "frame": live.frame}


def print_live_standing(live: LiveGame) -> None:
    minutes, seconds = divmod(live.frame // FRAMES_A_SECOND, 60)
    print_standing(shown_game(live, 0), f"{minutes}:{seconds:02}")


def print_standing(game: Game, time: str | None = None) -> None:
    painter = Painter(game.rules)
    scores = " : ".join(f"{score:,}" for score in game.scores)
    print(painter.bold("In play" if time and not game.over else state_text(game)))
    print(f"Score {scores} after {time or plural(len(game.moves), 'move')}, seed {game.seed}")
    if counters := counter_texts(game.rules, game.counters):
        print(", ".join(map(" ".join, counters)))
    if game.preview and not game.over:
        held = f"; held: {game.held}" if game.held else ""
        print(printable(f"Next: {', '.join(game.preview)}{held}"))
