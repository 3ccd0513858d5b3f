"""A group of cells that a detector found."""

from __future__ import annotations

from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from rules_engine.core.grid.geometry import Grid
from rules_engine.core.grid.tileset import TileSet
from rules_engine.support.annotations import Int


@final
@mypyc_attr(acyclic=True, weakrefs=True, free_list_len=1)
class Match:
    """Cells that match, made by `Board.match`.

    `tile` is a symbol and `code` its number. `cells` are (x, y) tuples and `ids` the same
    cells by id. `detector` is the index of the detector that found it, and `points` is what
    the match itself scored. Matches are equal if their tiles and cells are.
    """

    def __init__(
        self, tiles: TileSet, grid: Grid, ids: vec[i64], code: i64, lines: list[Match] | None
    ) -> None:
        self.ids: Final = ids
        self.code: Final = code
        self.detector: Int = 0
        self.points: Int = 0
        self._tiles: Final = tiles
        self._grid: Final = grid
        self._lines: Final = lines
        self._values: dict[str, int] | None = None
        self._unique: i64 = 0

    @property
    def tile(self) -> str:
        """The symbol that the cells match as."""
        return self._tiles.symbols[self.code]

    @property
    def cells(self) -> list[tuple[int, int]]:
        """The cells as (x, y), in the detector's order."""
        return [self._grid.xy(cell) for cell in self.ids]

    @property
    def values(self) -> dict[str, int]:
        """The numbers that the detector attached for formulas."""
        return dict(self._values or {})

    @property
    def lines(self) -> list[Match]:
        """The lines merged into this match; itself if it is one straight line; else none."""
        if self._lines is not None:
            return list(self._lines)
        return [self] if self._is_straight() else []

    def as_dict(self) -> dict[str, Any]:
        """The match as JSON data."""
        cells = [[x, y] for x, y in self.cells]
        return {"tile": self.tile, "cells": cells, "detector": self.detector, "points": self.points}

    def __len__(self) -> int:
        return len(self.ids)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Match) and self.tile == other.tile and self.cells == other.cells

    def __hash__(self) -> int:
        return hash((self.tile, tuple(self.cells)))

    def __repr__(self) -> str:
        return f"<Match {self.tile} {self.cells}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return match_from, (match_to(self), self._tiles, self._grid)

    def _is_straight(self) -> bool:
        ids = self.ids
        if len(ids) < 2:
            return False
        grid = self._grid
        x, y = grid.xy(ids[0])
        next_x, next_y = grid.xy(ids[1])
        dx, dy = next_x - x - ((next_y >> 1) - (y >> 1) if grid.hex else i64(0)), next_y - y
        if not (-1 <= dx <= 1 and -1 <= dy <= 1) or (grid.hex and dx == dy):
            return False
        return all(grid.step(ids[i - 1], dx, dy) == ids[i] for i in range(2, len(ids)))

    def _compare(self, other: Match) -> i64:
        """Negative if this comes first: by cell ids, then by tile."""
        for i in range(min(len(self.ids), len(other.ids))):
            if self.ids[i] != other.ids[i]:
                return self.ids[i] - other.ids[i]
        return len(self.ids) - len(other.ids) or self.code - other.code


def attach(match: Match, values: dict[str, int]) -> None:
    match._values = values


def value_of(match: Match, name: str) -> int | None:
    return None if match._values is None else match._values.get(name)


def set_unique(match: Match, cells: i64) -> None:
    match._unique = cells


def unique_of(match: Match) -> i64:
    """How many of its cells are in no earlier match of its step."""
    return match._unique


def fits(match: Match, width: i64) -> bool:
    """Whether it was made on a board of this width."""
    return match._grid.width == width


def moved(match: Match, grid: Grid, left: i64, top: i64) -> Match:
    """A match of a window, on the board that the window was cut from."""
    ids = vec[i64]([(y + top) * grid.width + x + left for x, y in match.cells])
    lines = match._lines and [moved(line, grid, left, top) for line in match._lines]
    shifted = Match(match._tiles, grid, ids, match.code, lines)
    shifted._values = match._values
    return shifted


def match_to(match: Match) -> list[Any]:
    """Plain data, for `match_from`."""
    lines = None if match._lines is None else [match_to(line) for line in match._lines]
    scored = [match._values, match.detector, match.points, match._unique]
    return [list(match.ids), match.code, lines, *scored]


def match_from(data: list[Any], tiles: TileSet, grid: Grid) -> Match:
    lines = None if data[2] is None else [match_from(line, tiles, grid) for line in data[2]]
    match = Match(tiles, grid, vec[i64](data[0]), data[1], lines)
    match._values, match.detector, match.points, match._unique = data[3:]
    return match


def in_order(matches: list[Match], cells: i64) -> list[Match]:
    """Each match once, sorted by cell ids, on a board of so many cells.

    An insertion sort: detectors give them nearly in order, and `list.sort` boxes each comparison.
    """
    if len(matches) > 64 and not _is_roughly_in_order(matches):
        matches = _roughly_in_order(matches, cells)
    repeats = False
    for end in range(1, len(matches)):
        match = matches[end]
        i: i64 = end
        while i and (order := matches[i - 1]._compare(match)) >= 0:
            repeats = repeats or order == 0
            matches[i] = matches[i - 1]
            i -= 1
        if i != end:
            matches[i] = match
    if repeats:
        return [m for i, m in enumerate(matches) if i == 0 or matches[i - 1]._compare(m)]
    return matches


def _is_roughly_in_order(matches: list[Match]) -> bool:
    return all(matches[i - 1].ids[0] <= matches[i].ids[0] for i in range(1, len(matches)))


def _roughly_in_order(matches: list[Match], cells: i64) -> list[Match]:
    """A counting sort into as many stretches of the board as there are matches."""
    count = len(matches)
    stretches = vec[i64]([match.ids[0] * count // cells for match in matches])
    starts = vec[i64]([0] * (count + 1))
    for stretch in stretches:
        starts[stretch + 1] += 1
    for i in range(count):
        starts[i + 1] += starts[i]
    ordered = list(matches)
    for i in range(count):
        ordered[starts[stretches[i]]] = matches[i]
        starts[stretches[i]] += 1
    return ordered
