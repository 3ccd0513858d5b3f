"""A level as the Paint panel sees it, and that panel's changes as values for the text."""

from __future__ import annotations

from typing import Any

from rules_engine import Ruleset
from rules_engine.protocol.rpc import Json
from rules_engine.toolkit import board_view, source_of


def sketch_of(rules: Ruleset) -> Json:
    """The layout with its `?` cells, and the level as it is written."""
    source, layout = source_of(rules), board_view(rules.board())
    for cell, symbol in source.undecided().items():
        layout["grid"][cell // rules.width][cell % rules.width] = symbol
    dealt = source.data["board"].get("fill", "none") != "none"
    return layout | {"level": source.data.get("level"), "dealt": dealt}


def as_written(changes: Json) -> Json:
    """With each grid as rows of text."""
    return {
        key: _drawing(value) if key == "board.layout" or key.startswith("layers.") else value
        for key, value in changes.items()
    }


def _drawing(grid: list[list[Any]]) -> str:
    cells = [[str(cell or ".") for cell in row] for row in grid]
    width = max(len(cell) for row in cells for cell in row)
    gap = " " if width > 1 else ""
    return "".join(gap.join(cell.ljust(width) for cell in row).rstrip() + "\n" for row in cells)
