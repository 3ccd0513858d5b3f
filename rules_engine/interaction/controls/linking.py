"""Moves that name two cells, such as swaps."""

from __future__ import annotations

from functools import cached_property
from typing import ClassVar

from rules_engine import Game
from rules_engine.interaction.controls.base import Controls, distance
from rules_engine.interaction.scene import Cell, Scene
from rules_engine.interaction.wording import Move


class Linking(Controls):
    keys: ClassVar = [
        ("arrows", "move the cursor, or the tile that you picked"),
        ("space, enter", "pick a tile, then its target"),
        ("escape", "put it back"),
        ("mouse", "drag a tile to its target, or click both"),
    ]

    @staticmethod
    def fit(game: Game) -> bool:
        board = game.board
        return all(
            len(move) == 4 and board.contains(*move[:2]) and board.contains(*move[2:])
            for move in game.rules.moves
        )

    @staticmethod
    def suit(game: Game, sample: list[Move]) -> bool:
        return all({move[:2], move[2:]} <= {*game.cells(move)} for move in sample)

    @cached_property
    def _reach(self) -> int:
        return max(distance(move[:2], move[2:]) for move in self.game.rules.moves)

    def look(self) -> None:
        super().look()
        self.picked: Cell | None = None

    @property
    def choice(self) -> Move | None:
        return None if self.picked is None else self.picked + self.cursor

    @property
    def prompt(self) -> str:
        if self.picked is None:
            return "arrows move · space picks"
        if self._reach == 1 and self.picked == self.cursor:
            return "an arrow moves it · esc cancels"
        return "space moves it here · esc cancels"

    def scene(self, time_used: float) -> Scene:
        return Scene(self.board, self.cursor, held=self.picked)

    def show(self, move: Move) -> None:
        self.picked, self.cursor = (move[0], move[1]), (move[2], move[3])

    def steer(self, dx: int, dy: int) -> None:
        flick = self._reach == 1 and self.picked == self.cursor
        super().steer(dx, dy)
        if flick and self.picked != self.cursor:
            self.confirm()

    def confirm(self) -> None:
        move, picked = self.choice, self.picked
        if move is None or picked is None or distance(picked, self.cursor) > self._reach:
            self.picked = self.cursor
        elif picked == self.cursor and move not in self.legal:
            self.cancel()
        elif not self.play(move):
            self.cursor, self.picked = picked, None

    def cancel(self) -> None:
        self.picked = None

    def drag(self, cell: Cell) -> None:
        if self._reach == 1 and self.picked not in (None, cell):
            self.drop_at(cell)
        else:
            self.point(cell)

    def drop_at(self, cell: Cell) -> None:
        if self.picked is None:
            return
        dx, dy = cell[0] - self.picked[0], cell[1] - self.picked[1]
        if self._reach == 1:  # a swipe may overshoot
            self.cursor = self.picked
            self.steer(*((dx // abs(dx), 0) if abs(dx) > abs(dy) else (0, (dy > 0) - (dy < 0))))
        else:
            self.press(cell)
