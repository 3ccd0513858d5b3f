"""The board: a grid of tiles, and any named layers under it."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping
from typing import Any, Final, SupportsIndex, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr, u8

from rules_engine.core.grid import symbols
from rules_engine.core.grid.bits import alike
from rules_engine.core.grid.cells import Cells
from rules_engine.core.grid.events import Event
from rules_engine.core.grid.geometry import Grid, cell_id, checked, shifts_of
from rules_engine.core.grid.match import Match, attach
from rules_engine.core.grid.selection import digits_for
from rules_engine.core.grid.tile import Tile, TileCodes
from rules_engine.core.grid.tileset import TileSet
from rules_engine.support.annotations import Int, Loose
from rules_engine.support.errors import BoardError
from rules_engine.support.integers import native, whole_number
from rules_engine.support.wording import quote


@final
@mypyc_attr(acyclic=True, weakrefs=True, free_list_len=1)
class Board:
    """A grid of tiles, made by `Ruleset.board`.

    `board[x, y]` is a cell's symbol, "." if it is empty; so is `board[y * width + x]`.
    `width`, `height`, `size` and `hidden_rows` give the shape, and `grid` its geometry.
    Boards compare, hash and pickle by content.
    """

    def __init__(self, tiles: TileSet, grid: Grid, cells: vec[u8], layers: vec[u8]) -> None:
        self.grid: Final = grid
        self.width: Final[Int] = grid.width
        self.height: Final[Int] = grid.height
        self.size: Final[Int] = grid.size
        self.hidden_rows: Final[Int] = grid.hidden_rows
        self._tiles: Final = tiles
        self._cells = cells
        self._layers = layers  # one after another, `size` values each
        self._in_play = False
        self._known: i64 = 0  # see `known.py`

    def key(self, x: i64, y: i64) -> Int:
        """What a cell matches as: 0 if it is empty, garbage, hidden or off the board."""
        if x | y < 0 or x >= self.width or y < self.hidden_rows or y >= self.height:
            return native(x | y) & 0
        return i64(self._tiles.keys[self.code(i64(y) * self.width + i64(x))])

    def keys(self) -> vec[u8]:
        """`key` for every cell, by id, in a vector that the caller may change."""
        cells, table = self._cells, self._tiles.keys
        keys = vec[u8]([0] * len(cells))
        for cell in range(self.hidden_rows * self.width, len(cells)):
            keys[cell] = table[i64(cells[cell])]
        return keys

    def same(self, dx: SupportsIndex, dy: SupportsIndex) -> Cells:
        """The cells whose `key` is not 0, and equals that of the cell at this offset."""
        bits, first = 0, self.hidden_rows * self.width
        for shift in shifts_of(self.grid, whole_number(dx, "dx"), whole_number(dy, "dy")):
            more = alike(self._cells, self._tiles.keys, first, shift.stride) & shift.mask
            bits = bits | more if bits else more
        return Cells(self, self.grid, bits)

    def where(self, tiles: Loose[str | Iterable[str]]) -> Cells:
        """The cells with these tiles, by symbol or kind, in hidden rows too. "." is empty."""
        digits = bytes(self._cells).translate(digits_for(tiles, self._tiles))
        return Cells(self, self.grid, int(digits[::-1], 2))

    def tile(self, x: i64, y: i64) -> Tile | None:
        """The tile in a cell, or None if the cell is empty or off the board."""
        if not self.contains(x, y):
            return None
        return self._tiles.visible[self.code(i64(y) * self.width + i64(x))]

    def code(self, cell: i64) -> i64:
        """The code of the tile in the cell with this id, 0 if it is empty."""
        return i64(self._cells[cell])

    def codes(self) -> bytes:
        """`code` for every cell, by id."""
        return bytes(self._cells)

    def find(self, tiles: vec[bool], start: i64 = 0) -> i64:
        """The first cell from id `start` on with a tile of a `Setup.select`; `size` if none."""
        cells, start = self._cells, native(start)
        for cell in range(start, len(cells)):
            if tiles[i64(cells[cell])]:
                return cell
        return max(start, i64(len(cells)))

    def contains(self, x: i64, y: i64) -> bool:
        """Whether (x, y) is on the board."""
        if x | y < 0 or x >= self.width or y >= self.height:
            return bool(native(x | y) & 0)
        return True

    def layer(self, name: Loose[str], cell: i64) -> Int:
        """A named layer's value under the cell with this id."""
        return i64(self._layers[checked(self.grid, cell) + self._tiles.layer(name) * self.size])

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
        tile: Loose[str | Tile | None] = None,
        values: Mapping[str, SupportsIndex] | None = None,
    ) -> Match:
        """A match of these cells, in this order, for a detector to yield.

        `tile` defaults to what the cells match as. `values` are handed to formulas.
        """
        ids = vec[i64](list(dict.fromkeys([cell_id(self.grid, cell) for cell in cells])))
        code = self._shared_code(ids) if tile is None else self._tiles.code(str(tile))
        match = self.match_ids(ids, code)
        if values is not None:
            attach(match, {name: operator.index(value) for name, value in values.items()})
        return match

    def match_ids(self, ids: vec[i64], code: i64, lines: list[Match] | None = None) -> Match:
        """`match` for compiled detectors: distinct cell ids, a tile code, any merged lines."""
        if len(ids) == 0:
            raise BoardError("a match needs at least one cell")
        self._tiles.checked(code)
        for cell in ids:
            checked(self.grid, cell)
        return Match(self._tiles, self.grid, ids, code, lines)

    def rows(self) -> list[str]:
        """Every row as text, top first."""
        rows = self._in_rows([self._tiles.symbols[code] for code in bytes(self._cells)])
        compact = [symbols.join(row) for row in rows]
        if any(" " in row for row in compact):
            return [" ".join(row) for row in rows]
        return compact

    def array(self, values: Mapping[Any, str] | None = None) -> list[list[Any]]:
        """The board as `grid[y][x]`: tile codes, or your own `values` such as {-1: "."}."""
        by_code: dict[int, Any] = {}
        for value, code in self._tiles.codes_by_value(values).items():
            by_code.setdefault(code, value)
        codes = bytes(self._cells)
        for code in sorted(set(codes) - set(by_code)):
            raise BoardError(f"values has no entry for {self._tiles.symbols[code]!r}")
        rows = self._in_rows([by_code[code] for code in codes])
        return TileCodes(rows) if values is None and self._tiles.numerals else rows

    def copy(self) -> Board:
        """An independent board with the same content."""
        layers = self._layers[:] if len(self._layers) else self._layers
        copy = Board(self._tiles, self.grid, self._cells[:], layers)
        copy._known = self._known
        return copy

    def apply(self, event: Event) -> None:
        """Do to this board what an event reports."""
        if not isinstance(event, Event):
            raise TypeError(f"expected an Event, not {quote(event)}")
        self._begin_edit()
        cell = cell_id(self.grid, event.cell)
        if event.layer is not None:
            self._layers[self._tiles.layer(event.layer) * self.size + cell] = u8(event.value or 0)
        elif event.to is not None:  # a move is a swap with an empty cell
            exchange(self, cell, cell_id(self.grid, event.to))
        else:
            self[cell] = "." if event.type == "clear" else event.tile

    def __getitem__(self, cell: tuple[SupportsIndex, SupportsIndex] | SupportsIndex) -> str:
        return self._tiles.symbols[self.code(cell_id(self.grid, cell))]

    def __setitem__(
        self, cell: tuple[SupportsIndex, SupportsIndex] | SupportsIndex, symbol: Loose[str]
    ) -> None:
        self._begin_edit()
        self._cells[cell_id(self.grid, cell)] = u8(self._tiles.code(symbol))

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
        from rules_engine.core.grid.drawing import draw  # only notebooks pay for this import

        return draw(self.grid, self._tiles, bytes(self._cells), bytes(self._layers))

    def __copy__(self) -> Board:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Board:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return make_board, (self._tiles, self.grid, bytes(self._cells), bytes(self._layers))

    def _content(self) -> tuple[object, ...]:
        names = (tuple(self._tiles.symbols), self._tiles.layers)
        return names, self.width, self.grid.hex, bytes(self._cells), bytes(self._layers)

    def _begin_edit(self) -> None:
        if self._in_play:
            raise BoardError("a board in play is changed through the turn, which records events")
        self._known = 0

    def _shared_code(self, ids: vec[i64]) -> i64:
        for cell in ids:
            key = i64(self._tiles.keys[self.code(cell)])
            if key and not self._tiles.wild[key]:
                return key
        return self.code(ids[0]) if len(ids) else 0

    def _in_rows(self, values: list[Any]) -> list[list[Any]]:
        return [values[y * self.width : (y + 1) * self.width] for y in range(self.height)]


# What the engine may do to a board, and a user may not.


def make_board(tiles: TileSet, grid: Grid, cells: bytes, layers: bytes) -> Board:
    return Board(tiles, grid, vec[u8](cells), vec[u8](layers))


def with_codes(board: Board, codes: bytes) -> Board:
    """A copy of its layers, under other tiles."""
    return Board(board._tiles, board.grid, vec[u8](codes), board._layers[:])


def tiles_of(board: Board) -> TileSet:
    return board._tiles


def cells_of(board: Board) -> vec[u8]:
    """The tile codes themselves, not a copy."""
    return board._cells


def layers_of(board: Board) -> vec[u8]:
    """The values themselves, not a copy."""
    return board._layers


def set_in_play(board: Board, in_play: bool) -> None:
    """While it is in play, a board refuses to be edited by hand."""
    board._in_play = in_play


def is_in_play(board: Board) -> bool:
    return board._in_play


def known_of(board: Board) -> i64:
    return board._known


def set_known(board: Board, known: i64) -> None:
    board._known = known


def exchange(board: Board, a: i64, b: i64) -> None:
    board._cells[a], board._cells[b] = board._cells[b], board._cells[a]


def overwrite(board: Board, source: Board) -> None:
    board._cells, board._known = source._cells[:], source._known
    if len(source._layers):
        board._layers = source._layers[:]


def differences(a: Board, b: Board) -> i64:
    """How many cells have another tile, and how many values of a layer differ."""
    count: i64 = 0
    for cell in range(a.size):
        count += i64(a._cells[cell] != b._cells[cell])
    for index in range(len(a._layers)):
        count += i64(a._layers[index] != b._layers[index])
    return count


def seen_with(board: Board, tiles: TileSet) -> Board:
    """The same cells, not a copy, read through another tile set."""
    view = Board(tiles, board.grid, board._cells, board._layers)
    view._in_play = True
    return view


def window(board: Board, left: i64, top: i64, width: i64, height: i64) -> Board:
    """A copy of a rectangle of a board."""
    starts = [(top + y) * board.width + left for y in range(height)]
    cells = b"".join([bytes(board._cells[start : start + width]) for start in starts])
    layers = b""
    for layer in range(len(board._tiles.layers)):
        for start in starts:
            first = layer * board.size + start
            layers += bytes(board._layers[first : first + width])
    hidden = min(height, max(0, board.hidden_rows - top))
    return make_board(board._tiles, Grid(width, height, hidden, board.grid.hex), cells, layers)
