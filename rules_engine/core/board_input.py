"""Turning a caller's text or arrays into cells, and cells back into the caller's values."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping
from typing import Any

from rules_engine.core.board_text import numbered_rows, read_rows
from rules_engine.core.errors import BoardError
from rules_engine.core.limits import MAX_LAYER_VALUE
from rules_engine.core.text import quote
from rules_engine.core.tileset import TileSet


def read_cells(
    source: object, values: Mapping[Any, str] | None, tiles: TileSet, width: int
) -> list[bytes]:
    """The tile codes of each row of text, of row strings or of a 2-D array."""
    if isinstance(source, str):
        return read_rows(source, tiles, width)
    rows = _listed(source, "a board is text, a list of rows or a 2-D array")
    if all(isinstance(row, str) for row in rows):
        return read_rows(rows, tiles, width)
    codes = _codes_by_value(values, tiles)
    return [_read_array_row(row, y, codes, tiles, width) for y, row in enumerate(rows)]


def _listed(value: Any, expected: str) -> list[Any]:
    if hasattr(value, "tolist"):  # NumPy, without importing it
        value = value.tolist()
    if not isinstance(value, Iterable) or isinstance(value, str | bytes | Mapping):
        raise BoardError(f"{expected}, not {quote(value)}")
    return list(value)


def _codes_by_value(values: Mapping[Any, str] | None, tiles: TileSet) -> dict[Any, int]:
    if values is None:
        return {code: code for code in range(len(tiles.symbols))}
    if not isinstance(values, Mapping) or not all(isinstance(s, str) for s in values.values()):
        raise BoardError('values maps your own numbers to symbols, such as {-1: ".", 0: "R"}')
    return {value: tiles.code(symbol) for value, symbol in values.items()}


def _read_array_row(
    row: object, y: int, codes: dict[Any, int], tiles: TileSet, width: int
) -> bytes:
    cells = _listed(row, f"grid[{y}] must be a row of cells")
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


def values_by_code(values: Mapping[Any, str] | None, tiles: TileSet) -> dict[int, Any]:
    """The reverse of `values`, where the first value given for a tile wins."""
    return {code: value for value, code in reversed(_codes_by_value(values, tiles).items())}


def read_layer(name: str, source: object, width: int, height: int) -> bytes:
    """A layer's values from rows of digits (`.` for 0) or from a 2-D array."""
    if isinstance(source, str):
        source = [row for _, row in numbered_rows(source)]
    digits = {str(n): n for n in range(MAX_LAYER_VALUE + 1)} | {".": 0}
    allowed = digits | dict(enumerate(range(MAX_LAYER_VALUE + 1)))
    rows = [
        list("".join(row.split())) if isinstance(row, str) else _listed(row, "a row is a list")
        for row in _listed(source, f"layer {name!r} is a list of rows")
    ]
    if len(rows) != height or any(len(row) != width for row in rows):
        raise BoardError(f"layer {name!r} needs {height} rows of {width} cells")
    try:
        return bytes(allowed[value] for row in rows for value in row)
    except (KeyError, TypeError) as error:
        raise BoardError(f"layer {name!r} holds digits and '.', not {error}") from None


def whole_numbers(value: Any) -> tuple[int, ...] | None:
    """A tuple of plain ints from any sequence of integers, NumPy's included; else None."""
    if isinstance(value, str | bytes | Mapping | set):
        return None
    try:
        items = list(value)
        if any(isinstance(item, bool) for item in items):
            return None
        return tuple(operator.index(item) for item in items)
    except TypeError:
        return None
