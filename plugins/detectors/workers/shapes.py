"""Searching a board for drawn shapes."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Board, Detector, Match

from .wild import wild_table


def variants(
    cells: list[tuple[int, int]], rotations: bool, mirrors: bool
) -> list[list[tuple[int, int]]]:
    """The distinct forms of a shape, each in reading order as offsets from its first cell."""
    forms = [cells, [(-x, y) for x, y in cells]] if mirrors else [cells]
    for form in list(forms) if rotations else []:
        for _ in range(3):
            form = [(-y, x) for x, y in form]
            forms.append(form)
    distinct: list[list[tuple[int, int]]] = []
    for form in forms:
        rows_first = sorted([(y, x) for x, y in form])
        offsets = [(x - rows_first[0][1], y - rows_first[0][0]) for y, x in rows_first]
        if offsets not in distinct:
            distinct.append(offsets)
    return distinct


@final
class Shape:
    def __init__(self, offsets: list[tuple[int, int]]) -> None:
        self.dx: Final = vec[i64]([dx for dx, _ in offsets])
        self.dy: Final = vec[i64]([dy for _, dy in offsets])


@final
class ShapeSearch(Detector):
    def __init__(self, forms: list[list[tuple[int, int]]], wild_keys: list[int]) -> None:
        self.shapes: Final = [Shape(form) for form in forms]
        self.wild: Final = wild_table(wild_keys)

    def detect(self, board: Board) -> list[Match]:
        found: list[Match] = []
        for y in range(board.height):
            for x in range(board.width):
                for shape in self.shapes:
                    self._try(board, shape, x, y, found)
        return found

    def detect_at(self, board: Board, x: i64, y: i64) -> list[Match]:
        found: list[Match] = []
        for shape in self.shapes:
            for i in range(len(shape.dx)):
                self._try(board, shape, x - shape.dx[i], y - shape.dy[i], found)
        return found

    def has_match_at(self, board: Board, x: i64, y: i64) -> bool:
        return len(self.detect_at(board, x, y)) > 0

    def _try(self, board: Board, shape: Shape, x: i64, y: i64, found: list[Match]) -> None:
        colour: i64 = 0
        for i in range(len(shape.dx)):
            key = board.key(x + shape.dx[i], y + shape.dy[i])
            if not self.wild[key]:
                if not key or (colour and key != colour):
                    return
                colour = key
        if colour:
            ids = [(y + shape.dy[i]) * board.width + x + shape.dx[i] for i in range(len(shape.dx))]
            found.append(board.match_ids(vec[i64](ids), colour))
