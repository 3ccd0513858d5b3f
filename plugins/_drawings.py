"""Shapes drawn in letters, for `pattern` and `rewrite`."""

import re
from collections.abc import Mapping

from rules_engine import Setup

from ._options import Tiles
from ._tiles import holes
from .workers.slant import slant_of
from .workers.template import ANY_TILE, EMPTY, LEGEND, MOST_LETTERS, Template

Offsets = list[tuple[int, int]]

_MOST_CELLS = 1024


def rows_of(drawing: str | list[str]) -> list[str]:
    lines = [drawing] if isinstance(drawing, str) else drawing
    rows = ["".join(row.split()) for line in lines for row in re.split(r"[/／\r\n]", line)]
    return [row for row in rows if row]


class Drawing:
    """`marks` are its characters but the dots, in reading order, and `cells` their offsets."""

    def __init__(
        self, setup: Setup, drawing: str | list[str], legend: Mapping[str, Tiles], key: str
    ) -> None:
        self.rows = rows = rows_of(drawing)
        self.legend = {
            letter: [*setup.select(tiles, f"legend.{letter}")] for letter, tiles in legend.items()
        }
        self._setup = setup
        for letter in legend:
            if not re.fullmatch("[A-Za-z]", letter):
                setup.refuse("a legend names single letters", f"legend.{letter}")
        if fault := self._fault():
            setup.refuse(fault, key)
            self.rows = rows = ["?"]
        places = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "."]
        self.marks = [rows[y][x] for x, y in places]
        if setup.grid.hex:  # its odd rows sit half a cell to the right, as a board's do
            places = [(x - y // 2, y) for x, y in places]
        self.cells = [(x - places[0][0], y - places[0][1]) for x, y in places]

    def forms(self, rotations: bool, mirrors: bool, diagonals: bool = False) -> list[Offsets]:
        """Its cells in each way that it may lie, turned about the first."""
        is_hex = self._setup.grid.hex
        forms = [self.cells, [(-x - y * is_hex, y) for x, y in self.cells]][: 1 + mirrors]
        if is_hex:  # its rows lie along any axis
            ways = self._setup.grid.directions() if rotations or diagonals else [(1, 0)]
            forms = [
                [(x * dx - y * dy, x * dy + y * (dx + dy)) for x, y in form]
                for form in forms
                for dx, dy in ways
            ]
            rotations = False
        elif diagonals:
            if len(self.rows) > 1:
                self._setup.refuse(
                    "only a drawing of one row can lie along a diagonal", "diagonals"
                )
            forms += [[(x, x * slope) for x, _ in form] for form in forms for slope in (1, -1)]
        for form in list(forms) if rotations else []:
            for _ in range(3):
                form = [(-y, x) for x, y in form]
                forms.append(form)
        return [list(form) for form in dict.fromkeys(map(tuple, forms))]

    def template(self, cells: Offsets, marks: list[str]) -> Template:
        roles = {"?": ANY_TILE, "_": EMPTY} | {m: LEGEND - i for i, m in enumerate(self.legend)}
        roles |= {letter: number for number, letter in enumerate(self._colours())}
        wild = [False] + [tile.wild for tile in self._setup.tiles]
        legends = list(self.legend.values())
        tables = legends, wild, holes(self._setup)
        return Template(cells, [roles[mark] for mark in marks], *tables, slant_of(self._setup.grid))

    def _colours(self) -> list[str]:
        marks = dict.fromkeys("".join(self.rows))
        return [mark for mark in marks if mark not in "._?" and mark not in self.legend]

    def _fault(self) -> str | None:
        text = "".join(self.rows)
        if not re.fullmatch(r"[A-Za-z#._?]*", text):
            return "draw it in letters, #, ?, _ and dots; a tile is named by a letter of `legend`"
        if not text.strip(".") or len(set(map(len, self.rows))) != 1 or len(text) > _MOST_CELLS:
            return "draw rows of equal length, 1,024 cells at most, and not all dots"
        if len(self._colours()) > MOST_LETTERS:
            return f"a drawing has at most {MOST_LETTERS} letters for colours"
        return None
