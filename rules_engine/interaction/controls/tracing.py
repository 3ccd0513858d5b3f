"""Moves that draw a path, a cell at a time, and release it on its last cell."""

from __future__ import annotations

from typing import ClassVar

from rules_engine import Board
from rules_engine.interaction.controls.base import Controls, neighbour
from rules_engine.interaction.scene import Cell, Scene
from rules_engine.interaction.wording import Move


class Tracing(Controls):
    keys: ClassVar = [
        ("arrows", "move the cursor, or draw the path"),
        ("space, enter", "start a path, then release it"),
        ("x, z", "go to a cell that the path can take next"),
        ("escape", "give the path up"),
        ("mouse", "drag through the tiles, and let go"),
    ]

    @staticmethod
    def fit(board: Board, moves: list[Move]) -> bool:
        return all(len(move) == 2 and board.contains(*move) for move in moves)

    def look(self) -> None:
        super().look()
        self._path = self.game.path
        self._end = self._path[-1] if self._path else None
        self.cursor = self._end or self.cursor

    @property
    def prompt(self) -> str:
        if self._end is None:
            return "arrows move · space starts a path"
        return f"arrows draw · space {'releases' if self.cursor == self._end else 'goes here'}"

    def scene(self, time_used: float) -> Scene:
        taken = self.cells(self._end) if self._end else []
        return Scene(self.board, self.cursor, marked={*self._path, *taken}, path=self._path)

    def steer(self, dx: int, dy: int) -> None:
        super().steer(dx, dy)
        if self._end not in (None, self.cursor) and self.cursor in self.legal:
            self.confirm()

    def turn(self, step: int) -> None:
        self.show(neighbour(self.legal, self.cursor, step))

    def force(self) -> None:
        if self._end is not None:
            onward = [move for move in self.legal if move not in self._path] or self.legal
            self.show(self._end if self._end in self.legal else onward[0])
        super().force()

    def press(self, cell: Cell) -> None:
        if self._end is not None and cell not in self.legal:
            self.take_back()
        super().press(cell)

    def drag(self, cell: Cell) -> None:
        self.point(cell)
        # A fast mouse skips cells. The way to it must not eat the path, unless it lies on it.
        while self._end is not None and self._end != cell:
            steps = [move for move in self.legal if move not in self._path or cell in self._path]
            step = min(steps, key=lambda move: self.distance(move, cell), default=self._end)
            if self.distance(step, cell) >= self.distance(self._end, cell) or not self.play(step):
                break

    def drop_at(self, cell: Cell) -> None:
        self.drag(cell)
        if self._end in self.legal:
            self.play(self._end)
        elif self._end is not None:
            self.take_back()
