"""Naming some of a ruleset's tiles."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from librt.vecs import vec

from rules_engine.core.grid.tileset import TileSet
from rules_engine.support.errors import BoardError
from rules_engine.support.wording import quote, unknown


def select(which: str | Iterable[str], tiles: TileSet) -> vec[bool]:
    """For each tile code, whether `which` names it. Raises ValueError for an unknown name.

    A name is a kind, or a symbol, which includes that tile's kinds. Text that is not one
    name is several, side by side or apart.
    """
    known = [tile.symbol for tile in tiles.tiles]
    known += dict.fromkeys(tile.kind for tile in tiles.tiles if tile.kind)
    words = which.split() if isinstance(which, str) else list(which)
    names: set[str] = set()
    for word in words:
        parts = [word] if word in known else tiles.reader.split(word)
        strangers = [part for part in parts if part not in known]
        if strangers:
            culprit = strangers[0] if len(strangers) == 1 else word
            raise ValueError(unknown("tile", culprit, known))
        names.update(parts)
    if not names:
        raise ValueError("name at least one tile")
    chosen = [not names.isdisjoint((t.symbol, t.base, t.kind or "")) for t in tiles.tiles]
    return vec[bool]([False, *chosen])


def digits_for(which: object, tiles: TileSet) -> bytes:
    """For `bytes.translate`: "1" for the code of each visible tile that is named, else "0"."""
    names = tuple(which.split() if isinstance(which, str) else _listed(which))
    if not all(isinstance(name, str) for name in names):
        raise BoardError(f'name tiles by symbol or kind, like "R", not {quote(which)}')
    return _digits(names, tiles)


def _listed(which: object) -> Iterable[Any]:
    return which if isinstance(which, Iterable) else [which]


@lru_cache(maxsize=256)
def _digits(names: tuple[str, ...], tiles: TileSet) -> bytes:
    others = [name for name in names if name != "."]
    try:
        chosen = list(select(others, tiles)) if others or not names else []
    except ValueError as error:
        raise BoardError(str(error)) from None
    codes = {code for code, named in enumerate(chosen) if named and tiles.visible[code]}
    codes |= {0} if "." in names else set()
    return bytes(ord("1" if code in codes else "0") for code in range(256))
