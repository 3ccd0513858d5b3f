"""A move that concerns no cell, and has a button: a pass, or a hold."""

from __future__ import annotations

from typing import ClassVar

from rules_engine.interaction.controls.base import Controls
from rules_engine.interaction.scene import Cell, Scene
from rules_engine.interaction.wording import Move


class Pushing(Controls):
    keys: ClassVar = [("space, enter", "play it"), ("mouse", "press its button")]
    prompt = "space plays it"
    slot = None

    @property
    def choice(self) -> Move:
        return next(iter(self.moves))

    def scene(self, time_used: float) -> Scene:
        return Scene(self.board)

    def show(self, move: Move) -> None:
        """There is just the one."""

    def force(self) -> None:
        self.confirm()

    def press(self, cell: Cell) -> None:
        """The board has no part in it."""
