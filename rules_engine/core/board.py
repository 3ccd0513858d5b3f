"""The board: a grid of tiles, and any named layers under it."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping
from typing import Any, Final, SupportsIndex, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr, u8

from rules_engine.core import board_input, symbols
from rules_engine.core.annotations import Int, Symbol
from rules_engine.core.errors import BoardError
from rules_engine.core.events import Event
from rules_engine.core.match import Match
from rules_engine.core.text import quote
from rules_engine.core.tile import Tile
from rules_engine.core.tileset import TileSet


@final
@mypyc_attr(acyclic=True)
class Board:
    """A grid of tiles, made by `Ruleset.board`.

    `board[x, y]` is a cell's symbol, "." if it is empty; so is `board[y * width + x]`.
    `width`, `height`, `size` and `hidden_rows` give the shape. Boards compare, hash and
    pickle by content.
    """

    def __init__(
        self, tiles: TileSet, width: i64, height: i64, hidden_rows: i64,
        cells: vec[u8], layers: vec[u8],
    ) -> None:  # fmt: skip
        self.width: Final[Int] = width
        self.height: Final[Int] = height
        self.size: Final[Int] = width * height
        self.hidden_rows: Final[Int] = hidden_rows
        self._tiles: Final = tiles
        self._cells: Final = cells
        self._layers: Final = layers  # one after another, `size` values each
        self._in_play = False

    def key(self, x: i64, y: i64) -> Int:
        """What a cell matches as: 0 if it is empty, garbage, hidden or off the board."""
        if x < 0 or x >= self.width or y < self.hidden_rows or y >= self.height:
            return 0
        return i64(self._tiles.keys[self.code(i64(y) * self.width + i64(x))])

    def keys(self) -> vec[u8]:
        """`key` for every cell, by id, in a vector that the caller may change."""
        cells, table = self._cells, self._tiles.keys
        keys = vec[u8]([0] * len(cells))
        for cell in range(self.hidden_rows * self.width, len(cells)):
            keys[cell] = table[i64(cells[cell])]
        return keys

    def tile(self, x: i64, y: i64) -> Tile | None:
        """The tile in a cell, or None if the cell is empty or off the board."""
        if not self.contains(x, y):
            return None
        return self._tiles.visible[self.code(i64(y) * self.width + i64(x))]

    def code(self, cell: i64) -> i64:
        """The code of the tile in the cell with this id, 0 if it is empty."""
        return i64(self._cells[cell])

    def find(self, tiles: vec[bool], start: i64 = 0) -> i64:
        """The first cell from id `start` on with a tile of a `Setup.select`; `size` if none."""
        cells = self._cells
        while start < len(cells) and not tiles[i64(cells[start])]:
            start += 1
        return start

    def contains(self, x: i64, y: i64) -> bool:
        """Whether (x, y) is on the board."""
        return bool(x >= 0 and x < self.width and y >= 0 and y < self.height)

    def layer(self, name: str, cell: i64) -> Int:
        """A named layer's value under the cell with this id."""
        return i64(self._layers[self._tiles.layer(name) * self.size + self._checked(cell)])

    @property
    def layers(self) -> dict[str, list[list[int]]]:
        """A copy of each layer's values, as `grid[y][x]`."""
        values = bytes(self._layers)
        return {
            name: self._in_rows(list(values[index * self.size : (index + 1) * self.size]))
            for index, name in enumerate(self._tiles.layers)
        }

    def match(
        self,
        cells: Iterable[tuple[SupportsIndex, SupportsIndex] | SupportsIndex],
        tile: str | Tile | None = None,
        values: Mapping[str, SupportsIndex] | None = None,
    ) -> Match:
        """A match of these cells, in this order, for a detector to yield.

        `tile` defaults to what the cells match as. `values` are handed to formulas.
        """
        ids = vec[i64](list(dict.fromkeys([self._id(cell) for cell in cells])))
        code = self._shared_code(ids) if tile is None else self._tiles.code(str(tile))
        match = self.match_ids(ids, code)
        if values is not None:
            match._values = {name: operator.index(value) for name, value in values.items()}
        return match

    def match_ids(self, ids: vec[i64], code: i64, lines: list[Match] | None = None) -> Match:
        """`match` for compiled detectors: distinct cell ids, a tile code, any merged lines."""
        if len(ids) == 0:
            raise BoardError("a match needs at least one cell")
        if code < 0 or code >= len(self._tiles.keys):
            raise BoardError(f"no tile has the code {code}")
        for cell in ids:
            self._checked(cell)
        return Match(self._tiles, self.width, ids, code, lines)

    def rows(self) -> list[str]:
        """Every row as text, top first."""
        rows = self._in_rows([self._tiles.symbols[code] for code in bytes(self._cells)])
        compact = [symbols.join(row) for row in rows]
        if any(" " in row for row in compact):
            return [" ".join(row) for row in rows]
        return compact

    def array(self, values: Mapping[Any, str] | None = None) -> list[list[Any]]:
        """The board as `grid[y][x]`: tile codes, or your own `values` such as {-1: "."}."""
        by_code = board_input.values_by_code(values, self._tiles)
        codes = bytes(self._cells)
        for code in sorted(set(codes) - set(by_code)):
            raise BoardError(f"values has no entry for {self._tiles.symbols[code]!r}")
        return self._in_rows([by_code[code] for code in codes])

    def copy(self) -> Board:
        """An independent board with the same content."""
        layers = self._layers[:] if len(self._layers) else self._layers
        return Board(self._tiles, self.width, self.height, self.hidden_rows, self._cells[:], layers)

    def apply(self, event: Event) -> None:
        """Do to this board what an event reports."""
        self._check_editable()
        cell = self._id(event.cell)
        if event.layer is not None:
            self._layers[self._tiles.layer(event.layer) * self.size + cell] = u8(event.value or 0)
        elif event.to is not None:  # a move is a swap with an empty cell
            self._exchange(cell, self._id(event.to))
        else:
            self[cell] = "." if event.type == "clear" else event.tile

    def __getitem__(self, cell: tuple[SupportsIndex, SupportsIndex] | SupportsIndex) -> str:
        return self._tiles.symbols[self.code(self._id(cell))]

    def __setitem__(
        self, cell: tuple[SupportsIndex, SupportsIndex] | SupportsIndex, symbol: Symbol
    ) -> None:
        self._check_editable()
        self._cells[self._id(cell)] = u8(self._tiles.code(symbol))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self._content() == other._content()

    def __hash__(self) -> int:
        return hash(self._content())

    def __str__(self) -> str:
        return "\n".join(self.rows())

    def __repr__(self) -> str:
        text = "/".join(self.rows()) if self.size <= 400 else "..."
        return f"<Board {self.width}x{self.height} {text}>"

    def _repr_svg_(self) -> str | None:
        from rules_engine.core.drawing import draw  # only notebooks pay for this import

        return draw(self)

    def __copy__(self) -> Board:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Board:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        shape = (self._tiles, self.width, self.height, self.hidden_rows)
        return make_board, (*shape, bytes(self._cells), bytes(self._layers))

    def _content(self) -> tuple[object, ...]:
        names = (tuple(self._tiles.symbols), self._tiles.layers)
        return names, self.width, bytes(self._cells), bytes(self._layers)

    def _id(self, cell: object) -> i64:
        """The id of a cell given as (x, y) or as an id."""
        if isinstance(cell, tuple) and len(cell) == 2:
            x, y = cell[0], cell[1]
            width, height = int(self.width), int(self.height)
            if type(x) is int and type(y) is int and 0 <= x < width and 0 <= y < height:
                return y * width + x
        numbers = board_input.whole_numbers(cell)
        if numbers is not None and len(numbers) == 2:
            if 0 <= numbers[0] < int(self.width) and 0 <= numbers[1] < int(self.height):
                return numbers[1] * self.width + numbers[0]
        else:
            numbers = board_input.whole_numbers([cell])
            if numbers is None:
                raise BoardError(f"a cell is (x, y) or an id, not {quote(cell)}")
            if 0 <= numbers[0] < int(self.size):
                return numbers[0]
        raise self._off_board(cell)

    def _checked(self, cell: i64) -> i64:
        if cell < 0 or cell >= self.size:
            raise self._off_board(cell)
        return i64(cell)  # interpreted, it may be a NumPy integer

    def _off_board(self, cell: object) -> BoardError:
        return BoardError(f"cell {quote(cell)} is off the {self.width}x{self.height} board")

    def _check_editable(self) -> None:
        if self._in_play:
            raise BoardError("a board in play is changed through the turn, which records events")

    def _exchange(self, a: i64, b: i64) -> None:
        self._cells[a], self._cells[b] = self._cells[b], self._cells[a]

    def _shared_code(self, ids: vec[i64]) -> i64:
        for cell in ids:
            key = i64(self._tiles.keys[self.code(cell)])
            if key and not self._tiles.wild[key]:
                return key
        return self.code(ids[0]) if len(ids) else 0

    def _in_rows(self, values: list[Any]) -> list[list[Any]]:
        return [values[y * self.width : (y + 1) * self.width] for y in range(self.height)]

    def _seen_with(self, tiles: TileSet) -> Board:
        """The same cells, not a copy, read through another tile set."""
        view = Board(tiles, self.width, self.height, self.hidden_rows, self._cells, self._layers)
        view._in_play = True
        return view

    def _window(self, left: i64, top: i64, width: i64, height: i64) -> Board:
        """A copy of a rectangle of this board."""
        starts = [(top + y) * self.width + left for y in range(height)]
        cells = b"".join([bytes(self._cells[start : start + width]) for start in starts])
        layers = b""
        for layer in range(len(self._tiles.layers)):
            for start in starts:
                first = layer * self.size + start
                layers += bytes(self._layers[first : first + width])
        hidden = min(height, max(0, self.hidden_rows - top))
        return make_board(self._tiles, width, height, hidden, cells, layers)


def make_board(
    tiles: TileSet, width: int, height: int, hidden_rows: int, cells: bytes, layers: bytes
) -> Board:
    return Board(tiles, width, height, hidden_rows, vec[u8](cells), vec[u8](layers))
