"""Moves that put a shaped piece anywhere: any slot, the corner of its box, and any turn."""

from __future__ import annotations

from typing import ClassVar

from rules_engine import Board
from rules_engine.interaction.controls.base import Controls, neighbour
from rules_engine.interaction.pieces import piece_tiles
from rules_engine.interaction.scene import Cell, Scene
from rules_engine.interaction.wording import Move


class Fitting(Controls):
    keys: ClassVar = [
        ("arrows", "move the piece"),
        ("space, enter", "put it down"),
        ("mouse", "click to put it down"),
    ]
    turning_keys: ClassVar = [
        ("x, z", "take the next piece or turn, or the one before"),
        ("right-click, wheel", "take another"),
    ]

    @staticmethod
    def fit(board: Board, moves: list[Move]) -> bool:
        return all(len(move) >= 2 for move in moves)

    def look(self) -> None:
        super().look()
        self._variants = sorted(set(map(self._variant_of, self.legal)))
        self._variant = self._variants[0] if self.legal else ()

    @property
    def choice(self) -> Move:
        return self._variant[: self.lead] + self._corner() + self._variant[self.lead :]

    @property
    def prompt(self) -> str:
        return f"arrows move · {'x next · ' if self.has_variants else ''}space puts it down"

    @property
    def has_variants(self) -> bool:
        return len(self._variants) > 1

    def scene(self, time_used: float) -> Scene:
        left, top = self._corner()
        tiles = {(left + x, top + y): symbol for (x, y), symbol in self._tiles().items()}
        free = {cell: symbol for cell, symbol in tiles.items() if self._is_empty(cell)}
        return Scene(self.board, marked=[c for c in tiles if self.board.contains(*c)], ghosts=free)

    def show(self, move: Move) -> None:
        self._variant = self._variant_of(move)
        self._centre_on(move[self.lead], move[self.lead + 1])

    def steer(self, dx: int, dy: int) -> None:
        self._centre_on(*self._corner())
        super().steer(dx, dy)

    def turn(self, step: int) -> None:
        self._variant = neighbour(self._variants, self._variant, step)

    def _variant_of(self, move: Move) -> Move:
        return move[: self.lead] + move[self.lead + 2 :]

    def _is_empty(self, cell: Cell) -> bool:
        return self.board.contains(*cell) and self.board[cell] == "."

    def _tiles(self) -> dict[Cell, str]:
        pieces, slot = self.game.preview, sum(self._variant[: self.lead])
        turn = sum(self._variant[self.lead :])
        return piece_tiles(self.game.rules, pieces[slot], turn=turn) if pieces else {}

    def _extent(self) -> Cell:
        """The far corner of its box."""
        cells = self._tiles() or [(0, 0)]
        return max(x for x, _ in cells), max(y for _, y in cells)

    def _corner(self) -> Cell:
        """The cursor is on the middle of the piece, which stays on the board."""
        (x, y), (right, bottom) = self.cursor, self._extent()
        return (
            max(0, min(x - right // 2, self.board.width - 1 - right)),
            max(0, min(y - bottom // 2, self.board.height - 1 - bottom)),
        )

    def _centre_on(self, left: int, top: int) -> None:
        right, bottom = self._extent()
        self.cursor = left + right // 2, top + bottom // 2
