"""What a cell can hold."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Tile:
    """One tile of a ruleset.

    `code` is its number in arrays. `matches` is the symbol that it matches as (None for
    garbage), and `becomes` is what a hit leaves (None for nothing). A tile made by a
    `[kinds]` table has that `kind`, and `base` is the symbol of the plain tile it varies.
    `color` is always `#rrggbb`. `data` is the ruleset's own. `links` are the sides on which it is
    joined to a partner: "up", "right", "down" or "left". `icon` is what a web page draws for it.
    """

    symbol: str
    code: int
    name: str
    color: str
    aliases: tuple[str, ...]
    matches: str | None
    wild: bool
    fixed: bool
    hole: bool
    fuse: bool
    becomes: str | None
    weight: int
    kind: str | None
    base: str
    owner: int | None
    data: Mapping[str, Any] = field(hash=False)
    links: tuple[str, ...] = ()
    icon: str | None = None

    def __str__(self) -> str:
        return self.symbol


class TileCodes(list[list[Any]]):
    """Rows that are known to hold tile codes, in a game whose symbols are other numbers."""
