"""Whether a run passes through one cell, with no branch for a processor to guess wrong."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from rules_engine import Board, Grid

from .words import Slicer

LONGEST: Final = 7  # so that four axes fit in one word


@final
class Runs:
    """Each cell near enough along an axis has a bit in one word, and a gap parts the axes."""

    def __init__(self, slicer: Slicer, axes: list[tuple[int, int]], length: int) -> None:
        grid, centres = slicer.grid, [2 * length * i + length - 1 for i in range(len(axes))]
        lines = [
            neighbours(grid, [(dx * n, dy * n, centre + n) for n in range(1 - length, length) if n])
            for centre, (dx, dy) in zip(centres, axes, strict=True)
        ]
        self._near: Final = vec[vec[i64]]([_with_room(lines, c, length) for c in range(grid.size)])
        self._centres: Final[i64] = sum(1 << centre for centre in centres)
        self._keys: Final = slicer.keys
        self._keys_are_codes: Final = slicer.keys_are_codes
        self._length: Final[i64] = length

    def pass_through(self, board: Board, x: i64, y: i64) -> bool:
        key, keys, alike = board.key(x, y), self._keys, self._centres
        if not key:
            return False
        nearby = self._near[y * board.width + x]
        if self._keys_are_codes:
            for near in nearby:
                alike |= i64(board.code(near >> 6) == key) << (near & 63)
        else:
            for near in nearby:
                alike |= i64(keys[board.code(near >> 6)] == key) << (near & 63)
        for _cell in range(i64(1), self._length):
            alike &= alike >> 1
        return alike != 0


def _with_room(lines: list[vec[vec[i64]]], cell: i64, length: i64) -> vec[i64]:
    """A cell's neighbours along those axes that are long enough for a run."""
    near = vec[i64]()
    for line in lines:
        if len(line[cell]) + 1 >= length:
            near = extend(near, line[cell])
    return near


def neighbours(grid: Grid, steps: list[tuple[int, int, int]]) -> vec[vec[i64]]:
    """By cell, the visible cells at some offsets: each one's id times 64, plus its step's tag."""
    table = vec[vec[i64]]()
    for cell in range(grid.size):
        near = vec[i64](capacity=len(steps))
        for dx, dy, tag in steps:
            other = grid.step(cell, dx, dy)
            if other >= grid.hidden_rows * grid.width:
                near = append(near, 64 * other + tag)
        table = append(table, near)
    return table
