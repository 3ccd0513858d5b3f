"""Matches of one colour that overlap or touch."""

from __future__ import annotations

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Board, Match

from .forest import find, unite


def grouped(board: Board, matches: list[Match], touching: bool) -> list[list[Match]]:
    parents = vec[i64](range(len(matches)))
    # By colour as well as by cell, since a wild tile can be in matches of two colours.
    covering: dict[int, int] = {}
    for index, match in enumerate(matches):
        for cell in match.ids:
            unite(parents, index, covering.setdefault(match.code * board.size + cell, index))
    if touching:
        ways = board.grid.axes(["horizontal", "vertical"])
        for place, index in covering.items():
            cell = place % board.size
            for dx, dy in ways:
                other = board.grid.step(cell, dx, dy)
                if other >= 0:
                    unite(parents, index, covering.get(place - cell + other, index))
    groups: dict[int, list[Match]] = {}
    for index, match in enumerate(matches):
        groups.setdefault(find(parents, index), []).append(match)
    return list(groups.values())
