"""`line` on a small board."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rules_engine import Board, Match

from .skip_scan import SkipScan
from .word_runs import LONGEST, Runs
from .word_search import WordSearch
from .word_swaps import Offset
from .words import (
    Slicer,
    Way,
    back,
    both,
    either,
    first_id,
    forward,
    is_empty,
    rest,
    words_of,
)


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
                x, y = board.grid.xy(first_id(probes))
                scan.follow(board, x, y, axis.dx, axis.dy, found)
                probes = rest(probes)
        return found

    def has_match_at(self, board: Board, x: i64, y: i64) -> bool:
        runs = self.runs
        if runs is None or not self.slicer.fits(board):
            return self.scan.has_match_at(board, x, y)
        return runs.pass_through(board, x, y)
