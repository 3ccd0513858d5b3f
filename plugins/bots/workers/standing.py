"""How well a game stands for one player."""

from __future__ import annotations

from rules_engine import Game


def outcome(game: Game, player: int) -> int:
    """1 for a win, -1 for a loss, and 0 for a draw or a game that goes on."""
    ended = game.outcome
    return 0 if ended is None else -1 if player in ended.losers else int(ended.winner == player)


def cohesion(game: Game, player: int) -> int:
    """How many tiles lie beside their like. Of equal moves, a person would bring more together."""
    boards = game.boards
    board = boards[player % len(boards)]
    return sum([len(board.same(dx, dy)) for dx, dy in board.grid.axes(["horizontal", "vertical"])])
