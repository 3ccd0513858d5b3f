"""Specials going off."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Effect, Turn

from ...workers.area import Area


@final
class Blasting(Effect):
    def __init__(self, tiles: vec[bool], causes: list[int], area: Area) -> None:
        self.tiles: Final = tiles
        self.causes: Final = vec[i64](causes)
        self.area: Final = area

    def on_hit(self, turn: Turn, cell: i64, cause: i64) -> None:
        if self.tiles[turn.board.code(cell)] and cause in self.causes:
            self.area.strike(turn, cell, self.area.colour_of(turn.board, cell))
