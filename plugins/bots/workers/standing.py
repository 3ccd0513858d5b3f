"""How well a game stands for one player."""

from __future__ import annotations

from rules_engine import Game


def outcome(game: Game, player: int) -> int:
    """1 for a win, -1 for a loss, and 0 for a draw or a game that goes on."""
    ended = game.outcome
    return 0 if ended is None else -1 if player in ended.losers else int(ended.winner == player)
