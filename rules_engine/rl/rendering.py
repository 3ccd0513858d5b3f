"""A game as text or as pixels."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from rules_engine import Board, Game, Tile
from rules_engine.toolkit import printable

Pixels = NDArray[np.uint8]
Frame = str | Pixels | None

_CELL = 16  # video encoders want sides that are multiples of 16
_EMPTY = (40, 42, 50)
_TINTS = np.outer([0, *range(4, 13)], (17, 8, 14)).astype(np.uint8)  # by the layers' total depth


def as_text(game: Game) -> str:
    """The board, any layers, and a line of all the rest."""
    lines: list[str] = []
    for board in game.boards:
        lines += [""] * bool(lines) + board.rows()
        for name, rows in board.layers.items():
            lines += [f"{name}:", *("".join(str(value or ".") for value in row) for row in rows)]
    facts = [f"score {' '.join(map(str, game.scores))}"]
    facts += [f"{name} {value}" for name, value in game.counters.items()]
    if game.preview:
        facts.append(f"next {' / '.join(game.preview)}")
    if game.over:
        facts.append(f"over: {game.reason}")
    return "\n".join(map(printable, [*lines, ", ".join(facts)]))


def as_pixels(game: Game) -> Pixels:
    """The boards, side by side. Layers tint the ground, and hidden rows are dimmed."""
    gap = np.zeros((game.rules.height * _CELL, _CELL, 3), np.uint8)
    pictures = [part for board in game.boards for part in (gap, _picture(board, game.rules.tiles))]
    return np.hstack(pictures[1:])


def _picture(board: Board, tiles: tuple[Tile, ...]) -> Pixels:
    sprites, ground = _sprites(tiles)
    codes = np.array(board.array())
    cells: Pixels = sprites[codes]
    if layers := list(board.layers.values()):
        depth = np.sum(layers, axis=0)
        cells += ground[codes] * _TINTS.take(depth, axis=0, mode="clip")[:, :, None, None]
    cells[: board.hidden_rows] //= 2
    if board.grid.hex:
        cells = np.concatenate([cells, np.zeros_like(cells[:, :1])], axis=1)
    rows = cells.swapaxes(1, 2).reshape(board.height, _CELL, -1, 3)
    if board.grid.hex:
        rows[1::2] = np.roll(rows[1::2], _CELL // 2, axis=2)
    return rows.reshape(board.height * _CELL, -1, 3)


@lru_cache(maxsize=16)
def _sprites(tiles: tuple[Tile, ...]) -> tuple[Pixels, NDArray[np.bool_]]:
    """A picture for each tile code, and which of its pixels are bare ground."""
    sprites = np.zeros((len(tiles) + 1, _CELL, _CELL, 3), np.uint8)
    ground = np.zeros((len(tiles) + 1, _CELL, _CELL, 1), np.bool_)
    for code in [0, *(tile.code for tile in tiles if not tile.hole)]:
        sprites[code, 1:, 1:] = _EMPTY
        ground[code, 1:, 1:] = True
    lookalikes = Counter[str]()
    for tile in tiles:
        if not tile.hole:
            sprites[tile.code, 3:14, 3:14] = _face(tile.color, lookalikes[tile.color])
            ground[tile.code, 3:14, 3:14] = False
            lookalikes[tile.color] += 1
    return sprites, ground


def _face(color: str, number: int) -> Pixels:
    """Tiles of one colour, such as a plain and a striped one, differ by `number` in binary dots."""
    rgb = np.frombuffer(bytes.fromhex(color[1:]), np.uint8)
    face = np.tile(rgb, (11, 11, 1))
    for bit in range(number.bit_length()):
        if number >> bit & 1:
            y, x = (1 + 3 * place for place in divmod(bit, 3))
            face[y : y + 3, x : x + 3] = 0 if rgb.mean() > 160 else 255
    return face


RENDERERS: dict[str, Callable[[Game], Frame]] = {
    "ansi": as_text,
    "rgb_array": as_pixels,
    "human": lambda game: print(as_text(game), end="\n\n", flush=True),
}
