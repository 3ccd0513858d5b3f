"""Searching a board for drawn shapes."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from rules_engine import Board, Detector, Match

from ...workers.slant import column
from ...workers.template import Template


@final
class Shape:
    """The forms of a drawing that cover the same tiles, and so make one match between them."""

    def __init__(self, tiles: list[tuple[int, int]], forms: list[Template]) -> None:
        self.dx: Final = vec[i64]([dx for dx, _ in tiles])
        self.dy: Final = vec[i64]([dy for _, dy in tiles])
        self.forms: Final = forms
        flat = not forms[0].slant  # otherwise how far it reaches depends on the row
        self.left: Final[i64] = min(dx for dx, _ in tiles) * flat
        self.right: Final[i64] = max(dx for dx, _ in tiles) * flat
        # Most places fail on two or three cells that must be alike, which are quickly compared.
        alike = [pair for pair in forms[0].twins if all(pair in form.twins for form in forms)]
        self.twins: Final = alike
        (x, y), (x2, y2) = alike[0] if alike else ((0, 0), (0, 0))
        x3, y3 = next((b for a, b in alike[1:] if a == (x, y)), (x, y))
        self.alike: Final[tuple[i64, i64, i64, i64, i64, i64]] = (x, y, x2, y2, x3, y3)

    def may_fit(self, board: Board, x: i64, y: i64) -> bool:
        if x + self.left < 0 or x + self.right >= board.width:
            return False
        x1, y1, x2, y2, x3, y3 = self.alike
        key = board.key(x + x1, y + y1)
        return not (key ^ board.key(x + x2, y + y2)) | (key ^ board.key(x + x3, y + y3))

    def sift(self, keys: vec[u8], width: i64, hopeful: vec[u8], bit: u8) -> None:
        """`may_fit` for a whole board. A shape that wraps round an edge may pass too."""
        x1, y1, x2, y2, x3, y3 = self.alike
        a, b, c = y1 * width + x1, y2 * width + x2, y3 * width + x3
        before, beyond = min(a, min(b, c)), max(a, max(b, c))
        for cell in range(-min(before, i64(0)), len(keys) - max(beyond, i64(0))):
            key = keys[cell + a]
            hopeful[cell] |= bit * u8((key ^ keys[cell + b]) | (key ^ keys[cell + c]) == 0)

    def add_match(self, board: Board, x: i64, y: i64, found: list[Match]) -> None:
        colours: i64 = -1
        for form in self.forms:
            if colours < 0:
                colours = form.colours_at(board, x, y)
        if colours >= 0:
            ids, slant = vec[i64]([0] * len(self.dx)), self.forms[0].slant
            for i in range(len(ids)):
                dy = self.dy[i]
                ids[i] = (y + dy) * board.width + column(slant, x, y, self.dx[i], dy)
            found.append(board.match_ids(ids, colours & 0xFF or board.code(ids[0])))


@final
class ShapeSearch(Detector):
    def __init__(self, shapes: list[Shape]) -> None:
        self.shapes: Final = shapes
        self.sifts: Final = any(len(shape.twins) > 0 for shape in shapes)

    def detect(self, board: Board) -> list[Match]:
        found: list[Match] = []
        if self.sifts:
            self._try_sifted(board, found)
        else:
            self._try_everywhere(board, found)
        return found

    def _try_everywhere(self, board: Board, found: list[Match]) -> None:
        for y in range(board.hidden_rows, board.height):
            for shape in self.shapes:
                for x in range(-shape.left, board.width - shape.right):
                    if board.code(y * board.width + x):  # a shape starts with a tile
                        shape.add_match(board, x, y, found)

    def _try_sifted(self, board: Board, found: list[Match]) -> None:
        keys, width = board.keys(), board.width
        hopeful = vec[u8]([0] * len(keys))  # a bit for each shape, of which there are 8 at most
        for index in range(len(self.shapes)):
            self.shapes[index].sift(keys, width, hopeful, u8(1 << index))
        for cell in range(len(keys)):
            bits = hopeful[cell]
            for place in range(i64(len(self.shapes)) if bits else i64(0)):
                shape, x = self.shapes[place], cell % width
                if bits >> u8(place) & 1 and x + shape.right < width:
                    shape.add_match(board, x, cell // width, found)

    def detect_at(self, board: Board, x: i64, y: i64) -> list[Match]:
        found: list[Match] = []
        for shape in self.shapes:
            for i in range(len(shape.dx)):
                left = column(shape.forms[0].slant, x, y, -shape.dx[i], -shape.dy[i])
                if shape.may_fit(board, left, y - shape.dy[i]):
                    shape.add_match(board, left, y - shape.dy[i], found)
        return found

    def has_match_at(self, board: Board, x: i64, y: i64) -> bool:
        return len(self.detect_at(board, x, y)) > 0
