"""From `tiles`, `[kinds]` and `players` to the ruleset's tiles."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

from rules_engine.core.grid.links import SIDES
from rules_engine.core.grid.symbols import characters
from rules_engine.core.grid.tile import Tile
from rules_engine.loading.building.colors import default_color, parse_color
from rules_engine.loading.formats.options import Key, Report
from rules_engine.loading.formats.spec import KindSpec, RulesetSpec, TileSpec
from rules_engine.support import limits
from rules_engine.support.frozen import frozen
from rules_engine.support.wording import printable, quote, unknown

_RESERVED = re.compile("[\\s./,;，；／]")


def symbols_in(listing: str | list[Any]) -> list[Any]:
    """Symbols from a list, or from text that has them side by side or apart."""
    if not isinstance(listing, str):
        return listing
    words = listing.split()
    return words if len(words) > 1 else characters(listing.strip()[: 64 * limits.MAX_TILES])


class TileBuilder:
    def __init__(self, spec: RulesetSpec, report: Report) -> None:
        self.players = spec.players if isinstance(spec.players, int) else 1
        self._spec = spec
        self._report = report
        self._tiles: dict[str, Tile] = {}
        self._keys: dict[str, Key] = {}  # where each tile was declared
        self._taken: set[str] = set()

    def build(self) -> list[Tile]:
        """The tiles, fit to use even where faults were reported; none if that is impossible."""
        spec = self._spec
        if isinstance(spec.tiles, dict):
            declared = list(spec.tiles.items())
        else:
            declared = [(symbol, TileSpec()) for symbol in symbols_in(spec.tiles)]
        if not declared:
            self._report(("tiles",), "a ruleset needs at least one tile")
        for symbol, tile in declared[: limits.MAX_TILES + 1]:
            self._add_plain(symbol, tile)
        plain = list(self._tiles.values())
        for name, kind in list(spec.kinds.items())[: limits.MAX_TILES + 1]:
            self._add_kind(name, kind, plain)
        if len(self._tiles) > limits.MAX_TILES:
            self._report(
                ("tiles",), f"a ruleset has at most {limits.MAX_TILES} tiles, kinds included"
            )
            return []
        for index, blank in enumerate(spec.board.empty):
            self._claim(blank, ("board", "empty", index))
        self._check_references()
        self._give_owners()
        return list(self._tiles.values())

    def _claim(self, symbol: str, key: Key) -> bool:
        if (
            not symbol
            or len(symbol) > 32
            or _RESERVED.search(symbol)
            or printable(symbol) != symbol
        ):
            rule = "1 to 32 visible characters, with no white space and none of . / , ;"
            self._report(key, f"{quote(symbol)} cannot be a symbol: a symbol has {rule}")
        elif symbol in self._taken:
            self._report(key, f"the symbol {symbol!r} is used twice")
        else:
            self._taken.add(symbol)
            return True
        return False

    def _add_plain(self, symbol: str, spec: TileSpec) -> None:
        key: Key = ("tiles", symbol)
        if not self._claim(symbol, key):
            return
        matches = symbol if spec.matches is True else spec.matches or None
        if spec.hole:
            matches = None
            if spec.wild or spec.fuse or spec.becomes or spec.weight:
                self._report(key, "a hole cannot be wild, be dealt, have a fuse or become anything")
        elif spec.wild and matches != symbol:
            self._report((*key, "matches"), "a wild tile matches as any colour, so leave this out")
        fixed = spec.fixed or spec.hole
        is_plain_colour = matches == symbol and not (spec.wild or fixed or spec.fuse)
        weight = int(is_plain_colour) if spec.weight is None else spec.weight
        code = len(self._tiles) + 1
        color = default_color(symbol, matches is not None, {t.color for t in self._tiles.values()})
        if spec.color is not None:
            try:
                color = parse_color(spec.color)
            except ValueError as error:
                self._report((*key, "color"), str(error))
        elif matches in self._tiles:
            color = self._tiles[matches].color
        aliases = [a for i, a in enumerate(spec.aliases) if self._claim(a, (*key, "aliases", i))]
        self._keys[symbol] = key
        self._tiles[symbol] = Tile(
            symbol=symbol, code=code, name=spec.name or symbol, color=color, aliases=tuple(aliases),
            matches=matches, wild=spec.wild, fixed=fixed, hole=spec.hole, fuse=spec.fuse,
            becomes=spec.becomes, weight=weight, kind=None, base=symbol, owner=None,
            data=frozen(spec.data), icon=spec.icon,
        )  # fmt: skip

    def _add_kind(self, name: str, spec: KindSpec, plain: list[Tile]) -> None:
        key: Key = ("kinds", name)
        if name in self._taken or name == "plain" or name.split() != [name]:
            self._report(key, "a kind's name is one word, and is neither a symbol nor 'plain'")
        if spec.tiles is None:
            bases = [
                t for t in plain if t.matches == t.symbol and not (t.wild or t.fixed or t.fuse)
            ]
        else:
            known = [tile.symbol for tile in plain]
            bases = [self._tiles[s] for s in self._known(spec.tiles, known, (*key, "tiles"))]
        named = [spec.links] if isinstance(spec.links, str) else spec.links
        links = tuple(side for side in SIDES if side in named)
        for base in bases:
            symbol = base.symbol + spec.suffix
            if not self._claim(symbol, (*key, "suffix")):
                return
            becomes = base.symbol if spec.becomes == "plain" else spec.becomes
            if spec.becomes is not None and spec.becomes in self._spec.kinds:
                becomes = base.symbol + self._spec.kinds[spec.becomes].suffix
            self._keys[symbol] = key
            self._tiles[symbol] = replace(
                base, symbol=symbol, code=len(self._tiles) + 1, name=f"{name} {base.name}",
                aliases=(), matches=base.matches if spec.matches else None, becomes=becomes,
                fixed=spec.fixed or base.hole, fuse=spec.fuse, weight=spec.weight, kind=name,
                data=frozen({**base.data, **spec.data}), links=links,
            )  # fmt: skip

    def _known(self, listing: str | list[str], known: list[str], key: Key) -> list[str]:
        symbols = [listing] if listing in known else symbols_in(listing)
        for symbol in [symbol for symbol in symbols if symbol not in known][:5]:
            self._report(key, unknown("tile", symbol, known))
        return [symbol for symbol in symbols if symbol in known]

    def _check_references(self) -> None:
        tiles = self._tiles
        for symbol, tile in tiles.items():
            key = self._keys[symbol]
            if tile.becomes not in (None, "?") and tile.becomes not in tiles:
                self._report((*key, "becomes"), unknown("tile", tile.becomes, tiles))
                tiles[symbol] = tile = replace(tile, becomes=None)
            if tile.matches is not None and tile.matches not in tiles:
                self._report((*key, "matches"), unknown("tile", tile.matches, tiles))
                tiles[symbol] = replace(tile, matches=None)
            elif tile.matches is not None and tiles[tile.matches].matches != tile.matches:
                self._report((*key, "matches"), f"{tile.matches!r} must itself be a colour")
        for symbol, tile in tiles.items():
            if tile.fuse and self._burns_for_ever(tile):
                self._report((*self._keys[symbol], "fuse"), "it would become a fuse again for ever")

    def _burns_for_ever(self, tile: Tile) -> bool:
        for _ in self._tiles:
            if not tile.fuse or tile.becomes not in self._tiles:
                return False
            tile = self._tiles[tile.becomes]
        return True

    def _give_owners(self) -> None:
        if isinstance(self._spec.players, int):
            return
        marks = self._known(self._spec.players, list(self._tiles), ("players",))
        if len(set(marks)) != len(marks) or not 1 <= len(marks) <= limits.MAX_PLAYERS:
            self._report(("players",), f"name 1 to {limits.MAX_PLAYERS} different tiles")
            return
        self.players = len(marks)
        for symbol, tile in self._tiles.items():
            if tile.symbol in marks or tile.base in marks:
                owner = marks.index(symbol if symbol in marks else tile.base)
                self._tiles[symbol] = replace(tile, owner=owner)
