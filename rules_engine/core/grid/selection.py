"""Naming some of a ruleset's tiles."""

from __future__ import annotations

from collections.abc import Iterable

from librt.vecs import vec

from rules_engine.core.grid.tileset import TileSet
from rules_engine.support.wording import unknown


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
