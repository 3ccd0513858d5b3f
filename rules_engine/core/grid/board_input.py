"""Turning a caller's text or arrays into a board."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from rules_engine.core.grid.board import Board, cells_of, layers_of, make_board, tiles_of
from rules_engine.core.grid.board_tables import from_json, undressed
from rules_engine.core.grid.board_text import numbered_rows, read_rows
from rules_engine.core.grid.geometry import Grid
from rules_engine.core.grid.links import check_links
from rules_engine.core.grid.tile import TileCodes
from rules_engine.core.grid.tileset import TileSet
from rules_engine.support.errors import BoardError
from rules_engine.support.integers import as_integer
from rules_engine.support.limits import MAX_LAYER_VALUE
from rules_engine.support.wording import quote


def read_board(
    layout: Board, falls_down: bool, source: object, values: Mapping[Any, str] | None,
    layers: Mapping[str, Any],
) -> Board:  # fmt: skip
    """A board like `layout`, with the cells of `source` if there is one, and these layers."""
    tiles, grid = tiles_of(layout), layout.grid
    cells = bytes(cells_of(layout))
    if source is not None:
        if isinstance(source, str):
            source = from_json(source) or undressed(source, tiles, grid, falls_down)
        rows = read_cells(source, values, tiles, grid)
        missing = grid.height - len(rows)
        if missing < 0 or (missing and not falls_down):
            raise BoardError(f"this has {len(rows)} rows, but the board is {grid.height} high")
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
        source = re.split(r"\n(?: *\n)+", re.sub(r"\r\n?", "\n", source).strip("\n "))
    boards = [source] if isinstance(source, Board) else _listed(source, "the boards are a list")
    if len(boards) != players:
        raise BoardError(
            f"each of the {players} players has a board, but this gives {len(boards)}. Give a list "
            "of boards, or text with a blank line between them"
        )
    return boards


def read_cells(
    source: object, values: Mapping[Any, str] | None, tiles: TileSet, grid: Grid
) -> list[bytes]:
    """The tile codes of each row of text, of row strings or of a 2-D array."""
    if isinstance(source, str):
        return read_rows(source, tiles, grid)
    rows = _listed(source, "a board is text, a list of rows or a 2-D array")
    if all(isinstance(row, str) for row in rows):
        return read_rows(rows, tiles, grid)
    if len(rows) > grid.height:
        raise BoardError(f"this has {len(rows)} rows, but the board is {grid.height} high")
    rows = [_listed(row, f"grid[{y}] must be a row of cells") for y, row in enumerate(rows)]
    if values is None and tiles.numerals and not isinstance(source, TileCodes):
        _refuse_if_ambiguous(rows, tiles)
    codes = tiles.codes_by_value(values)
    return [_read_array_row(row, y, codes, tiles, grid.width) for y, row in enumerate(rows)]


def _refuse_if_ambiguous(rows: list[list[Any]], tiles: TileSet) -> None:
    """Numbers stand for tile codes, but where symbols are numbers too, they may be meant."""
    numbers = {as_integer(value) for row in rows for value in row}
    if numbers & set(tiles.numerals) and all(n == 0 or str(n) in tiles.codes for n in numbers):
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


def _read_array_row(
    cells: list[Any], y: int, codes: dict[Any, int], tiles: TileSet, width: int
) -> bytes:
    if len(cells) != width:
        raise BoardError(f"grid[{y}] has {len(cells)} cells, but the board is {width} wide")
    found = bytearray()
    for x, value in enumerate(cells):
        try:
            found.append(tiles.code(value or ".") if isinstance(value, str) else codes[value])
        except BoardError as error:
            raise BoardError(f"grid[{y}][{x}]: {error}") from None
        except (KeyError, TypeError):
            raise BoardError(
                f"grid[{y}][{x}]: {quote(value)} is none of {quote(list(codes))}; "
                "map your own numbers with values="
            ) from None
    return bytes(found)


def read_layer(name: str, source: object, width: int, height: int) -> bytes:
    """A layer's values from rows of digits (`.` for 0) or from a 2-D array; none are all 0."""
    if isinstance(source, str | list) and source in ("", "0", []):
        return bytes(width * height)
    if isinstance(source, str):
        numbered: list[tuple[int, Any]] = list(numbered_rows(source))
    else:
        numbered = list(enumerate(_listed(source, f"layer {name!r} is a list of rows"), 1))
    digits = {str(n): n for n in range(MAX_LAYER_VALUE + 1)} | {".": 0}
    allowed = digits | dict(enumerate(range(MAX_LAYER_VALUE + 1)))
    wrong_size = f"layer {name!r} needs {height} rows of {width} cells"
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
