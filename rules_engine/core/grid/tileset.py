"""A ruleset's tiles, as tables that the loop indexes by tile code."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from rules_engine.core.grid.symbols import Symbols, join
from rules_engine.core.grid.tile import Tile
from rules_engine.support.errors import BoardError
from rules_engine.support.integers import native
from rules_engine.support.wording import unknown

NOBODY: Final = -1
DEALT: Final = -1  # what a tile becomes that a hit turns into a random one


@final
class TileSet:
    """Tiles and layer names. A detector limited to some tiles gets a set that hides the rest."""

    def __init__(
        self, tiles: Iterable[Tile], layers: Iterable[str], blanks: Iterable[str],
        hidden: Collection[int] = (),
    ) -> None:  # fmt: skip
        self.tiles: Final = tuple(tiles)
        self.layers: Final = tuple(layers)
        self.blanks: Final = tuple(blanks)
        self.symbols: Final = [".", *(tile.symbol for tile in self.tiles)]
        self.codes: Final = {symbol: code for code, symbol in enumerate(self.symbols)}
        self.reader: Final = Symbols(self.tiles, self.blanks)
        shown = [None if tile.code in hidden else tile for tile in self.tiles]
        self.visible: Final[list[Tile | None]] = [None, *shown]

        self.keys: Final = vec[u8]([self._key(tile) for tile in self.visible])
        self.becomes: Final = vec[i64](
            [0] + [self.codes.get(t.becomes or ".", DEALT) for t in self.tiles]
        )
        owners = [NOBODY] + [NOBODY if tile.owner is None else tile.owner for tile in self.tiles]
        self.owners: Final = vec[i64](owners)
        self.holes: Final = vec[bool]([False] + [tile.hole for tile in self.tiles])
        self.fuses: Final = vec[bool]([False] + [tile.fuse for tile in self.tiles])
        self.fixed: Final = vec[bool]([False] + [tile.fixed for tile in self.tiles])
        self.wild: Final = vec[bool]([False] + [tile.wild for tile in self.tiles])
        self.all_vanish: Final = not any(self.becomes)  # when they are hit
        self.has_holes: Final = True in self.holes
        self.has_fuses: Final = True in self.fuses
        numerals = {int(s): code for s, code in self.codes.items() if s.isascii() and s.isdigit()}
        # By its number, the code of each tile whose symbol is a number other than its code.
        self.numerals: Final = {n: code for n, code in numerals.items() if n != code}

    def _key(self, tile: Tile | None) -> int:
        return self.codes[tile.matches] if tile and tile.matches else 0

    def showing(self, shown: vec[bool]) -> TileSet:
        hidden = {tile.code for tile in self.tiles if not shown[tile.code]}
        return TileSet(self.tiles, self.layers, self.blanks, hidden)

    def code(self, symbol: object) -> int:
        """The code of a symbol that a person or a host wrote."""
        code = self.reader.find(symbol) if isinstance(symbol, str) else None
        if code is None:
            raise BoardError(unknown("symbol", symbol, self.symbols))
        return code

    def checked(self, code: i64) -> i64:
        """A code that a part gave."""
        if native(code) < 0 or code >= len(self.keys):
            raise BoardError(f"no tile has the code {code}")
        return code

    def codes_by_value(self, values: object) -> dict[Any, int]:
        """What each of a caller's own numbers stands for; by default they are the codes."""
        if values is None:
            return {code: code for code in range(len(self.symbols))}
        if not isinstance(values, Mapping) or not all(isinstance(s, str) for s in values.values()):
            raise BoardError('values maps your own numbers to symbols, such as {-1: ".", 0: "R"}')
        return {value: self.code(symbol) for value, symbol in values.items()}

    def spell(self, codes: Iterable[int]) -> str:
        """Some tiles, such as a piece, as text."""
        return join([self.symbols[code] for code in codes])

    def layer(self, name: object) -> int:
        if name not in self.layers:
            raise BoardError(unknown("layer", name, self.layers))
        return self.layers.index(name)

    def __deepcopy__(self, memo: object) -> TileSet:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return TileSet, (self.tiles, self.layers, self.blanks)
