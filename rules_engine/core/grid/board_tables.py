"""Boards that come dressed as tables: with borders, in Markdown, in JSON, or with a header row."""

from __future__ import annotations

import re
from string import ascii_uppercase
from typing import Any

from rules_engine.core.grid.geometry import Grid
from rules_engine.core.grid.tileset import TileSet
from rules_engine.support.errors import BoardError

_RULE = re.compile(r"\s*(?:[|+][-=:+|\s]*-[-=:+|\s]*|[-:\s]*---[-:\s]*\|[-:|\s]*)\s*")
_WRAPPING = re.compile(r"\s*(```[a-z]*|sep=.)\s*")  # a Markdown fence, or a spreadsheet's note
_BAR = re.compile(r"(?<!\\)\|")
_FEWEST_LABELS = 3


def from_json(text: str) -> list[Any] | None:
    """The rows of a JSON list of lists or of strings; None for any other text."""
    if not re.match(r'\s*\[\s*[\["]', text):
        return None
    import json  # slow to import

    try:
        return list(json.loads(text))
    except (ValueError, RecursionError):
        return None


def undressed(text: str, tiles: TileSet, grid: Grid, may_be_short: bool) -> list[str]:
    """The lines of a board, with blank ones in place of those that are no part of it."""
    if text.count("/") > 2 * grid.height + 5:
        raise BoardError(f"this has {text.count('/')} rows, but the board is {grid.height} high")
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    if len(lines) > grid.height + 1:  # refused here, so that a huge one is refused at once
        rows = sum(map(bool, map(str.strip, lines)))
        if rows > 2 * grid.height + 5:
            raise BoardError(f"this has {rows} rows, but the board is {grid.height} high")
    if ("```" in text or "sep=" in text) and tiles.reader.find("`") is None:
        lines = ["" if _WRAPPING.fullmatch(line) else line for line in lines]
    if "|" in text and not any(symbol.startswith("|") for symbol in tiles.symbols):
        lines = _without_bars(lines, tiles, grid.width)
    return _without_labels(lines, tiles, grid, may_be_short)


def _without_bars(lines: list[str], tiles: TileSet, width: int) -> list[str]:
    def is_rule(line: str) -> bool:
        return bool(_RULE.fullmatch(line[:10_000])) and tiles.reader.find("-") is None

    rows = [line.strip() for line in lines if line.strip() and not is_rule(line)]
    boxed = all(len(row) > 1 and row[0] == row[-1] == "|" for row in rows)
    ruled = [i for i, line in enumerate(lines) if "|" in line and is_rule(line)]
    if not (rows and (boxed or ruled)):
        return lines
    bare = []
    for row in rows:
        inside = row[1:-1] if boxed else row
        cells = [cell.strip().replace("\\|", "|") for cell in _BAR.split(inside)]
        bare.append(",".join(cells) if len(cells) >= width > 1 else inside.strip() or ".")
    first = next(i for i, line in enumerate(lines) if line.strip() and not is_rule(line))
    if first + 1 in ruled and not bare[0].strip(","):  # the blank header that Markdown needs
        first, bare = first + 2, bare[1:]
    return [""] * first + bare


def _without_labels(lines: list[str], tiles: TileSet, grid: Grid, may_be_short: bool) -> list[str]:
    filled = [i for i, line in enumerate(lines) if line.strip()]
    if len(filled) < 2 or grid.width < _FEWEST_LABELS:
        return lines
    top, width = filled[0], int(grid.width)
    labels = [
        label.strip().strip('"') for label in re.split(r"[,;\t]", lines[top], maxsplit=width + 1)
    ]
    indexed = len(labels) > width and not labels[0]
    labels = labels[indexed : width + indexed]
    numbered = labels in ([str(x + start) for x in range(width)] for start in (0, 1))
    if not (numbered or labels == list(ascii_uppercase[:width])):
        return lines
    rows = filled[-1] - top + 1
    if not indexed and rows <= grid.height and None not in tiles.reader.find_all(labels):
        if may_be_short and (numbered or rows < grid.height):
            raise BoardError(
                "this row may be a header of column labels, or may be tiles. Remove it, or write "
                "the board with spaces between its cells",
                top + 1,
            )
        return lines
    body = [re.sub(r"^[^,;\t]*.?", "", line) if indexed else line for line in lines[top + 1 :]]
    return [""] * (top + 1) + body
