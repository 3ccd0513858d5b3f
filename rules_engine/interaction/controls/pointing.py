"""Moves that name one cell: placing, tapping, and carrying a tile along a path."""

from __future__ import annotations

from typing import ClassVar

from rules_engine import Board, Game
from rules_engine.interaction.controls.base import Controls
from rules_engine.interaction.scene import Cell, Scene
from rules_engine.interaction.wording import Move


class Pointing(Controls):
    keys: ClassVar = [
        ("arrows", "move the cursor, or a tile that you carry"),
        ("space, enter", "play that cell"),
        ("mouse", "click a cell; drag a tile that can be carried"),
    ]

    @staticmethod
    def fit(board: Board, moves: list[Move]) -> bool:
        """Any numbers after the cell must be the same in all."""
        return all(len(m) >= 2 and board.contains(*m[:2]) and m[2:] == moves[0][2:] for m in moves)

    @staticmethod
    def suit(game: Game, sample: list[Move]) -> bool:
        return all(move[:2] in game.cells(move) for move in sample)

    def look(self) -> None:
        super().look()
        self.carried: Cell | None = None
        played = self.game.moves if self.game.mid_turn else []  # none, if it was resumed so
        if played and self.legal and len(played[-1]) == 2:
            x, y = played[-1]
            if all(self.distance(move, (x, y)) <= 1 for move in self.legal):
                self.cursor = self.carried = (x, y)

    @property
    def choice(self) -> Move:
        return self.cursor + next(iter(self.moves))[2:]

    @property
    def prompt(self) -> str:
        return "arrows carry · space lets go" if self.carried else "arrows move · space plays"

    def scene(self, time_used: float) -> Scene:
        if self.carried:
            return Scene(self.board, self.cursor, held=self.carried)
        seen = self.foresee(self.choice)
        cells = {*self.cells(self.choice), *seen.hit}
        ghosts = {cell: tile for cell, tile in seen.arrivals.items() if self.board[cell] == "."}
        return Scene(self.board, self.cursor, marked=cells, ghosts=ghosts)

    def steer(self, dx: int, dy: int) -> None:
        if self.carried is None:
            super().steer(dx, dy)
        elif self.board.contains(x := self.carried[0] + dx, y := self.carried[1] + dy):
            self.play((x, y))

    def force(self) -> None:
        if self.carried in self.legal:
            self.show(self.carried)
        super().force()

    def point(self, cell: Cell) -> None:
        if self.carried is None:
            super().point(cell)

    def press(self, cell: Cell) -> None:
        if self.carried in (None, cell):
            super().press(cell)
        else:
            self.drag(cell)

    def drag(self, cell: Cell) -> None:
        self.point(cell)
        # A fast mouse skips cells, so walk to it.
        while self.carried is not None and self.legal:
            step = min(self.legal, key=lambda move: self.distance(move, cell))
            if self.distance(step, cell) >= self.distance(self.carried, cell) or not self.play(
                step
            ):
                break

    def drop_at(self, cell: Cell) -> None:
        self.drag(cell)
        if self.carried is not None:
            self.play(self.carried)
