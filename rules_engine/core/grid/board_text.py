"""Reading board text, however it was typed, pasted or saved."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from rules_engine.core.grid.geometry import Grid
from rules_engine.core.grid.tileset import TileSet
from rules_engine.support.errors import BoardError
from rules_engine.support.wording import unknown

_FULL_WIDTH_SEPARATORS = str.maketrans(
    {"，": ",", "；": ";", "／": "/", "\ufeff": "", "\u200b": ""}
)
_LONGEST_CELL = 64
_MOST_PADDING = 100_000
_SEPARATOR = re.compile(r"[,;]")


def numbered_rows(text: str | Iterable[str], width: int = 0) -> list[tuple[int, str]]:
    """Each row with its line number, less the blank lines around the board."""
    lines = re.split(r"\r\n|\r|\n", text) if isinstance(text, str) else text
    rows = [row for number, line in enumerate(lines, 1) for row in _rows_of(number, line)]
    # A line of tabs is blank, unless the board came from a spreadsheet: then it is an empty row.
    tabbed = any(row.strip() and _is_tabbed(row, width) for _, row in rows)
    kept = [i for i, (_, row) in enumerate(rows) if row.strip() or (tabbed and "\t" in row)]
    return rows[kept[0] : kept[-1] + 1] if kept else []


def _is_tabbed(row: str, width: int) -> bool:
    """Whether tabs part this row's cells, rather than indent it."""
    one_field_each = len(row.split()) < 2 and row.count("\t") == width - 1 > 0
    return "\t" in row.strip() or (one_field_each and len(row.strip()) != width)


def _rows_of(number: int, line: str) -> Iterator[tuple[int, str]]:
    rows = line.translate(_FULL_WIDTH_SEPARATORS).split("/")
    if len(rows) > 1 and not rows[-1].strip():
        rows.pop()
    return ((number, row) for row in rows)


def read_rows(text: str | Iterable[str], tiles: TileSet, grid: Grid) -> list[bytes]:
    """The tile codes of each row."""
    rows, width = [], grid.width
    numbered = numbered_rows(text, width)
    for index, (line, row) in enumerate(numbered, 1):
        if index > grid.height + 1:  # one more, since a stray line is better named than counted
            raise BoardError(f"this has {len(numbered)} rows, but the board is {grid.height} high")
        if len(row) > _LONGEST_CELL * width + _MOST_PADDING:
            problem = f"this row has {len(row):,} characters, but the board is {width} wide"
            raise BoardError(problem, line)
        symbols = _cells(row, tiles, width)
        codes = tiles.reader.find_all(symbols)
        place = "" if index == line else f"row {index}, "
        if None in codes:
            column = codes.index(None)
            problem = unknown("symbol", symbols[column], tiles.symbols)
            raise BoardError(f"{place}column {column + 1}: {problem}", line)
        if len(codes) != width:
            problem = f"this row has {len(codes)} cells, but the board is {width} wide"
            raise BoardError(f"{place}column {min(len(codes), width) + 1}: {problem}", line)
        rows.append(bytes(code or 0 for code in codes))
    return rows


def _cells(row: str, tiles: TileSet, width: int) -> list[str]:
    if _SEPARATOR.search(row):
        return _spreadsheet_cells(_SEPARATOR.split(row.strip()), tiles, width)
    words = row.split()
    if len(words) == width and (width > 1 or tiles.reader.find(words[0]) is not None):
        return [_unquoted(word, tiles) for word in words]
    if _is_tabbed(row, width) or (row.count("\t") == width - 1 > 0 and len(words) == 1):
        fields = row.split("\t")
        if all(
            tiles.reader.find(_unquoted(field.strip(), tiles) or ".") is not None
            for field in fields
        ):
            # Spare fields may be an indent or padding. If they could be both, keep them: an error.
            spare = max(0, len(fields) - width)
            indented, padded = (
                not "".join(end).strip() for end in (fields[:spare], fields[width:])
            )
            if spare and indented:
                return _spreadsheet_cells(fields if padded else fields[spare:], tiles, len(fields))
            return _spreadsheet_cells(fields, tiles, width)
    expected = width if len(words) == 1 else None
    return [symbol for word in words for symbol in tiles.reader.split(word, expected)]


def _spreadsheet_cells(fields: list[str], tiles: TileSet, width: int) -> list[str]:
    symbols = [_unquoted(field.strip(), tiles) for field in fields]
    while len(symbols) > width and not symbols[-1]:
        symbols.pop()
    return [symbol or "." for symbol in symbols]


def _unquoted(field: str, tiles: TileSet) -> str:
    quoted = len(field) >= 2 and field[0] == field[-1] == '"' and field not in tiles.codes
    return field[1:-1] if quoted else field


def read_piece(text: object, tiles: TileSet, size: int) -> tuple[int, ...]:
    """The tile codes of a piece such as "RG"."""
    if not isinstance(text, str):
        raise BoardError(f"a piece is text, not {type(text).__name__}")
    symbols = _cells(text, tiles, size)
    piece = tuple(tiles.code(symbol) for symbol in symbols)
    if len(piece) != size or 0 in piece:
        raise BoardError(f"piece {text!r}: a piece has {size} tiles in this game")
    return piece
