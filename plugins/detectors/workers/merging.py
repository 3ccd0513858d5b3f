"""Lines that cross or touch, merged into one match that remembers them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Final, SupportsIndex, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Board, Detector, Match

from .forest import find, unite
from .skip_scan import SkipScan


@final
class MergedLines(Detector):
    """`lines` finds what `scan` would, on a whole board."""

    def __init__(self, scan: SkipScan, lines: Detector, merge: str, min_group: i64) -> None:
        self.scan: Final = scan
        self.lines: Final = lines
        self.self_contained: Final = scan.self_contained
        self.merges: Final = merge != "none"
        self.touching: Final = merge == "touching"
        self.min_group: Final = min_group

    def detect(self, board: Board) -> list[Match]:
        matches = cast("list[Match]", self.lines.detect(board))
        if self.merges and len(matches) > 1:
            matches = [_merged(board, lines) for lines in self._groups(board, matches)]
        if self.min_group > self.scan.shortest:
            return [match for match in matches if len(match.ids) >= self.min_group]
        return matches

    def detect_at(self, board: Board, x: i64, y: i64) -> list[Match]:
        if not self.scan.has_match_at(board, x, y):
            return []
        return [match for match in self.detect(board) if y * board.width + x in match.ids]

    def has_match_at(self, board: Board, x: i64, y: i64) -> bool:
        if self.min_group <= self.scan.shortest:
            return bool(self.lines.has_match_at(board, x, y))
        lines = self.scan.detect_at(board, x, y)
        return any(self._group_size(board, line) >= self.min_group for line in lines)

    def matching_swaps(
        self, board: Board, ways: Sequence[tuple[int, int]]
    ) -> Iterable[SupportsIndex] | None:
        every_line_counts = self.min_group <= self.scan.shortest
        return self.lines.matching_swaps(board, ways) if every_line_counts else None

    def _group_size(self, board: Board, first: Match) -> int:
        """The cells of the lines that merge with one, counted no further than `min_group`."""
        cells: list[int] = list(first.ids)
        seen = set(cells)
        ways = [(0, 0), *board.grid.directions()] if self.touching else [(0, 0)]
        for cell in cells if self.merges else []:  # it grows as it is walked
            for dx, dy in ways:
                other = board.grid.step(cell, dx, dy)
                if other < 0 or len(cells) >= self.min_group:
                    continue
                for line in self.scan.detect_at(board, other % board.width, other // board.width):
                    if line.code == first.code:
                        cells += [each for each in line.ids if each not in seen]
                        seen.update(line.ids)
        return len(cells)

    def _groups(self, board: Board, lines: list[Match]) -> list[list[Match]]:
        parents = vec[i64](range(len(lines)))
        # By colour as well as by cell, since a wild tile can be in lines of two colours.
        covering: dict[int, int] = {}
        for index, line in enumerate(lines):
            for cell in line.ids:
                unite(parents, index, covering.setdefault(line.code * board.size + cell, index))
        if self.touching:
            ways = board.grid.axes(["horizontal", "vertical"])
            for place, index in covering.items():
                cell = place % board.size
                for dx, dy in ways:
                    other = board.grid.step(cell, dx, dy)
                    if other >= 0:
                        unite(parents, index, covering.get(place - cell + other, index))
        groups: dict[int, list[Match]] = {}
        for index, line in enumerate(lines):
            groups.setdefault(find(parents, index), []).append(line)
        return list(groups.values())


def _merged(board: Board, lines: list[Match]) -> Match:
    if len(lines) == 1:
        return lines[0]
    cells = sorted({cell for line in lines for cell in line.ids})
    return board.match_ids(vec[i64](cells), lines[0].code, lines)
