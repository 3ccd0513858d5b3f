"""Rulesets, boards and games as JSON data."""

from __future__ import annotations

import re

from rules_engine import Game, Result, Ruleset, Tile
from rules_engine.protocol.rpc import Json
from rules_engine.toolkit import source_of

_TILE_KEYS = (
    "symbol", "code", "name", "color", "matches", "wild", "fixed", "hole", "kind", "base", "owner",
    "links", "icon", "becomes",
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
    if not hidden.isdisjoint(_words_in(source.data.get("scoring"), source.data.get("formulas"))):
        data["steps"] = [step | {"explanation": []} for step in data["steps"]]
    return {key: value for key, value in data.items() if key != "counters"}


def _words_in(text: object, formulas: Json | None) -> set[str]:
    """With those of the named formulas that it uses."""
    words = set(re.findall(r"\w+", str(text)))
    others = {name: each for name, each in (formulas or {}).items() if name not in words}
    used = [each for name, each in (formulas or {}).items() if name in words]
    return words | _words_in(used, others) if used else words


def _tile(tile: Tile) -> Json:
    return {key: getattr(tile, key) for key in _TILE_KEYS} | {"data": dict(tile.data)}
