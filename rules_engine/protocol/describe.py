"""Rulesets, boards and games as JSON data."""

from __future__ import annotations

import re
from dataclasses import asdict

from rules_engine import Game, Result, Ruleset, Tile
from rules_engine.protocol.rpc import Json
from rules_engine.toolkit import source_of, view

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
        "live": rules.live,
        "tiles": [_tile(tile) for tile in rules.tiles],
    }


def turn(result: Result, game: Game) -> Json:
    """Less the counters, which the view has, and any arithmetic that shows a hidden one."""
    source, data = source_of(game.rules), result.as_dict()
    hidden = {name for name, label in source.profile.labels.items() if label is None}
    scoring = str([source.data.get("scoring"), source.data.get("formulas")])
    if not hidden.isdisjoint(re.findall(r"\w+", scoring)):
        data["steps"] = [step | {"explanation": []} for step in data["steps"]]
    return {key: value for key, value in data.items() if key != "counters"}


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
    """A page is the host. The seed is text, since JavaScript would round a long one."""
    more = {"counters": game.counters, "moves": game.moves, "seed": str(game.seed)}
    return view(game, None) | more


def _tile(tile: Tile) -> Json:
    return {key: getattr(tile, key) for key in _TILE_KEYS} | {"data": dict(tile.data)}
