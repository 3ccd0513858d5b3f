"""Moves that name a direction: up, right, down or left."""

from __future__ import annotations

from typing import ClassVar

from rules_engine import Board
from rules_engine.interaction.controls.base import Controls, heading
from rules_engine.interaction.scene import Cell, Scene
from rules_engine.interaction.wording import Move

_WAYS = {(0, -1): "up", (1, 0): "right", (0, 1): "down", (-1, 0): "left"}


class Swiping(Controls):
    keys: ClassVar = [("arrows", "move everything that way"), ("mouse", "swipe across the board")]

    choice: Move | None = None
    _start: Cell | None = None

    @staticmethod
    def fit(board: Board, moves: list[Move]) -> bool:
        return set(moves) <= {(way,) for way in range(len(_WAYS))}

    def look(self) -> None:
        super().look()
        self.choice = None

    @property
    def prompt(self) -> str:
        way = "" if self.choice is None else f" · space goes {[*_WAYS.values()][self.choice[0]]}"
        return f"arrows slide{way}"

    def scene(self, time_used: float) -> Scene:
        return Scene(self.board)

    def show(self, move: Move) -> None:
        self.choice = move

    def steer(self, dx: int, dy: int) -> None:
        if (dx, dy) in _WAYS:
            self.play(([*_WAYS].index((dx, dy)),))

    def cancel(self) -> None:
        self.choice = None

    def press(self, cell: Cell) -> None:
        self._start = cell

    def drag(self, cell: Cell) -> None:
        start = self._start
        if start is not None and start != cell:
            self._start = None  # one swipe is one move, however far it goes
            self.steer(*heading(start, cell))

    def drop_at(self, cell: Cell) -> None:
        self.drag(cell)
