"""Moves that name two cells, such as swaps."""

from __future__ import annotations

from functools import cached_property
from typing import ClassVar

from rules_engine import Board, Game
from rules_engine.interaction.controls.base import Controls, heading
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
    def fit(board: Board, moves: list[Move]) -> bool:
        return all(
            len(move) == 4 and board.contains(*move[:2]) and board.contains(*move[2:])
            for move in moves
        )

    @staticmethod
    def suit(game: Game, sample: list[Move]) -> bool:
        return all({move[:2], move[2:]} <= {*game.cells(move)} for move in sample)

    @cached_property
    def _reach(self) -> int:
        return max(self.distance(move[:2], move[2:]) for move in self.moves)

    @cached_property
    def _flicks(self) -> bool:
        """Whether four arrows reach every target."""
        return self._reach == 1 and not self.board.grid.hex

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
        if self._flicks and self.picked == self.cursor:
            return "an arrow moves it · esc cancels"
        return "space moves it here · esc cancels"

    def scene(self, time_used: float) -> Scene:
        return Scene(self.board, self.cursor, held=self.picked)

    def show(self, move: Move) -> None:
        self.picked, self.cursor = (move[0], move[1]), (move[2], move[3])

    def steer(self, dx: int, dy: int) -> None:
        flick = self._flicks and self.picked == self.cursor
        super().steer(dx, dy)
        if flick and self.picked != self.cursor:
            self.confirm()

    def confirm(self) -> None:
        picked = self.picked
        move = (picked or ()) + self.cursor
        if picked is None or self._means_another(picked):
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
        if self._flicks:  # a swipe may overshoot
            self.cursor = self.picked
            self.steer(*heading(self.picked, cell))
        else:
            self.press(cell)

    def _means_another(self, picked: Cell) -> bool:
        """Whether the cursor is on a tile to pick instead, rather than on a target."""
        if self._reach == 1 or picked == self.cursor or self.cells(picked + self.cursor):
            return self.distance(picked, self.cursor) > self._reach
        return any(move[:2] == self.cursor for move in self.legal)


class Pairing(Linking):
    """Where all moves lie the same way, the keyboard's cursor covers both cells."""

    keys: ClassVar = [
        ("arrows", "move the cursor"),
        ("space, enter", "swap the two cells under it"),
        Linking.keys[-1],
    ]

    @staticmethod
    def fit(board: Board, moves: list[Move]) -> bool:
        ways = Linking.fit(board, moves) and {(x2 - x, y2 - y) for x, y, x2, y2 in moves}
        return ways in ({(1, 0)}, {(0, 1)})

    @property
    def choice(self) -> Move | None:
        return super().choice or self._pair()

    @property
    def prompt(self) -> str:
        return super().prompt if self.picked else "arrows move · space swaps"

    def scene(self, time_used: float) -> Scene:
        if self.picked:
            return super().scene(time_used)
        x, y, x2, y2 = self._pair()
        return Scene(self.board, (x, y), partner=(x2, y2))

    def show(self, move: Move) -> None:
        self.picked, self.cursor = None, (move[0], move[1])

    def steer(self, dx: int, dy: int) -> None:
        if not self.picked:
            self.show(self._pair())
        super().steer(dx, dy)

    def confirm(self) -> None:
        if self.picked:
            super().confirm()
        else:
            self.play(self._pair())

    def press(self, cell: Cell) -> None:
        self.point(cell)
        super().confirm()

    def _pair(self) -> Move:
        return min(self.moves, key=lambda move: self.distance(move, self.cursor))
