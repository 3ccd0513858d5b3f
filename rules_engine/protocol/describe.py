"""Rulesets, boards and games as JSON data."""

from __future__ import annotations

from dataclasses import asdict

from rules_engine import Board, Game, Ruleset, Tile
from rules_engine.protocol.rpc import Json
from rules_engine.toolkit import preview_of, source_of, split_piece

_TILE_KEYS = (
    "symbol", "code", "name", "color", "matches", "wild", "fixed", "hole", "kind", "base", "owner",
    "links", "icon",
)  # fmt: skip


def ruleset(rules: Ruleset) -> Json:
    return {
        "name": rules.name,
        "width": rules.width,
        "height": rules.height,
        "hidden_rows": rules.hidden_rows,
        "hex": rules.board().grid.hex,
        "players": rules.players,
        "tiles": [_tile(tile) for tile in rules.tiles],
    }


def board(board: Board) -> Json:
    """`grid` spares a client from splitting rows, whose symbols may be of any length."""
    grid = [[board[x, y] for x in range(board.width)] for y in range(board.height)]
    return {"board": board.rows(), "grid": grid, "layers": board.layers}


def state(game: Game) -> Json:
    return (
        board(game.board)
        | _each_players(game)
        | {
            "scores": game.scores,
            "counters": game.counters,
            "player": game.player,
            "mid_turn": game.mid_turn,
            "path": game.path,
            "preview": _preview(game, game.player),
            "over": game.over,
            "winner": game.winner,
            "reason": game.reason,
            "seed": game.seed,
        }
    )


def page_ruleset(rules: Ruleset) -> Json:
    """All that a page needs to draw a game."""
    profile = source_of(rules).profile
    return ruleset(rules) | {
        "description": rules.description,
        "playable": rules.playable,
        "gravity": "down" if rules.gravity == "other" else rules.gravity,
        "boards": rules.players if profile.boards_each else 1,
        "shaped": profile.pieces is not None,
        "labels": profile.labels,
        "portals": profile.portals,
        "detectors": profile.detectors,
        "goals": rules.goals if rules.players == 1 else [],
        "level": profile.level and asdict(profile.level),
    }


def page_state(game: Game) -> Json:
    """The seed is text, since JavaScript would round a long one."""
    return state(game) | {"moves": game.moves, "seed": str(game.seed)}


def _each_players(game: Game) -> Json:
    if not source_of(game.rules).profile.boards_each:
        return {}
    return {
        "boards": [board(b) | {"preview": _preview(game, i)} for i, b in enumerate(game.boards)]
    }


def _preview(game: Game, player: int) -> list[list[str]]:
    return [split_piece(piece, game.rules.piece_size) for piece in preview_of(game, player)]


def _tile(tile: Tile) -> Json:
    return {key: getattr(tile, key) for key in _TILE_KEYS} | {"data": dict(tile.data)}
