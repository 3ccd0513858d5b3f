"""A level as the Paint panel sees it, and that panel's changes as a ruleset's text."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

import tomli_w

from rules_engine import RulesEngineError, Ruleset
from rules_engine.authoring.editing import drawing
from rules_engine.protocol.rpc import Json
from rules_engine.toolkit import (
    board_view,
    layout_of,
    load_document,
    parse_document,
    read_ruleset,
    source_of,
)


def sketch_of(rules: Ruleset) -> Json:
    """The layout with its `?` cells, and the level as it is written."""
    data = source_of(rules).data
    return board_view(rules.board()) | {
        "grid": layout_of(rules),
        "level": data.get("level"),
        "dealt": data["board"].get("fill", "none") != "none",
    }


def as_written(changes: Json) -> Json:
    """With each grid as rows of text."""
    return {
        key: drawing(value) if key == "board.layout" or key.startswith("layers.") else value
        for key, value in changes.items()
    }


def as_a_level(rules: Ruleset, text: str, file: str, is_saved: bool) -> str | None:
    """In place of a bundled game's text, whose examples are of a plain board: one that extends it.

    It carries over the edits to a copy. A file that has been edited stays as its maker wrote it.
    """
    source = source_of(rules)
    own = source.resolved.document.data
    for offer in source.catalog.offers("ruleset") if file.endswith(".toml") else []:
        with suppress(RulesEngineError):
            theirs = offer.read().data
            edits = _edits(theirs, own)
            is_its_copy = text == read_ruleset(offer.value) if is_saved else "examples" not in edits
            if own.get("examples") and is_its_copy:
                head = {"name": f"{rules.name} level", "extends": offer.name}
                shorter = tomli_w.dumps(head | edits, multiline_strings=True)
                level = load_document(parse_document(shorter, file), source.catalog)
                if source_of(level).fingerprint == source.fingerprint:
                    return shorter
    return None


def _edits(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    return {
        key: _edits(old[key], value)
        if isinstance(value, dict) and isinstance(old.get(key), dict)
        else value
        for key, value in new.items()
        if old.get(key) != value
    }
