"""Wearing a layer away."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rules_engine import Effect, Turn


@final
class Wearing(Effect):
    def __init__(self, layer: str, covers: list[bool]) -> None:
        self.layer: Final = layer
        self.covers: Final = covers

    def on_hit(self, turn: Turn, cell: i64, cause: i64) -> None:
        left = turn.board.layer(self.layer, cell)
        if left and not self.covers[turn.board.code(cell)]:
            turn.set_layer(self.layer, cell, left - 1)
