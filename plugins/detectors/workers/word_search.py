"""The three detectors on a small board, where whole words say at once where to look.

Each stands in for a general worker, and gives the same matches.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u64

from rules_engine import Board, Detector, Match

from .shapes import Shape, ShapeSearch
from .skip_scan import SkipScan
from .union_find import UnionFind
from .word_runs import LONGEST, Runs, neighbours
from .word_swaps import Offset, WordSwaps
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
    room_for,
    single,
    without,
    words_of,
)


class WordSearch(Detector):
    """`shapes` are as for `WordSwaps`, if any would do."""

    def __init__(self, general: Detector, slicer: Slicer, shapes: list[list[Offset]]) -> None:
        self.general: Final = general
        self.slicer: Final = slicer
        self.self_contained: Final = general.self_contained
        swappable = len(shapes) > 0 and not slicer.grid.hidden_rows
        self.swaps: Final = WordSwaps(slicer, shapes) if swappable else None

    def detect_at(self, board: Board, x: i64, y: i64) -> Iterable[Match]:
        return self.general.detect_at(board, x, y)

    def matching_swaps(self, board: Board, ways: Sequence[Offset]) -> vec[i64] | None:
        swaps = self.swaps
        return swaps.find(board, ways) if swaps is not None and self.slicer.fits(board) else None


@final
class WordLines(WordSearch):
    """It finds which of the skip scan's probes lie in a run, and has the scan follow just those."""

    def __init__(self, scan: SkipScan, slicer: Slicer, shapes: list[list[Offset]]) -> None:
        super().__init__(scan, slicer, shapes)
        self.scan: Final = scan
        grid = slicer.grid
        self.axes: Final = [Way(grid, scan.dx[i], scan.dy[i]) for i in range(len(scan.dx))]
        self.columns: Final = words_of(scan.probes(grid, True))
        self.rows: Final = words_of(scan.probes(grid, False))
        axes = [(int(axis.dx), int(axis.dy)) for axis in self.axes]
        simple = scan.self_contained and scan.shortest <= LONGEST
        self.runs: Final = Runs(slicer, axes, scan.shortest) if simple else None

    def detect(self, board: Board) -> list[Match]:
        scan = self.scan
        found: list[Match] = []
        if not self.slicer.fits(board):
            return scan.detect(board)
        slices = self.slicer.read(board)
        for axis in self.axes:
            runs = links = axis.alike(slices)
            for _length in range(i64(2), scan.shortest):
                runs = both(links, back(runs, axis.stride))
            for _length in range(i64(1), scan.shortest):  # from each start, to all of its cells
                runs = either(runs, forward(runs, axis.stride))
            probes = both(runs, self.rows if axis.dy else self.columns)
            while not is_empty(probes):
                cell = first_id(probes)
                y = cell // board.width
                scan.follow(board, cell - y * board.width, y, axis.dx, axis.dy, found)
                probes = rest(probes)
        return found

    def has_match_at(self, board: Board, x: i64, y: i64) -> bool:
        runs = self.runs
        if runs is None or not self.slicer.fits(board):
            return self.scan.has_match_at(board, x, y)
        return runs.pass_through(board, x, y)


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
            cluster = fresh = first(seeds)
            while not is_empty(fresh):
                fresh = without(self._joined_to(fresh, links), cluster)
                cluster = either(cluster, fresh)
            seeds = without(seeds, cluster)
            ids = ids_of(cluster)
            if len(ids) >= self.forest.smallest:
                found.append(board.match_ids(ids, self.slicer.keys[board.code(ids[0])]))
        return found

    def has_match_at(self, board: Board, x: i64, y: i64) -> bool:
        key, keys = board.key(x, y), self.slicer.keys
        if not key or not self.slicer.fits(board):
            return self.forest.has_match_at(board, x, y)
        waiting = seen = single(y * board.width + x)
        count: i64 = 1
        while count < self.forest.smallest and not is_empty(waiting):
            cell, waiting = first_id(waiting), rest(waiting)
            for near in self.near[cell]:
                if keys[board.code(near >> 6)] == key:
                    fresh = without(single(near >> 6), seen)
                    waiting, seen = either(waiting, fresh), either(seen, fresh)
                    count += i64(not is_empty(fresh))
        return count >= self.forest.smallest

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
        if self.forest.diagonals:
            joined = either(joined, _over(cells, links[2], self.down_left.stride))
            joined = either(joined, _over(cells, links[3], self.down_right.stride))
        return joined


def _over(cells: Words, links: Words, stride: i64) -> Words:
    return either(forward(both(cells, links), stride), both(back(cells, stride), links))


def _counted(
    counts: tuple[Words, Words, Words], links: Words, stride: i64
) -> tuple[Words, Words, Words]:
    """The cells with at least one, two and three links, once both ends of these are counted."""
    one, two, three = counts
    ends = forward(links, stride)
    once, twice = either(links, ends), both(links, ends)
    three = either(three, either(both(two, once), both(one, twice)))
    return either(one, once), either(two, either(twice, both(one, once))), three


@final
class Sieve:
    """Where a shape has room, and which of its cells must be alike."""

    def __init__(self, shape: Shape, slicer: Slicer) -> None:
        grid, tiles = slicer.grid, list(zip(shape.dx, shape.dy, strict=True))
        self.shape: Final = shape
        self.room: Final = room_for(grid, tiles)
        twins = [] if is_empty(self.room) else shape.twins
        self.ways: Final = [Way(grid, x2 - x, y2 - y) for (x, y), (x2, y2) in twins]
        self.starts: Final = vec[i64]([y * grid.width + x for (x, y), _ in twins])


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
