"""A game as one of its players may see it."""

from __future__ import annotations

from typing import Any

from rules_engine.core.grid.board import Board
from rules_engine.core.play.game import Game, state_of
from rules_engine.core.play.ruleset import made_from
from rules_engine.core.resolution.state import State


def view(game: Game, player: int | None) -> dict[str, Any]:
    """With no player, it is what a spectator of every board sees."""
    state, labels = state_of(game), made_from(game.rules).profile.labels
    seen = board_view(state.board)
    if state.book.boards_each:
        seen["boards"] = [
            board_view(side.board) | _pieces(state, owner, player)
            for owner, side in enumerate(state.every_side())
        ]
    return seen | {
        "scores": game.scores,
        "counters": {k: v for k, v in game.counters.items() if labels[k.partition(".")[0]]},
        "player": game.player,
        "mid_turn": game.mid_turn,
        "path": [list(cell) for cell in game.path],
        **_pieces(state, game.player, player),
        "over": game.over,
        "winner": game.winner,
        "losers": list(game.outcome.losers) if game.outcome else [],
        "reason": game.reason,
    }


def board_view(board: Board) -> dict[str, Any]:
    """`grid` spares a client from splitting rows, whose symbols may be of any length."""
    grid = [[board[x, y] for x in range(board.width)] for y in range(board.height)]
    return {"board": board.rows(), "grid": grid, "layers": board.layers}


def _pieces(state: State, owner: int, viewer: int | None) -> dict[str, Any]:
    """Players share one sequence, so a rival who is ahead has pieces that the viewer cannot see."""
    pieces, sides = state.preview(owner), state.every_side()
    if viewer is not None and len(sides) > 1:
        horizon = sides[viewer].dealt + len(state.preview(viewer))
        pieces = pieces[: max(0, horizon - sides[owner].dealt)]
    held, symbols = state.held_piece(sides[owner % len(sides)].piece), state.book.tiles.symbols
    return {
        "preview": [[symbols[code] for code in piece] for piece in pieces],
        "held": [symbols[code] for code in held] or None,
    }
