"""`line` on a board of any size, a row of words at a time."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u64

from rules_engine import Board, Detector, Match

from .skip_scan import SkipScan
from .words import Slicer, first_id

LONGEST: Final = 16

_BITS: Final[u64] = 0xFFFFFFFFFFFFFFFF


@final
class WideLines(Detector):
    """It finds where runs start, in reading order, and has the skip scan follow just those.

    A row's words overlap by a margin on each side, so that a run lies within the word of its start.
    """

    def __init__(self, scan: SkipScan, slicer: Slicer) -> None:
        self.scan: Final = scan
        self.slicer: Final = slicer
        self.smallest_group: Final = scan.smallest_group
        self.self_contained: Final = scan.self_contained
        self.margin: Final = scan.shortest
        self.span: Final = 64 - 2 * scan.shortest
        self.words: Final[i64] = (slicer.grid.width + self.span - 1) // self.span  # in a row

    def detect(self, board: Board) -> list[Match]:
        scan, words = self.scan, self.words
        if not self.slicer.fits(board):
            return scan.detect(board)
        slices, axes = self._slices(board), i64(len(scan.dx))
        starts = vec[vec[u64]]([self._starts(slices, scan.dx[i], scan.dy[i]) for i in range(axes)])
        found: list[Match] = []
        for y in range(board.height):
            for across in range(words):
                word, left = y * words + across, across * self.span - self.margin
                self._report(board, starts, word, left, y, found)
        return found

    def _report(
        self, board: Board, starts: vec[vec[u64]], word: i64, left: i64, y: i64, found: list[Match]
    ) -> None:
        scan, waiting = self.scan, u64(0)
        for axis in range(len(starts)):
            waiting |= starts[axis][word]
        while waiting:
            bit = first_id((waiting, u64(0)))
            waiting &= waiting - 1
            for axis in range(len(starts)):
                if starts[axis][word] >> u64(bit) & 1:
                    scan.run_from(board, left + bit, y, scan.dx[axis], scan.dy[axis], found)

    def detect_at(self, board: Board, x: i64, y: i64) -> Iterable[Match]:
        return self.scan.detect_at(board, x, y)

    def has_match_at(self, board: Board, x: i64, y: i64) -> bool:
        return self.scan.has_match_at(board, x, y)

    def _slices(self, board: Board) -> vec[u64]:
        """Four to a word: each has one bit of the number of every cell's colour."""
        slices, width = vec[u64]([0] * (4 * self.words * board.height)), i64(board.width)
        numbers = self.slicer.numbers(board)
        for y in range(board.hidden_rows, board.height):
            for across in range(self.words):
                left, place = across * self.span - self.margin, 4 * (y * self.words + across)
                start, end = max(left, i64(0)), min(left + 64, width)
                a, b, c, d = self.slicer.word(numbers, y * width + start, y * width + end)
                outside = u64(start - left)
                slices[place], slices[place + 1] = a << outside, b << outside
                slices[place + 2], slices[place + 3] = c << outside, d << outside
        return slices

    def _starts(self, slices: vec[u64], dx: i64, dy: i64) -> vec[u64]:
        count, down = i64(len(slices)) // 4, dy * self.words
        links = vec[u64]([0] * count)  # the cells whose colour the next one shares
        for word in range(count - down):
            filled = unlike = u64(0)
            for index in range(4 * word, 4 * word + 4):
                filled |= slices[index]
                unlike |= slices[index] ^ _brought(slices[index + 4 * down], dx)
            links[word] = filled & ~unlike
        starts = vec[u64]([0] * count)
        own = (u64(1) << u64(self.span)) - 1 << u64(self.margin)
        for word in range(count - down * (self.margin - 1)):
            runs = own & ~_brought(links[word - down], -dx) if word >= down else own
            for link in range(self.margin - 1):
                runs &= _brought(links[word + link * down], link * dx)
            starts[word] = runs
        return starts


def _brought(word: u64, dx: i64) -> u64:
    """With the bit of each cell that lies so far across."""
    return word >> u64(dx) if dx >= 0 else word << u64(-dx) & _BITS
