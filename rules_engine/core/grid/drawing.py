"""A board as an SVG picture, for notebooks."""

from __future__ import annotations

from html import escape

from rules_engine.core.grid.geometry import Grid
from rules_engine.core.grid.tile import Tile
from rules_engine.core.grid.tileset import TileSet

_CELL = 28
_MOST_CELLS = 10_000


def draw(grid: Grid, tiles: TileSet, cells: bytes, layers: bytes) -> str | None:
    """The picture, or None if it would be too large to show."""
    if grid.size > _MOST_CELLS:
        return None
    shapes = "".join(
        _cell(grid, cell, tiles.visible[code], any(layers[cell :: grid.size]))
        for cell, code in enumerate(cells)
    )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" '
        f'width="{grid.width * _CELL + _indent(grid, 1)}" '
        f'height="{grid.height * _CELL}" font-family="sans-serif" font-size="13" '
        f'text-anchor="middle" dominant-baseline="central">{shapes}</svg>'
    )


def _cell(grid: Grid, cell: int, tile: Tile | None, layered: bool) -> str:
    if tile and tile.hole:
        return ""
    x, y = grid.xy(cell)
    shapes = f'<rect x="1" y="1" width="26" height="26" fill="{"#d6a4" if layered else "#8882"}"/>'
    if tile:
        ink = "#000" if _is_light(tile.color) else "#fff"
        shapes += (
            f'<rect x="3" y="3" width="22" height="22" rx="6" fill="{tile.color}"/>'
            f'<text x="14" y="14" fill="{ink}">{escape(tile.symbol)}</text>'
        )
    opacity = 0.5 if y < grid.hidden_rows else 1
    place = f"translate({x * _CELL + _indent(grid, y)} {y * _CELL})"
    return f'<g transform="{place}" opacity="{opacity}">{shapes}</g>'


def _indent(grid: Grid, y: int) -> int:
    return _CELL // 2 if grid.hex and y % 2 else 0


def _is_light(color: str) -> bool:
    red, green, blue = bytes.fromhex(color[1:])
    return 299 * red + 587 * green + 114 * blue > 140_000
