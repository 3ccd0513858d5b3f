"""How well a game stands for one player."""

from __future__ import annotations

from rules_engine import Game


def outcome(game: Game, player: int) -> int:
    """1 for a win, -1 for a loss, and 0 for a draw or a game that goes on."""
    winner = game.winner
    if winner is not None:
        return 1 if winner == player else -1
    return -1 if game.over and game.rules.players == 1 else 0
