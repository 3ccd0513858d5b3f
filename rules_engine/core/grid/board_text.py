"""Reading rows of board text: each line, or each part between slashes, is a row."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from rules_engine.core.grid.geometry import Grid
from rules_engine.core.grid.symbols import Symbols
from rules_engine.core.grid.tileset import TileSet
from rules_engine.support.errors import BoardError
from rules_engine.support.wording import unknown

Lines = list[tuple[int, str]]  # each with its number

_RESPELT = {"，": ",", "；": ";", "／": "/", "\ufeff": "", "\u200b": ""}
_LONGEST_CELL = 64
_MOST_PADDING = 100_000
_SEPARATOR = re.compile(r"[,;]")


def wrong_height(rows: int, grid: Grid, advice: str = "") -> BoardError:
    return BoardError(f"this has {rows} rows, but the board is {grid.height} high{advice}")


def lines_of(text: str, grid: Grid) -> Lines:
    """The lines of a text that could hold such a board. A huge one is refused unsplit."""
    text = unified(text)
    start = text.rfind("\n", 0, len(text) - len(text.lstrip(" \n"))) + 1
    end = len(text.rstrip(",;\t \n"))  # a sheet may end in a million empty rows
    rows = text.count("\n", start, end) + text.count("/", start, end - 1) + 1
    if rows > most_lines(grid):
        raise wrong_height(rows, grid)
    lines = text[start:].split("\n", 2 * most_lines(grid))[: 2 * most_lines(grid)]
    return list(enumerate(lines, text.count("\n", 0, start) + 1))


def most_lines(grid: Grid) -> int:
    """With room for a table's rules, its title and blank lines."""
    return 4 * grid.height + 100


def unified(text: str) -> str:
    """With one kind of line end, and of each separator."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return _respelt(text)


def _respelt(text: str) -> str:
    for written, meant in _RESPELT.items():
        text = text.replace(written, meant)
    return text


def check_lengths(lines: Lines, grid: Grid) -> None:
    for number, line in lines:
        rows = min(line.count("/") + 1, most_lines(grid)) if len(line) > _MOST_PADDING else 1
        if len(line) > rows * _LONGEST_CELL * grid.width + _MOST_PADDING:
            problem = f"this row has {len(line):,} characters, but the board is {grid.width} wide"
            raise BoardError(problem, number)


def numbered_rows(text: str | Iterable[str]) -> Lines:
    """Each row with its line number, less the blank lines around the board."""
    lines = unified(text).split("\n") if isinstance(text, str) else map(_respelt, text)
    return rows_in(enumerate(lines, 1))


def rows_in(lines: Iterable[tuple[int, str]], width: int = 0) -> Lines:
    rows = [row for number, line in lines for row in _rows_of(number, line)]
    # A line of tabs is blank, unless the board came from a spreadsheet: then it is an empty row.
    tabbed = any(row.strip() and is_tabbed(row, width) for _, row in rows)
    kept = [i for i, (_, row) in enumerate(rows) if row.strip() or (tabbed and "\t" in row)]
    return rows[kept[0] : kept[-1] + 1] if kept else []


def is_tabbed(row: str, width: int) -> bool:
    """Whether tabs part this row's cells, rather than indent it."""
    bare = row.strip()
    return "\t" in bare or (
        row.count("\t") == width - 1 > 0 and len(bare.split()) < 2 and len(bare) != width
    )


def _rows_of(number: int, line: str) -> Iterator[tuple[int, str]]:
    rows = line.split("/")
    if len(rows) > 1 and not rows[-1].strip():
        rows.pop()
    return ((number, row) for row in rows)


def read_text(text: str | Sequence[str], tiles: TileSet, grid: Grid) -> list[bytes]:
    """The tile codes of text that holds nothing but rows, as in a ruleset or a save."""
    if isinstance(text, str):
        lines = lines_of(text, grid)
    else:
        lines = list(enumerate(map(_respelt, text), 1))
        if (rows := sum(line.count("/") for _, line in lines)) > most_lines(grid):
            raise wrong_height(rows, grid)
    check_lengths(lines, grid)
    return read_rows(rows_in(lines, grid.width), tiles.reader, grid)


def read_rows(rows: Lines, reader: Symbols, grid: Grid) -> list[bytes]:
    """The tile codes of each row."""
    found, width = [], grid.width
    if len(rows) > grid.height + 1:  # one more, since a stray line is better named than counted
        raise wrong_height(len(rows), grid)
    check_lengths(rows, grid)
    for index, (line, row) in enumerate(rows, 1):
        symbols = cells_in(row, reader, width)
        codes = reader.find_all(symbols)
        place = "" if index == line else f"row {index}, "
        if None in codes:
            column = codes.index(None)
            problem = unknown("symbol", symbols[column], reader.names)
            if symbols[column] == "0" and reader.find("O") is not None:
                problem = "'0' may mean an empty cell, or the letter O. Write '.' or 'O'"
            raise BoardError(f"{place}column {column + 1}: {problem}", line)
        if len(codes) != width:
            problem = f"this row has {len(codes)} cells, but the board is {width} wide"
            raise BoardError(f"{place}column {min(len(codes), width) + 1}: {problem}", line)
        found.append(bytes(code or 0 for code in codes))
    return found


def cells_in(row: str, reader: Symbols, width: int) -> list[str]:
    if _SEPARATOR.search(row):
        return _spreadsheet_cells(_SEPARATOR.split(row.strip()), reader, width)
    words = row.split()
    if len(words) == width and (width > 1 or reader.find(words[0]) is not None):
        return [unquoted(word, reader) or "." for word in words]
    if is_tabbed(row, width) or row.count("\t") == width - 1 > 0:
        fields = row.split("\t")
        if all(reader.find(unquoted(field.strip(), reader) or ".") is not None for field in fields):
            # Spare fields may be an indent or padding. If they could be both, keep them: an error.
            spare = max(0, len(fields) - width)
            indented, padded = (
                not "".join(end).strip() for end in (fields[:spare], fields[width:])
            )
            if spare and indented:
                return _spreadsheet_cells(fields if padded else fields[spare:], reader, len(fields))
            return _spreadsheet_cells(fields, reader, width)
    expected = width if len(words) == 1 else None
    return [symbol for word in words for symbol in reader.split(word, expected)]


def _spreadsheet_cells(fields: list[str], reader: Symbols, width: int) -> list[str]:
    symbols = [unquoted(field.strip(), reader) for field in fields]
    while len(symbols) > width and not symbols[-1]:
        symbols.pop()
    return [symbol or "." for symbol in symbols]


def unquoted(field: str, reader: Symbols) -> str:
    quoted = len(field) >= 2 and field[0] == field[-1] == '"' and field not in reader.names
    return field[1:-1] if quoted else field


def read_piece(text: object, tiles: TileSet, size: int) -> tuple[int, ...]:
    """The tile codes of a piece such as "RG"."""
    if not isinstance(text, str):
        raise BoardError(f"a piece is text, not {type(text).__name__}")
    symbols = cells_in(text, tiles.reader, size)
    piece = tuple(tiles.code(symbol) for symbol in symbols)
    if len(piece) != size or 0 in piece:
        raise BoardError(f"piece {text!r}: a piece has {size} tiles in this game")
    return piece
