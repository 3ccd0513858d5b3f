"""`cluster` on a small board."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, u64

from rules_engine import Board, Match

from .union_find import UnionFind
from .word_runs import neighbours
from .word_search import WordSearch
from .word_swaps import Offset
from .words import (
    Slicer,
    Way,
    Words,
    back,
    both,
    either,
    first,
    first_id,
    forward,
    ids_of,
    is_empty,
    rest,
    single,
    without,
)


@final
class WordClusters(WordSearch):
    """It floods only from cells whose neighbours show that their cluster may be large enough."""

    def __init__(self, forest: UnionFind, slicer: Slicer, shapes: list[list[Offset]]) -> None:
        super().__init__(forest, slicer, shapes)
        self.forest: Final = forest
        self.right: Final = Way(slicer.grid, 1, 0)
        self.down: Final = Way(slicer.grid, 0, 1)
        self.down_left: Final = Way(slicer.grid, -1, 1)
        self.down_right: Final = Way(slicer.grid, 1, 1)
        steps = [(int(forest.dx[i]), int(forest.dy[i]), 0) for i in range(len(forest.dx))]
        self.near: Final = neighbours(slicer.grid, steps)

    def detect(self, board: Board) -> list[Match]:
        if not self.slicer.fits(board):
            return self.forest.detect(board)
        slices, nothing = self.slicer.read(board), (u64(0), u64(0))
        across, down = self.right.alike(slices), self.down.alike(slices)
        leftward = self.down_left.alike(slices) if self.forest.diagonals else nothing
        rightward = self.down_right.alike(slices) if self.forest.diagonals else nothing
        links = (across, down, leftward, rightward)
        seeds = self._seeds(links)
        found: list[Match] = []
        while not is_empty(seeds):
            cluster = self._flooded(first(seeds), links)
            seeds = without(seeds, cluster)
            ids = ids_of(cluster)
            if len(ids) >= self.forest.smallest:
                found.append(board.match_ids(ids, self.slicer.keys[board.code(ids[0])]))
        return found

    def has_match_at(self, board: Board, x: i64, y: i64) -> bool:
        key, keys = board.key(x, y), self.slicer.keys
        if not key or not self.slicer.fits(board):
            return self.forest.has_match_at(board, x, y)
        cell, missing = y * board.width + x, self.forest.smallest - 1
        waiting, seen = (u64(0), u64(0)), single(cell)
        while True:
            for near in self.near[cell]:
                if keys[board.code(near >> 6)] == key:
                    fresh = without(single(near >> 6), seen)
                    waiting, seen = either(waiting, fresh), either(seen, fresh)
                    missing -= i64(not is_empty(fresh))
            if missing <= 0 or is_empty(waiting):
                return missing <= 0
            cell, waiting = first_id(waiting), rest(waiting)

    def _flooded(self, cells: Words, links: tuple[Words, Words, Words, Words]) -> Words:
        down, before = self.down.stride, (u64(0), u64(0))
        while not is_empty(without(cells, before)):
            before = cells
            cells = either(cells, _over(cells, links[0], 1))
            cells = either(cells, _over(cells, links[1], down))
            if self.forest.diagonals:
                cells = either(cells, self._at_corners(cells, links))
        return cells

    def _seeds(self, links: tuple[Words, Words, Words, Words]) -> Words:
        """A cluster of four has a cell with three links, or two linked cells with two each."""
        nothing = (u64(0), u64(0))
        counts = _counted((nothing, nothing, nothing), links[0], 1)
        counts = _counted(counts, links[1], self.down.stride)
        if self.forest.diagonals:
            counts = _counted(counts, links[2], self.down_left.stride)
            counts = _counted(counts, links[3], self.down_right.stride)
        one, two, three = counts
        if self.forest.smallest < 4:
            return one if self.forest.smallest == 2 else two
        return either(three, both(two, self._joined_to(two, links)))

    def _joined_to(self, cells: Words, links: tuple[Words, Words, Words, Words]) -> Words:
        joined = either(_over(cells, links[0], 1), _over(cells, links[1], self.down.stride))
        return either(joined, self._at_corners(cells, links)) if self.forest.diagonals else joined

    def _at_corners(self, cells: Words, links: tuple[Words, Words, Words, Words]) -> Words:
        leftward = _over(cells, links[2], self.down_left.stride)
        return either(leftward, _over(cells, links[3], self.down_right.stride))


def _over(cells: Words, links: Words, stride: u64) -> Words:
    return either(forward(both(cells, links), stride), both(back(cells, stride), links))


def _counted(
    counts: tuple[Words, Words, Words], links: Words, stride: u64
) -> tuple[Words, Words, Words]:
    """The cells with at least one, two and three links, once both ends of these are counted."""
    one, two, three = counts
    ends = forward(links, stride)
    once, twice = either(links, ends), both(links, ends)
    three = either(three, either(both(two, once), both(one, twice)))
    return either(one, once), either(two, either(twice, both(one, once))), three
