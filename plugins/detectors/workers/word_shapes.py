"""`pattern` on a small board."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u64

from rules_engine import Board, Match

from .shapes import Shape, ShapeSearch
from .word_search import WordSearch
from .word_swaps import Offset
from .words import (
    Slicer,
    Way,
    back,
    both,
    first_id,
    is_empty,
    rest,
    room_for,
)


@final
class Sieve:
    """Where a shape has room, and which of its cells must be alike."""

    def __init__(self, shape: Shape, slicer: Slicer) -> None:
        grid, tiles = slicer.grid, list(zip(shape.dx, shape.dy, strict=True))
        self.shape: Final = shape
        self.room: Final = room_for(grid, tiles)
        twins = [] if is_empty(self.room) else shape.twins
        self.ways: Final = [Way(grid, x2 - x, y2 - y) for (x, y), (x2, y2) in twins]
        self.starts: Final = vec[u64]([y * int(grid.width) + x for (x, y), _ in twins])


@final
class WordShapes(WordSearch):
    def __init__(self, search: ShapeSearch, slicer: Slicer, shapes: list[list[Offset]]) -> None:
        super().__init__(search, slicer, shapes)
        self.search: Final = search
        self.sieves: Final = [Sieve(shape, slicer) for shape in search.shapes]

    def detect(self, board: Board) -> list[Match]:
        if not self.slicer.fits(board):
            return self.search.detect(board)
        slices = self.slicer.read(board)
        found: list[Match] = []
        for sieve in self.sieves:
            places = sieve.room
            for i in range(len(sieve.starts)):
                places = both(places, back(sieve.ways[i].alike(slices), sieve.starts[i]))
            while not is_empty(places):
                cell = first_id(places)
                sieve.shape.add_match(board, cell % board.width, cell // board.width, found)
                places = rest(places)
        return found

    def has_match_at(self, board: Board, x: i64, y: i64) -> bool:
        return self.search.has_match_at(board, x, y)
