"""Following a direction by coordinates, where `Grid.step` would divide for each cell."""

from __future__ import annotations

from mypy_extensions import i64

from rules_engine import Grid


def slant_of(grid: Grid) -> i64:
    return -1 if grid.hex else 0


def column(slant: i64, x: i64, y: i64, dx: i64, dy: i64) -> i64:
    """The x of the cell that lies in a direction from (x, y). Its y is `y + dy`."""
    return x + dx + (((y + dy) >> 1) - (y >> 1) & slant)
