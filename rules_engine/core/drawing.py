"""A board as an SVG picture, for notebooks."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rules_engine.core.board import Board

_CELL = 28
_MOST_CELLS = 10_000


def draw(board: Board) -> str | None:
    """The picture, or None if it would be too large to show."""
    if board.size > _MOST_CELLS:
        return None
    cells = "".join(_cell(board, x, y) for y in range(board.height) for x in range(board.width))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{board.width * _CELL}" '
        f'height="{board.height * _CELL}" font-family="sans-serif" font-size="13" '
        f'text-anchor="middle" dominant-baseline="central">{cells}</svg>'
    )


def _cell(board: Board, x: int, y: int) -> str:
    tile = board.tile(x, y)
    if tile and tile.hole:
        return ""
    layered = any(board.layer(name, y * board.width + x) for name in board._tiles.layers)
    shapes = f'<rect x="1" y="1" width="26" height="26" fill="{"#d6a4" if layered else "#8882"}"/>'
    if tile:
        ink = "#000" if _is_light(tile.color) else "#fff"
        shapes += (
            f'<rect x="3" y="3" width="22" height="22" rx="6" fill="{tile.color}"/>'
            f'<text x="14" y="14" fill="{ink}">{escape(tile.symbol)}</text>'
        )
    opacity = 0.5 if y < board.hidden_rows else 1
    return f'<g transform="translate({x * _CELL} {y * _CELL})" opacity="{opacity}">{shapes}</g>'


def _is_light(color: str) -> bool:
    red, green, blue = bytes.fromhex(color[1:])
    return 299 * red + 587 * green + 114 * blue > 140_000
