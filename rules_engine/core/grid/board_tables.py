"""Finding a board's rows in a file as people save it: among borders, titles, labels and padding.

What could be read in two ways is refused. Rows joined by `/` were typed, so each of them counts.
"""

from __future__ import annotations

import re
from itertools import pairwise
from string import ascii_uppercase

from rules_engine.core.grid import board_text
from rules_engine.core.grid.board_text import Lines, is_tabbed, unquoted, wrong_height
from rules_engine.core.grid.geometry import Grid
from rules_engine.core.grid.tileset import TileSet
from rules_engine.support.errors import BoardError

_RULE = re.compile(r"(?=.*-)[|+][-=:+|\s]*|(?=.*---)[-:\s]*\|[-:|\s]*")
_WRAPPING = re.compile(r'```[a-z]*|"?sep=.?"?')  # a Markdown fence, or a spreadsheet's note
_BAR = re.compile(r"(?<!\\)\|")
_SEPARATOR = re.compile(r"[,;\t]")
_EMPTY = re.compile(r'[\s,;]*+|(?:""\s*[,;\t]\s*)++(?:""\s*)?')
_WORD = re.compile(r"[^\W\d_]{3}|[^\W\x00-\x7f]{2}")
_LABEL = re.compile(r"(\D*)([0-9]{1,7})")
_FEWEST_LABELS = 3
_MOST_AROUND = 50  # rows or columns beside the board's own


class Table:
    """It reads text as a board of these tiles. Where they fall, top rows may be left out."""

    def __init__(self, tiles: TileSet, grid: Grid, falls: bool) -> None:
        self._tiles, self._grid, self._falls = tiles, grid, falls
        self._reader = tiles.reader.lenient
        self._width, self._height = int(grid.width), int(grid.height)

    def read(self, text: str) -> list[bytes]:
        """The tile codes of each row."""
        lines = board_text.lines_of(text, self._grid)
        board_text.check_lengths(lines, self._grid)
        lines = self._without_labels(self._without_titles(self._without_borders(lines)))
        rows = board_text.rows_in(lines, self._width)
        if not any("/" in line for _, line in lines):
            rows = [(number, self._without_number_commas(row)) for number, row in rows]
            rows = self._without_padding(self._within_columns(rows))
        return board_text.read_rows(rows, self._reader, self._grid)

    def _without_borders(self, lines: Lines) -> Lines:
        """With no fence or rule, and with commas for the bars between cells."""
        find, names = self._reader.find, self._reader.names
        if find("`") is None:
            lines = [(n, line) for n, line in lines if not _WRAPPING.fullmatch(line.strip())]
        if any(name.startswith("|") for name in names):
            return lines
        ruled = {n for n, line in lines if _RULE.fullmatch(line.strip()) and find("-") is None}
        rows = [(n, line) for n, line in lines if n not in ruled]
        if (count := sum(_is_filled(line) for _, line in rows)) > self._height + _MOST_AROUND:
            raise wrong_height(count, self._grid)
        bars = [i for i, (_, line) in enumerate(rows) if "|" in line]
        parted = bool(ruled) or not any("|" in name for name in names)
        for i in bars:
            rows[i] = rows[i][0], self._without_bars(rows[i][1], parted)
        if bars and (top := rows[bars[0]])[0] + 1 in ruled and not _is_filled(top[1]):
            del rows[bars[0]]  # the blank header that Markdown needs
        return rows if bars else lines

    def _without_bars(self, line: str, parted: bool) -> str:
        row = line.strip()
        boxed = len(row) > 1 and row[0] == row[-1] == "|"
        inside = row[1:-1] if boxed else row
        if inside.count("|") > 2 * self._width + _MOST_AROUND or not (boxed or parted):
            return line
        cells = [cell.strip().replace("\\|", "|") for cell in _BAR.split(inside)]
        if not len(cells) >= self._width > 1:
            return inside.strip() or "."
        return ",".join(f'"{cell}"' if "," in cell else cell for cell in cells)

    def _without_titles(self, lines: Lines) -> Lines:
        """Less the lines of words above and below the board, and all that is beyond them."""
        filled = [i for i, (_, line) in enumerate(lines) if _is_filled(line)]
        first, last = 0, len(filled) - 1
        while first < last and self._is_title(lines[filled[first]][1], last - first):
            first += 1
        while first < last and self._is_title(lines[filled[last]][1], last - first):
            last -= 1
        if not filled or (first and self._is_title(lines[filled[first]][1], 0)):
            return lines  # there is no board, so the first line is the one to complain of
        start = filled[first - 1] + 1 if first else 0
        return lines[start : filled[last + 1] if last + 1 < len(filled) else None]

    def _is_title(self, line: str, others: int) -> bool:
        """It must not be a mistyped row, which a board that may be short would never miss."""
        if len(line) > 1000 + self._width or not _WORD.search(line):
            return False
        fields = [field for field in self._fields(line) if field]
        parts = [word for field in fields for word in re.findall(r"[^\s/]+", field)]
        cells = [cell for part in parts for cell in self._reader.split(part)]
        strange = {cell for cell in cells if self._reader.find(cell) is None}
        if not strange or len(fields) >= max(self._width, _FEWEST_LABELS):
            return False
        if others >= self._height:
            return True
        names = {tile.name.casefold() for tile in self._tiles.tiles}
        if ".." in line or line.count("/") > 2 or all(f.casefold() in names for f in fields):
            return False
        if _SEPARATOR.search(line.strip()):
            return len(strange) > 1 and all(self._reader.find(f) is None for f in fields)
        slips = sum(cell in strange for cell in cells)
        spelt = re.search("[A-Z][a-z]{2}|[a-z]{2} [a-z0-9]", line) and 2 * slips >= len(cells)
        if len(cells) == self._width and not spelt:
            return False
        return len(strange) > 1 and ("/" not in line or bool(spelt))

    def _without_number_commas(self, row: str) -> str:
        """`"1,024"`, and `2,0` between semicolons, are one cell each."""
        if "," not in row or not self._tiles.numerals or self._tiles.reader.find("0") is not None:
            return row

        def mended(number: re.Match[str]) -> str:
            code = self._reader.find(number[0])
            return number[0] if code is None else self._reader.names[code]

        bare = re.search("[;\t]", row.strip())
        return re.sub("[0-9]+,[0-9,]*[0-9]" if bare else '(?<=")[0-9][0-9,]+(?=")', mended, row)

    def _without_labels(self, lines: Lines) -> Lines:
        """Less a row of column labels at either end, and the row labels under its corner."""
        filled = [i for i, (_, line) in enumerate(lines) if _is_filled(line)]
        if not filled or self._width < _FEWEST_LABELS:
            return lines
        (number, header), footer = lines[filled[0]], lines[filled[-1]][1]
        labels = self._labels(footer) if len(filled) > 1 else []
        if labels and not self._could_be_tiles(labels, footer):
            lines = lines[: filled[-1]]
        body = lines[filled[0] + 1 :]
        rows = [line for _, line in body if line.strip() or line.count("\t") >= self._width - 1]
        if not rows or not (labels := self._labels(header)):
            return lines
        if len(_trimmed(self._fields(header))) == self._width + 1:
            return [(n, line and re.sub(r"^[^,;\t]*.?", "", line)) for n, line in body]
        if not self._could_be_tiles(labels, header):
            return body
        exact = None not in self._tiles.reader.find_all(labels)
        if not _SEPARATOR.search(header.strip()) and (exact or labels[0] != "0"):
            return lines
        zeros = any(re.search(r"(?<![1-9])0", row) for row in rows)  # as empty cells
        if len(rows) == self._height or (self._falls and not exact and not zeros):
            return body
        may_be_short = self._falls and (labels[0].isdigit() or len(rows) + 1 < self._height)
        if may_be_short or len(rows) > self._height:
            raise BoardError(
                "this row may be a header of column labels, or may be tiles. Remove it, or join "
                "the rows with /",
                number,
            )
        return lines

    def _labels(self, row: str) -> list[str]:
        """A row's cells, if they count the columns: 0 1 2, A B C, or Column1, Column2."""
        words = row.split()
        if _SEPARATOR.search(row.strip()):
            labels = _trimmed(self._fields(row))
        else:
            labels = words if len(words) > 1 else list(row.strip())
        if not self._width <= len(labels) <= self._width + 1:
            return []
        labels = labels[-self._width :]
        letters = [label.upper() for label in labels] == list(ascii_uppercase[: self._width])
        return labels if letters or _count_up(labels) else []

    def _could_be_tiles(self, labels: list[str], row: str) -> bool:
        strange = self._reader.find_all(labels).count(None)
        return not strange or (2 * strange < len(labels) and not _SEPARATOR.search(row))

    def _within_columns(self, rows: Lines) -> Lines:
        """A sheet's rows as just the board's columns, with commas between."""
        filled, width = [(n, row) for n, row in rows if _is_filled(row)], self._width
        if not 0 < len(filled) <= self._height:
            return rows
        sheet = {}
        for number, row in filled:
            sheet[number] = self._fields(row)
            if len(sheet[number]) < 2 or len(_trimmed(sheet[number])) > width + _MOST_AROUND:
                return rows
        if not any(_SEPARATOR.search(row.strip()) for _, row in filled):
            return rows  # its tabs may be an indent
        left = self._first_column(list(sheet.values()), *filled[0])
        if left is None:
            return rows
        cut = {n: (fields + [""] * width)[left : left + width] for n, fields in sheet.items()}
        empty = "," * width
        return [
            (n, ",".join(cut[n]) + "," if n in cut else empty if _SEPARATOR.search(row) else "")
            for n, row in rows
        ]

    def _first_column(self, sheet: list[list[str]], line: int, top: str) -> int | None:
        """Where the board starts, after any margin or row labels. None if the sheet is uneven."""
        width, columns = self._width, len(sheet[0])
        if any(len(fields) != columns for fields in sheet):
            return None
        used = max(len(_trimmed(fields)) for fields in sheet)
        margin = min(next((x for x, field in enumerate(row) if field), used) for row in sheet)
        if columns > width and used <= width + 1 and self._are_row_labels([r[0] for r in sheet]):
            return 1
        if used > width:  # unless the tiles reach across, some of a margin may be the board's
            return margin if used == width + margin else None
        if 0 < columns - width <= margin and not re.search("[,;]", top):
            raise BoardError(
                f"these rows have {columns} cells, but the board is {width} wide, and the spare "
                "tabs may be on either side. Remove them",
                line,
            )
        if columns >= width:
            return 0 if columns == width or not margin else None
        if any(f == "." or self._reader.find(f or ".") is None for row in sheet for f in row):
            return None  # it was typed, since a sheet with dots has all its columns
        if margin:
            return 0
        raise BoardError(
            f"this has {columns} columns, but the board is {width} wide, and a sheet may leave out "
            "empty ones on either side. Put a dot in each empty corner of the board",
            line,
        )

    def _are_row_labels(self, labels: list[str]) -> bool:
        if len(labels) < 2 or not (_count_up(labels) or _count_up(labels[::-1])):
            return False
        return None in self._reader.find_all(labels)

    def _without_padding(self, rows: Lines) -> Lines:
        """Less blank lines, and those empty rows of a sheet that are not the board's."""
        filled, height = [i for i, (_, row) in enumerate(rows) if _is_filled(row)], self._height
        if not filled:
            return rows[:height]
        if len(filled) >= height:
            return [rows[i] for i in filled]
        tabbed = any(is_tabbed(rows[i][1], self._width) for i in filled)

        def is_row(line: tuple[int, str]) -> bool:
            return bool(line[1].strip()) or (tabbed and "\t" in line[1])

        above = list(filter(is_row, rows[: filled[0]]))
        below = list(filter(is_row, rows[filled[-1] + 1 :]))
        inside = rows[filled[0] : filled[-1] + 1]
        body = list(filter(is_row, inside))
        count = len(above) + len(body) + len(below)
        if count != height and len(body) < len(inside):
            self._check_gaps(inside, body)
        # A sheet that has dots for empty cells would have them in an empty row too.
        dotted = any("." in self._fields(rows[i][1]) for i in filled)
        if self._falls and dotted:
            return [rows[i] for i in filled]
        spare = max(0, height - len(body))
        if count == height and (above or not below or not self._falls):
            return above + body + below
        if self._falls and count != height:
            return body
        if count < height or not (self._falls or (above and below and spare)):
            return above[:spare] + body + below[:spare]
        raise BoardError(
            "the empty rows here may be part of the board, or may lie outside it. Remove those "
            "outside, and put a dot in each of the others",
            below[0][0],
        )

    def _check_gaps(self, lines: Lines, rows: Lines) -> None:
        """A blank line is stray if all the rows have one, or if the tiles above rest on others."""
        gaps = [(upper, lower) for upper, lower in pairwise(rows) if lower[0] > upper[0] + 1]
        if len(gaps) == len(rows) - 1 > 1 and len(lines) == 2 * len(rows) - 1:
            return
        for upper, lower in gaps:
            top, bottom = board_text.read_rows([upper, lower], self._reader, self._grid)
            if not self._falls or any(a and not b for a, b in zip(top, bottom, strict=True)):
                raise BoardError(
                    "this blank line may be an empty row, or may part two boards. Remove it, or "
                    "write an empty row as dots",
                    upper[0] + 1,
                )

    def _fields(self, row: str) -> list[str]:
        fields = re.split("[,;]" if "," in row or ";" in row else "\t", row)
        return [unquoted(field.strip(), self._reader) for field in fields]


def _is_filled(line: str) -> bool:
    return not _EMPTY.fullmatch(line)


def _trimmed(fields: list[str]) -> list[str]:
    end = len(fields)
    while end and not fields[end - 1]:
        end -= 1
    return fields[:end]


def _count_up(labels: list[str]) -> bool:
    """Whether they are one word, or none, with numbers that rise from 0 or 1."""
    first = _LABEL.fullmatch(labels[0])
    if first is None or int(first[2]) > 1:
        return False
    return all(label == f"{first[1]}{n}" for n, label in enumerate(labels, int(first[2])))
