"""The shapes of a game's pieces."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Pieces:
    """A ruleset's `[pieces]`, which `Setup.pieces` gives.

    A piece is `size` tile codes: one for all its cells, or one for each. `Position.piece` holds
    `hand` of them end to end, with zeros for those already played. `shapes` has the cells of a
    piece by its first code, from the centre of its drawing, and `boxes` that drawing's width and
    height. `rotations` says whether it may be turned.
    """

    shapes: Mapping[int, Sequence[tuple[int, int]]]
    size: int
    hand: int
    rotations: bool
    boxes: Mapping[int, tuple[int, int]]

    def cells(self, code: int, rotation: int = 0) -> list[tuple[int, int]]:
        """A shape's cells after so many clockwise quarter turns, from the top left of its box."""
        cells = list(self.shapes[code])
        for _ in range(rotation % 4):
            cells = [(-y, x) for x, y in cells]
        left, top = map(min, zip(*cells, strict=True))
        return [(x - left, y - top) for x, y in cells]
