"""The skip scan (IKD, Marupeke, 2015).

A run of N or more must cross every N-th row, or every N-th column if it is horizontal. So
only those cells are probed, and each probe is extended backward and then forward.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from rules_engine import Board, Detector, Grid, Match

from ...workers.slant import column
from .wild import wild_table

_BAND_CELLS: Final = 1024


@final
@mypyc_attr(acyclic=True)
class SkipIterator:
    """Visits every n-th column or n-th row between two rows, in reading order. `advance` first."""

    def __init__(self, width: i64, top: i64, bottom: i64, n: i64, columns: bool) -> None:
        self.width: Final = width
        self.bottom: Final = bottom
        self.skip_x: Final[i64] = n if columns else 1
        self.skip_y: Final[i64] = 1 if columns else n
        self.x: i64 = -1
        self.y: i64 = top + self.skip_y - 1

    def advance(self) -> bool:
        self.x += self.skip_x
        if self.x >= self.width:
            self.x = self.skip_x - 1
            self.y += self.skip_y
        return self.y < self.bottom and self.x < self.width


@final
class SkipScan(Detector):
    def __init__(
        self, steps: list[tuple[int, int]], shortest: i64, longest: int | None, split: bool,
        wild_keys: list[int], colours: list[int], slant: i64,
    ) -> None:  # fmt: skip
        self.dx: Final = vec[i64]([dx for dx, _ in steps])
        self.dy: Final = vec[i64]([dy for _, dy in steps])
        self.shortest: Final = shortest
        self.longest: Final[i64] = longest or 1 << 40
        self.split: Final = split
        self.smallest_group: Final = shortest
        self.self_contained: Final = longest is None  # else a run may be cut down to a match
        self.wild: Final = wild_table(wild_keys)
        self.colours: Final = vec[i64](colours)  # by tile code
        self.slant: Final = slant
        self.glance: Final[i64] = 0 if wild_keys or slant else min(shortest - 1, i64(4))

    def detect(self, board: Board) -> list[Match]:
        found: list[Match] = []
        # Band by band, so that a large board's matches lie in memory roughly as they will be used.
        band = self.shortest * (1 + _BAND_CELLS // (self.shortest * board.width))
        top: i64 = board.hidden_rows
        while top < board.height:
            self._scan_band(board, top, min(top + band, board.height), found)
            top += band
        return found

    def _scan_band(self, board: Board, top: i64, bottom: i64, found: list[Match]) -> None:
        for i in range(len(self.dx)):
            dx, dy = self.dx[i], self.dy[i]
            probes = SkipIterator(board.width, top, bottom, self.shortest, dy == 0)
            while probes.advance():
                if self._is_promising(board, probes.x, probes.y, dx, dy):
                    self.follow(board, probes.x, probes.y, dx, dy, found)

    def probes(self, grid: Grid, columns: bool) -> list[int]:
        """The ids of the cells that it probes for horizontal runs, or else for the others."""
        probes = SkipIterator(grid.width, grid.hidden_rows, grid.height, self.shortest, columns)
        cells = []
        while probes.advance():
            cells.append(int(probes.y * grid.width + probes.x))
        return cells

    def follow(self, board: Board, x: i64, y: i64, dx: i64, dy: i64, found: list[Match]) -> None:
        """Report a probe's runs, but for any that reach back to the previous probe."""
        self._runs(board, x, y, dx, dy, self.shortest, found)

    def run_from(self, board: Board, x: i64, y: i64, dx: i64, dy: i64, found: list[Match]) -> None:
        """Report a run that is known to start at a cell, and to be long enough."""
        key, known = board.key(x, y), self.shortest - 1
        end = column(self.slant, x, y, known * dx, known * dy)
        beyond = self._extent(board, end, y + known * dy, dx, dy, key, board.size)
        self._report(board, x, y, dx, dy, key, self.shortest + beyond, found)

    def detect_at(self, board: Board, x: i64, y: i64) -> list[Match]:
        found: list[Match] = []
        for i in range(len(self.dx)):
            if self._is_promising(board, x, y, self.dx[i], self.dy[i]):
                self._runs(board, x, y, self.dx[i], self.dy[i], board.size, found)
        return [line for line in found if y * board.width + x in line.ids] if found else found

    def has_match_at(self, board: Board, x: i64, y: i64) -> bool:
        key = board.key(x, y)
        if not key:
            return False
        if self.wild[key]:
            return len(self.detect_at(board, x, y)) > 0
        for i in range(len(self.dx)):
            dx, dy = self.dx[i], self.dy[i]
            if not self._is_promising(board, x, y, dx, dy):
                continue
            length = 1 + self._extent(board, x, y, -dx, -dy, key, board.size)
            length += self._extent(board, x, y, dx, dy, key, board.size)
            if length > self.longest:
                return len(self.detect_at(board, x, y)) > 0
            if length >= self.shortest:
                return True
        return False

    def _is_promising(self, board: Board, x: i64, y: i64, dx: i64, dy: i64) -> bool:
        """False if a glance both ways rules a run out. It ignores edges, so true proves nothing.

        It counts instead of branching, which a processor would guess wrong on a random board.
        """
        colours, last = self.colours, board.size - 1
        behind = ahead = y * board.width + x
        stride = dy * board.width + dx
        colour = colours[board.code(ahead)]
        goes_back = goes_on = i64(colour != 0)
        count: i64 = 0
        for distance in range(self.glance):
            behind = max(behind - stride, i64(0))
            ahead = min(ahead + stride, last)
            goes_back &= i64(colours[board.code(behind)] == colour)
            goes_on &= i64(colours[board.code(ahead)] == colour)
            count += goes_back + goes_on
            if distance == 1 and not goes_back | goes_on:  # one guess, and it is mostly right
                break
        return count >= self.glance

    def _runs(
        self, board: Board, x: i64, y: i64, dx: i64, dy: i64, limit: i64, found: list[Match]
    ) -> None:
        """Report the runs through a cell that start fewer than `limit` cells behind it."""
        key = board.key(x, y)
        if not self.wild[key]:
            if key:
                self._run(board, x, y, dx, dy, key, limit, found)
            return
        # A wild tile is in the run of the colour at each end of its stretch of wild tiles.
        behind = 1 + self._extent(board, x, y, -dx, -dy, key, limit)
        if behind <= limit:
            ahead = 1 + self._extent(board, x, y, dx, dy, key, board.size)
            before = self._key(board, x, y, -behind * dx, -behind * dy)
            after = self._key(board, x, y, ahead * dx, ahead * dy)
            if before:
                self._run(board, x, y, dx, dy, before, limit, found)
            if after and after != before:
                self._run(board, x, y, dx, dy, after, limit, found)

    def _run(
        self, board: Board, x: i64, y: i64, dx: i64, dy: i64, key: i64, limit: i64,
        found: list[Match],
    ) -> None:  # fmt: skip
        behind = self._extent(board, x, y, -dx, -dy, key, limit)
        if behind < limit:
            length = behind + 1 + self._extent(board, x, y, dx, dy, key, board.size)
            if length >= self.shortest:
                x, y = column(self.slant, x, y, -behind * dx, -behind * dy), y - behind * dy
                self._report(board, x, y, dx, dy, key, length, found)

    def _report(
        self, board: Board, x: i64, y: i64, dx: i64, dy: i64, key: i64, length: i64,
        found: list[Match],
    ) -> None:  # fmt: skip
        """A whole run, from its first cell."""
        while length >= self.shortest and (length <= self.longest or self.split):
            ids = vec[i64]([0] * min(length, self.longest))
            for i in range(len(ids)):
                ids[i] = y * board.width + x
                x, y = column(self.slant, x, y, dx, dy), y + dy
            found.append(board.match_ids(ids, key))
            length -= len(ids)

    def _extent(self, board: Board, x: i64, y: i64, dx: i64, dy: i64, key: i64, limit: i64) -> i64:
        """How many cells beyond (x, y) go with `key`, up to `limit`."""
        count: i64 = 0
        while count < limit:
            x, y = column(self.slant, x, y, dx, dy), y + dy
            other = board.key(x, y)
            if other != key and not self.wild[other]:
                break
            count += 1
        return count

    def _key(self, board: Board, x: i64, y: i64, dx: i64, dy: i64) -> i64:
        return board.key(column(self.slant, x, y, dx, dy), y + dy)
