"""Turning a caller's text or arrays into a board."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Mapping
from itertools import islice
from math import prod
from typing import Any

from rules_engine.core.grid.board import Board, layers_of, make_board, tiles_of
from rules_engine.core.grid.board_tables import Table
from rules_engine.core.grid.board_text import (
    most_lines,
    numbered_rows,
    read_text,
    unified,
    wrong_height,
)
from rules_engine.core.grid.geometry import Grid
from rules_engine.core.grid.links import check_links
from rules_engine.core.grid.tile import TileCodes
from rules_engine.core.grid.tileset import TileSet
from rules_engine.support.errors import BoardError
from rules_engine.support.limits import MAX_CELLS, MAX_LAYER_VALUE, MAX_RULESET_BYTES
from rules_engine.support.wording import quote

_JSON = re.compile(r"""\ufeff?\s*+(?:(?:```|//).*+\s*+){0,9}(\[\s*+[\["']|\{\s*+")""")
_BLANK_LINES = re.compile(r"\n(?: *+\n)++")
_NOTHING = ',;"\t \n'
_EMPTY_ROWS = re.compile(r'\n(?:[,;"\t ]*+\n)++')
_TITLE = re.compile(r"[^\n]*([A-Z][a-z]{2}|[a-z]{3} )[^\n]*")
_MOST_PARTS = 100


def read_board(
    layout: Board, falls_down: bool, source: object, values: Mapping[Any, str] | None,
    layers: Mapping[str, Any],
) -> Board:  # fmt: skip
    """A board like `layout`, with the cells of `source` if there is one, and these layers."""
    tiles, grid = tiles_of(layout), layout.grid
    cells = layout.codes()
    if source is not None:
        if isinstance(source, str):
            source = _from_json(source, grid.size) or source
        if isinstance(source, str):
            rows = Table(tiles, grid, falls_down).read(source)
        else:
            rows = read_cells(source, values, tiles, grid)
        missing = grid.height - len(rows)
        if missing < 0 or (missing and not falls_down):
            advice = ". Write each empty row as dots" if missing > 0 else ""
            raise wrong_height(len(rows), grid, advice)
        only_holes = bytes([code if hole else 0 for code, hole in enumerate(tiles.holes)])
        top = cells[: missing * grid.width].translate(only_holes.ljust(256, b"\0"))
        cells = top + b"".join(rows)
    under = bytearray(bytes(layers_of(layout)))
    for name, drawing in layers.items():
        start = tiles.layer(name) * grid.size
        under[start : start + grid.size] = read_layer(name, drawing, grid.width, grid.height)
    board = make_board(tiles, grid, cells, bytes(under))
    if source is not None:
        check_links(board)
    return board


def split_boards(source: object, players: int) -> list[Any]:
    """One for each player: from a list of them, or from text with blank lines between."""
    if isinstance(source, str):
        source = _from_json(source, MAX_CELLS) or _split_text(unified(source), players)
    boards = [source] if isinstance(source, Board) else _listed(source, "the boards are a list")
    if len(boards) != players:
        given = len(boards) if len(boards) < _MOST_PARTS else "many more"
        raise BoardError(
            f"each of the {players} players has a board, but this gives {given}. Give a list of "
            "boards, or text with a blank line between them. Write an empty one as a row of dots"
        )
    return boards


def _split_text(text: str, players: int) -> list[str]:
    """At blank lines, or else at a sheet's empty rows. A title stays with its board."""
    text = text.strip("\n ")
    parts = _BLANK_LINES.split(text, _MOST_PARTS)
    if len(parts) == 1:
        first, end = len(text) - len(text.lstrip(_NOTHING)), len(text.rstrip(_NOTHING))
        gaps = list(islice(_EMPTY_ROWS.finditer(text, first, end), _MOST_PARTS))
        cuts = _even_cuts(text, gaps, players) or [gap.start() + 1 for gap in gaps]
        starts = [0, *(text.index("\n", cut) + 1 for cut in cuts)]
        parts = [text[a:b] for a, b in zip(starts, [*cuts, None], strict=True)]
    while len(parts) > players:
        titles = [i for i, part in enumerate(parts) if _TITLE.fullmatch(part[:999].strip(_NOTHING))]
        if not titles:
            break
        at = min(titles[0], len(parts) - 2)
        parts[at : at + 2] = ["\n\n".join(parts[at : at + 2])]
    return parts


def _even_cuts(text: str, gaps: list[re.Match[str]], players: int) -> list[int]:
    """Where the empty rows start that part whole boards, which may have empty rows of their own."""
    size, over = divmod(text.count("\n") + 2, players)
    cuts = []
    for gap in [] if over or len(gaps) == _MOST_PARTS else gaps:
        above = text.count("\n", 0, gap.start()) + 1
        rows = gap[0].split("\n", size)[1:-1]
        if (ahead := (size - 1 - above) % size) < len(rows):
            cuts.append(gap.start() + 1 + sum(len(row) + 1 for row in rows[:ahead]))
    return cuts if len(cuts) == players - 1 else []


def _from_json(text: str, cells: int) -> list[Any] | None:
    """What a JSON list holds, even as the one value of an object; None for any other text."""
    if not (start := _JSON.match(text)):
        return None
    if (values := sum(map(text.count, ",[{"))) > 3 * cells + _MOST_PARTS:
        raise BoardError(f"this has about {values:,} values, far more than the board has cells")
    import json  # slow to import

    try:
        above = "\n" * text.count("\n", 0, start.start(1))  # for a fence or a comment
        found = json.loads(above + text[start.start(1) :].rstrip().removesuffix("```"))
    except (ValueError, RecursionError) as error:
        if not re.search(r"""\[\s*("[^"]+"|'[^']+'|[0-9]+)\s*,""", text[:1000]):
            return None  # the brackets may be tiles
        problem = f"this is not valid JSON: {getattr(error, 'msg', 'it is too large or deep')}"
        raise BoardError(problem, getattr(error, "lineno", None)) from None
    while isinstance(found, dict) and len(found) == 1:
        (found,) = found.values()
    if not isinstance(found, list):
        raise BoardError(f"a board in JSON is just a list of rows, not {quote(found)}")
    return found


def read_cells(
    source: object, values: Mapping[Any, str] | None, tiles: TileSet, grid: Grid
) -> list[bytes]:
    """The tile codes of each row of text, of row strings or of a 2-D array."""
    if isinstance(source, str):
        return read_text(source, tiles, grid)
    _check_shape(source, grid)
    rows = _listed(source, "a board is text, a list of rows or a 2-D array")
    if all(isinstance(row, str) for row in rows):
        return read_text(rows, tiles, grid)
    if len(rows) > grid.height:
        raise wrong_height(len(rows), grid)
    rows = [_listed(row, f"grid[{y}] must be a row of cells") for y, row in enumerate(rows)]
    for y, row in enumerate(rows):
        if len(row) != grid.width:
            raise BoardError(f"grid[{y}] has {len(row)} cells, but the board is {grid.width} wide")
    codes = tiles.codes_by_value(values)
    if values is None:
        codes[None] = 0
        if tiles.numerals and not isinstance(source, TileCodes):
            codes = _numerals(rows, codes, tiles)
    return [_read_array_row(row, y, codes, tiles) for y, row in enumerate(rows)]


def _check_shape(source: object, grid: Grid) -> None:
    """Refuse what is far too large before it is copied."""
    shape = (len(source),) if isinstance(source, list | tuple) else getattr(source, "shape", ())
    if shape and shape[0] > most_lines(grid):
        raise wrong_height(shape[0], grid)
    if (cells := prod(shape[1:])) > most_lines(grid) * grid.width:
        raise BoardError(f"grid[0] has {cells} cells, but the board is {grid.width} wide")


def _numerals(rows: list[list[Any]], codes: dict[Any, int], tiles: TileSet) -> dict[Any, int]:
    """Numbers stand for tile codes, but where symbols are numbers too, they may be meant."""
    numbers = {n for row in rows for n in row if isinstance(n, Hashable)} - {None, "", "."}
    symbols = {None: 0, 0: 0} | {n: n for n in codes if str(n) in tiles.codes} | tiles.numerals
    if numbers.isdisjoint(tiles.numerals) or not numbers <= symbols.keys():
        return codes
    if not numbers <= codes.keys():
        return symbols
    n = min(tiles.numerals)
    raise BoardError(
        "these numbers could be tile codes, or this game's symbols, which are digits. Write "
        f'symbols as text, like "{n}", or say what each number is: values={{{n}: "{n}", ...}}'
    )


def _listed(value: Any, expected: str) -> list[Any]:
    if hasattr(value, "tolist"):  # NumPy, without importing it
        value = value.tolist()
    if not isinstance(value, Iterable) or isinstance(value, str | bytes | Mapping):
        raise BoardError(f"{expected}, not {quote(value)}")
    return list(value)


def _read_array_row(cells: list[Any], y: int, codes: dict[Any, int], tiles: TileSet) -> bytes:
    found = bytearray()
    for x, value in enumerate(cells):
        try:
            if isinstance(value, str):
                code = tiles.reader.lenient.find(value.strip() or ".")
                found.append(tiles.code(value) if code is None else code)
            else:
                found.append(codes[value])
        except BoardError as error:
            raise BoardError(f"grid[{y}][{x}]: {error}") from None
        except (KeyError, TypeError):
            known = [number for number in codes if number is not None]
            raise BoardError(
                f"grid[{y}][{x}]: {quote(value)} is none of {quote(known)}; "
                "map your own numbers with values="
            ) from None
    return bytes(found)


def read_layer(name: str, source: object, width: int, height: int) -> bytes:
    """A layer's values from rows of digits (`.` for 0) or from a 2-D array; none are all 0."""
    if isinstance(source, str | list) and source in ("", "0", []):
        return bytes(width * height)
    wrong_size = f"layer {name!r} needs {height} rows of {width} cells"
    if isinstance(source, str):
        if len(source) > 10 * width * height + MAX_RULESET_BYTES:
            raise BoardError(wrong_size)
        numbered: list[tuple[int, Any]] = list(numbered_rows(source))
    else:
        numbered = list(enumerate(_listed(source, f"layer {name!r} is a list of rows"), 1))
    digits = {str(n): n for n in range(MAX_LAYER_VALUE + 1)} | {".": 0}
    allowed = digits | dict(enumerate(range(MAX_LAYER_VALUE + 1)))
    if len(numbered) != height:
        raise BoardError(wrong_size)
    values = bytearray()
    for line, given in numbered:
        row = (
            [*"".join(given.split())]
            if isinstance(given, str)
            else _listed(given, "a row is a list")
        )
        if len(row) != width:
            raise BoardError(wrong_size, line)
        try:
            values.extend([allowed[value] for value in row])
        except (KeyError, TypeError) as error:
            raise BoardError(f"layer {name!r} holds digits and '.', not {error}", line) from None
    return bytes(values)
