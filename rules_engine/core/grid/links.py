"""Tiles that are joined to their neighbours, such as the halves of a capsule."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine.core.grid.board import Board, tiles_of
from rules_engine.core.grid.marked import MarkedCells
from rules_engine.core.grid.tileset import TileSet
from rules_engine.support.errors import BoardError
from rules_engine.support.integers import quotient

SIDES: Final = ("up", "right", "down", "left")


@final
class Links:
    """A set of sides is a number, with a bit for each of `SIDES`."""

    def __init__(self, tiles: TileSet) -> None:
        sides = [sum(1 << SIDES.index(side) for side in tile.links) for tile in tiles.tiles]
        sides.insert(0, 0)
        self.linked: Final = vec[bool]([each > 0 for each in sides])
        self._sides: Final = vec[i64](sides)
        self._plain: Final = [0] + [tiles.codes[tile.base] for tile in tiles.tiles]
        self._kinds: Final[dict[tuple[int, int], int]] = {}  # by plain tile and sides
        for code, each in enumerate(sides):
            self._kinds.setdefault((self._plain[code], each), code)

    def are_whole(self, board: Board, marked: MarkedCells) -> bool:
        cells = marked.cells[: marked.count]
        return all(self.mended(board, cell) == board.code(cell) for cell in cells)

    def mended(self, board: Board, cell: i64) -> i64:
        """The code that a cell should hold, without the links that nothing answers."""
        code = board.code(cell)
        sides = self._sides[code]
        y = quotient(cell, board.width)
        x = cell - y * board.width
        for side in range(i64(4)):
            if sides >> side & 1:
                other = board.grid.cell(x + (2 - side) * (side & 1), y + (side - 1) * (~side & 1))
                if other < 0 or not self._sides[board.code(other)] >> (side ^ 2) & 1:
                    sides ^= 1 << side
        if sides == self._sides[code]:
            return code
        return self._kinds.get((self._plain[code], sides), self._plain[code])


def links_of(tiles: TileSet) -> Links | None:
    return Links(tiles) if any(tile.links for tile in tiles.tiles) else None


def check_links(board: Board) -> None:
    links = links_of(tiles_of(board))
    if links is not None:
        for cell in range(board.size):
            if links.mended(board, cell) != board.code(cell):
                place = board.grid.xy(cell)
                raise BoardError(f"{board[place]!r} at {place} is linked, but has no partner")
