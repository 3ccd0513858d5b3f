"""Moves that drop a piece: a column, then whatever says how the piece is turned."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from rules_engine import Board, Game
from rules_engine.interaction.controls.base import Controls, neighbour
from rules_engine.interaction.journeys import Journey, foresee
from rules_engine.interaction.scene import Cell, Scene
from rules_engine.interaction.wording import Move


class Dropping(Controls):
    keys: ClassVar = [
        ("← →", "choose a column"),
        ("↑, x, z", "turn the piece; z turns it back"),
        ("space, enter, ↓", "drop it"),
        ("mouse", "click to drop; right-click or scroll to turn"),
    ]

    _move: Move = ()
    _shape: Sequence[Cell] = ()

    @staticmethod
    def fit(board: Board, moves: list[Move]) -> bool:
        return all(move and 0 <= move[0] < board.width for move in moves)

    @staticmethod
    def suit(game: Game, sample: list[Move]) -> bool:
        board = game.board

        def lands_in_its_column(move: Move) -> bool:
            ends = [journey.end for journey in _arrivals(foresee(game, move))]
            return all(board[end] == "." for end in ends) and any(x == move[0] for x, _ in ends)

        # On a full board a piece may stick out, and be lost in part.
        return 2 * sum(map(lands_in_its_column, sample)) > len(sample)

    def look(self) -> None:
        super().look()
        if not self.legal:
            return
        # A new piece enters in the middle; a player's own mark stays where the hand is.
        column = self.cursor[0] if self.game.preview or not self._move else self._move[0]
        self._move = self._nearest(column, self._variants()[0])
        shapes = [list(self._hovering(self._nearest(column, way))) for way in self._variants()]
        self._shape = max(self._shape, shapes[0], key=len)
        self.sky = max([self.sky, *(-y for shape in shapes for _, y in shape)])

    @property
    def choice(self) -> Move:
        return self._move

    @property
    def prompt(self) -> str:
        return f"← → move · {'↑ turns · ' if self.has_variants else ''}space drops"

    @property
    def has_variants(self) -> bool:
        return len(self._variants()) > 1

    def piece_shape(self) -> list[Cell]:
        return list(self._shape)

    def scene(self, time_used: float) -> Scene:
        ghosts, hovering = self._landed(self._move), self._hovering(self._move)
        room = min((end[1] - at[1] for end, at in zip(ghosts, hovering, strict=True)), default=0)
        fallen = min(room, int(time_used * (room + 1)))
        lowered = {(x, y + fallen): symbol for (x, y), symbol in hovering.items()}
        return Scene(self.board, ghosts=ghosts, hovering=lowered)

    def show(self, move: Move) -> None:
        self._move = move

    def steer(self, dx: int, dy: int) -> None:
        if dy < 0:
            self.turn(1)
        elif dy > 0:
            self.confirm()
        else:
            x, variant = self._move[0], self._move[1:]
            ahead = [m for m in self.legal if m[1:] == variant and (m[0] - x) * dx > 0]
            self._move = min(ahead, key=lambda move: abs(move[0] - x), default=self._move)

    def turn(self, step: int) -> None:
        self._move = self._nearest(self._move[0], neighbour(self._variants(), self._move[1:], step))

    def point(self, cell: Cell) -> None:
        self._move = self._nearest(cell[0], self._move[1:])

    def press(self, cell: Cell) -> None:
        self.point(cell)
        if cell[0] == self._move[0] or any(x == cell[0] for x, _ in self.cells(self._move)):
            self.confirm()
        else:
            self.play((cell[0], *self._move[1:]))  # to hear why not

    def touch(self, cell: Cell) -> None:
        shown = self._move
        self.point(cell)
        if self._move == shown or not self.has_variants:  # else it only aims
            self.press(cell)

    def _variants(self) -> list[Move]:
        return sorted({move[1:] for move in self.legal})

    def _nearest(self, column: int, variant: Move) -> Move:
        turned_so = (move for move in self.legal if move[1:] == variant)
        return min(turned_so, key=lambda move: abs(move[0] - column))

    def _landed(self, move: Move) -> dict[Cell, str]:
        return {journey.end: journey.symbol for journey in _arrivals(self.foresee(move))}

    def _hovering(self, move: Move) -> dict[Cell, str]:
        """The landed piece, lifted to just above the board."""
        piece = self._landed(move)
        return {
            (x, -sum(other[0] == x and other[1] >= y for other in piece)): symbol
            for (x, y), symbol in piece.items()
        }


def _arrivals(journeys: list[Journey]) -> list[Journey]:
    return [journey for journey in journeys if journey.start is None]
