"""What a level may add to its game, each with all that it takes to work as a designer expects.

Changes go by dotted key.
"""

from __future__ import annotations

from typing import Any, Literal

from rules_engine import RulesEngineError, Ruleset, RulesetError
from rules_engine.toolkit import source_of, vary

Furniture = Literal["hole", "blocker", "ingredient"]

_TILES: dict[Furniture, tuple[str, dict[str, Any]]] = {
    "hole": ("_~^", {"hole": True}),
    "blocker": ("#%&=", {"color": "#b98a55", "matches": False, "fixed": True, "look": "crate"}),
    "ingredient": ("c$!", {"color": "#c2185b", "matches": False, "icon": "🍒"}),
}


def new_tile(rules: Ruleset, name: Furniture) -> tuple[str, dict[str, Any]]:
    """Its symbol, and the changes."""
    symbols, tile = _TILES[name]
    taken = "".join(tile.symbol for tile in rules.tiles).lower()
    symbol = next((symbol for symbol in symbols if symbol not in taken), None)
    if symbol is None:
        raise RulesEngineError(f"no symbol is free for another {name}, so add it in the text")
    changes: dict[str, Any] = {f"tiles.{symbol}": {"name": name, **tile}}
    if name == "blocker":
        changes["effects.+"] = {"type": "clear_adjacent", "tiles": symbol}
        changes |= sliding(rules)
    if name == "ingredient":
        changes[f"tiles.{symbol}"]["becomes"] = symbol  # so that it outlives a blast
        changes |= _spared_by_shuffles(rules, symbol)
    return symbol, changes


def sliding(rules: Ruleset) -> dict[str, Any]:
    """Where the board refills, so do the cells that a blocker shelters."""
    data = source_of(rules).data
    refills = data.get("refill", {}).get("type", "none") != "none"
    is_wanted = refills and "slide" not in data.get("gravity", {"slide": False})
    return if_allowed(rules, {"gravity.slide": True}) if is_wanted else {}


def if_allowed(rules: Ruleset, changes: dict[str, Any]) -> dict[str, Any]:
    try:
        vary(rules, changes)
    except RulesetError:
        return {}
    return changes


def _spared_by_shuffles(rules: Ruleset, symbol: str) -> dict[str, Any]:
    changes = {}
    for index, effect in enumerate(source_of(rules).data.get("after", [])):
        if effect.get("type") == "shuffle":
            earlier = f"({effect['where']}) and " if "where" in effect else ""
            changes[f"after.{index}.where"] = f'{earlier}not tile("{symbol}")'
    return changes
