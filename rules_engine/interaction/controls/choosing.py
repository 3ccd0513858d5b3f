"""Moves of any other shape: pick a cell, then one of the moves that concern it."""

from __future__ import annotations

from typing import ClassVar

from rules_engine.interaction.controls.base import Controls, neighbour
from rules_engine.interaction.scene import Cell, Scene
from rules_engine.interaction.wording import Move, move_text


class Choosing(Controls):
    keys: ClassVar = [
        ("arrows", "move the cursor, or the tile that you picked"),
        ("space, enter", "pick a cell, then play the move shown"),
        ("x, z", "show the cell's next move, or the one before"),
        ("escape", "pick another cell"),
        ("mouse", "drag a tile; or click, scroll and click again"),
    ]
    has_variants = True
    choice: Move | None = None

    def look(self) -> None:
        super().look()
        self.picked: Cell | None = None
        self.choice = None

    @property
    def prompt(self) -> str:
        options = self._options(self.picked or self.cursor)
        if self.choice is None and self.picked:
            return "no move takes it here · x shows one · esc cancels"
        if self.choice is None:
            return f"arrows move · {'space picks' if options else 'no move here'}"
        place = f"{options.index(self.choice) + 1} of {len(options)}"
        return f"{move_text(self.choice)} ({place}) · x next · space plays"

    def scene(self, time_used: float) -> Scene:
        if self.choice is None:
            return Scene(self.board, self.cursor, held=self.picked)
        ghosts = {trip.end: trip.symbol for trip in self.foresee(self.choice).journeys}
        return Scene(self.board, self.cursor, marked=self.cells(self.choice), ghosts=ghosts)

    def show(self, move: Move) -> None:
        cells, picked = self.cells(move), self.picked or self.cursor
        self.picked = picked if not cells or picked in cells else cells[0]
        self.choice = move
        self.cursor = self._destination(move) or self.picked

    def turn(self, step: int) -> None:
        options = self._options(self.picked or self.cursor)
        if options:
            self.show(neighbour(options, self.choice, step))

    def confirm(self) -> None:
        if self.choice is not None:
            self.play(self.choice)
        else:
            self.choice = next(iter(self._options(self.cursor)), None)
            self.picked = None if self.choice is None else self.cursor

    def cancel(self) -> None:
        self.cursor = self.picked or self.cursor
        self.picked = self.choice = None

    def steer(self, dx: int, dy: int) -> None:
        x, y = self.cursor[0] + dx, self.cursor[1] + dy
        # A picked tile may leave by one edge and come back by the other.
        self.point((x % self.board.width, y % self.board.height) if self.picked else (x, y))

    def point(self, cell: Cell) -> None:
        super().point(cell)
        if self.picked is not None and self.cursor != self.picked:
            self.choice = self._move_towards(self.picked, self.cursor)

    def drop_at(self, cell: Cell) -> None:
        self.point(cell)
        if self.choice is not None and self._destination(self.choice) == cell:
            self.confirm()

    def _options(self, cell: Cell) -> list[Move]:
        """A move that concerns no cell, such as a pass, is on offer everywhere."""
        return [move for move in self.legal if not self.cells(move) or cell in self.cells(move)]

    def _destination(self, move: Move) -> Cell | None:
        """Where a move takes the picked tile."""
        trips = self.foresee(move).journeys
        return next((trip.end for trip in trips if trip.start == self.picked), None)

    def _move_towards(self, picked: Cell, cell: Cell) -> Move | None:
        """The move that takes the picked tile to `cell`; if none moves it, one about both."""
        options = sorted(self._options(picked), key=lambda move: move != self.choice)
        if any(map(self._destination, options)):
            return next((move for move in options if self._destination(move) == cell), None)
        return next((move for move in options if cell in self.cells(move)), None)
