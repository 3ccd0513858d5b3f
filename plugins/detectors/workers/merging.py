"""Matches that overlap or touch, merged into one. Merged lines are remembered."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Final, SupportsIndex, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Board, Detector, Match

from ...workers.groups import grouped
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
            matches = [
                _merged(board, each, True) for each in grouped(board, matches, self.touching)
            ]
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


@final
class MergedShapes(Detector):
    def __init__(self, shapes: Detector, touching: bool) -> None:
        self.shapes: Final = shapes
        self.touching: Final = touching

    def detect(self, board: Board) -> list[Match]:
        groups = grouped(board, list(self.shapes.detect(board)), self.touching)
        return [_merged(board, group, False) for group in groups]

    def has_match_at(self, board: Board, x: i64, y: i64) -> bool:
        return bool(self.shapes.has_match_at(board, x, y))


def _merged(board: Board, matches: list[Match], are_lines: bool) -> Match:
    if len(matches) == 1:
        return matches[0]
    cells = sorted({cell for match in matches for cell in match.ids})
    return board.match_ids(vec[i64](cells), matches[0].code, matches if are_lines else None)
