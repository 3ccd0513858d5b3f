"""Finding tiles in text as people type it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cached_property

from rules_engine.core.grid.tile import Tile

_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b\ufeff"))

_DOTS = ("·", "•", "・", "∙", "⋅")
_NUMBER = re.compile(r"[0-9]{1,20}([.,][0-9]{1,20}([eE]\+?[0-9]{1,2})?)?")
_THOUSANDS = re.compile(r"[0-9]{1,3}([.,'’\s][0-9]{3}){1,5}")


def _without_style(text: str) -> str:
    return unicodedata.normalize("NFKC", text.translate(_INVISIBLE))


def _without_case(text: str) -> str:
    return _without_style(text).casefold()


def characters(text: str) -> list[str]:
    """Split text into what a reader sees as characters, keeping an emoji whole."""
    if text.isascii():
        return list(text)
    from wcwidth import iter_graphemes  # slow to import, and ASCII has no need of it

    return list(iter_graphemes(text))


def join(symbols: Sequence[str]) -> str:
    """Symbols side by side, or apart when one is longer than a character."""
    compact = "".join(symbols)
    return compact if len(characters(compact)) == len(symbols) else " ".join(symbols)


def split_piece(piece: str, size: int) -> list[str]:
    """The reverse of `join`, for a piece of so many tiles."""
    return piece.split() if " " in piece or size == 1 else characters(piece)


class Symbols:
    """Looks a symbol up exactly, then ignoring width and emoji style, then ignoring case."""

    def __init__(self, tiles: Iterable[Tile], blanks: Iterable[str]) -> None:
        self._tiles, self._blanks = tuple(tiles), tuple(blanks)
        self.names = [".", *(tile.symbol for tile in self._tiles)]
        self._exact = dict.fromkeys((".", *self._blanks), 0)
        for tile in self._tiles:
            self._exact.update(dict.fromkeys((tile.symbol, *tile.aliases), tile.code))

    def find(self, symbol: str) -> int | None:
        if symbol in self._exact:
            return self._exact[symbol]
        for simplify, table in zip((_without_style, _without_case), self._loose, strict=True):
            codes = table.get(simplify(symbol))
            if codes:
                return next(iter(codes)) if len(codes) == 1 else None
        return None

    def find_all(self, symbols: Sequence[str]) -> list[int | None]:
        codes = {symbol: self.find(symbol) for symbol in set(symbols)}
        return [codes[symbol] for symbol in symbols]

    def split(self, text: str, expected: int | None = None) -> list[str]:
        """Cut up symbols that stand side by side: singly if that fits, else longest first."""
        singles = characters(text)
        if not self._long or (len(singles) == expected and None not in self.find_all(singles)):
            return singles
        pieces = self._long.split(text)
        return [s for i, part in enumerate(pieces) for s in ([part] if i % 2 else characters(part))]

    @cached_property
    def lenient(self) -> Symbols:
        return _Lenient(self._tiles, self._blanks)

    @cached_property
    def _loose(self) -> list[dict[str, set[int]]]:
        tables: list[dict[str, set[int]]] = [{}, {}]
        for symbol, code in self._exact.items():
            tables[0].setdefault(_without_style(symbol), set()).add(code)
            tables[1].setdefault(_without_case(symbol), set()).add(code)
        return tables

    @cached_property
    def _long(self) -> re.Pattern[str] | None:
        symbols = sorted((s for s in self._exact if len(characters(s)) > 1), key=len, reverse=True)
        return re.compile(f"({'|'.join(map(re.escape, symbols))})", re.I) if symbols else None


class _Lenient(Symbols):
    """It also takes what programs write: `·` or `0` for empty, and `2.0` or `1,024` for a tile."""

    def find(self, symbol: str) -> int | None:
        code = super().find(symbol)
        if code is not None:
            return code
        if symbol in _DOTS:
            return 0
        codes = {self._numbered(number) for number in _whole_numbers(symbol)} - {None}
        return codes.pop() if len(codes) == 1 else None

    def _numbered(self, number: int) -> int | None:
        code = super().find(str(number))
        is_empty = code is None and number == 0 and super().find("O") is None  # else maybe a slip
        return 0 if is_empty else code


def _whole_numbers(text: str) -> list[int]:
    """What a number may mean, since `2.000` is 2 in one country and 2000 in another."""
    numbers = [int(re.sub("[^0-9]", "", text))] if _THOUSANDS.fullmatch(text) else []
    if _NUMBER.fullmatch(text) and not re.match("0[0-9]", text):
        value = float(text.replace(",", "."))
        numbers += [int(value)] if value.is_integer() else []
    return numbers
