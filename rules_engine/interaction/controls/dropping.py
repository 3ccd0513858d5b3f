"""Moves that drop a piece: a column, then whatever says how the piece is turned."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from rules_engine import Board, Game
from rules_engine.interaction.controls.base import Controls, neighbour
from rules_engine.interaction.journeys import foresee
from rules_engine.interaction.pieces import lifted
from rules_engine.interaction.scene import Cell, Scene
from rules_engine.interaction.wording import Move


class Dropping(Controls):
    keys: ClassVar = [
        ("← →", "choose a column"),
        ("space, enter, ↓", "drop it"),
        ("mouse", "click to drop"),
    ]
    turning_keys: ClassVar = [
        ("↑, x, z", "turn the piece; z turns it back"),
        ("right-click, wheel", "turn it"),
    ]

    choice: Move = ()
    _shape: Sequence[Cell] = ()

    @staticmethod
    def fit(board: Board, moves: list[Move]) -> bool:
        return all(move and 0 <= move[0] < board.width for move in moves)

    @staticmethod
    def suit(game: Game, sample: list[Move]) -> bool:
        board = game.board

        def lands_in_its_column(move: Move) -> bool:
            ends = foresee(game, move).arrivals
            return all(board[end] == "." for end in ends) and any(x == move[0] for x, _ in ends)

        # On a full board a piece may stick out, and be lost in part.
        return 2 * sum(map(lands_in_its_column, sample)) > len(sample)

    def look(self) -> None:
        super().look()
        if not self.legal:
            return
        # A new piece enters in the middle; a player's own mark stays where the hand is.
        column = (
            self.cursor[0] if self.game.preview or not self.choice else self.column(self.choice)
        )
        self.choice = self._nearest(column, self._variants()[0])
        shapes = [list(self._hovering(self._nearest(column, way))) for way in self._variants()]
        self._shape = max(self._shape, shapes[0], key=len)
        self.sky = max([self.sky, *(-y for shape in shapes for _, y in shape)])

    @property
    def prompt(self) -> str:
        return f"← → move · {'↑ turns · ' if self.has_variants else ''}space drops"

    @property
    def has_variants(self) -> bool:
        return len(self._variants()) > 1

    @property
    def ever_turns(self) -> bool:
        return len(set(map(self.variant, self.moves))) > 1

    def piece_shape(self) -> list[Cell]:
        return list(self._shape)

    def scene(self, time_used: float) -> Scene:
        ghosts, hovering = self.foresee(self.choice).arrivals, self._hovering(self.choice)
        room = min((end[1] - at[1] for end, at in zip(ghosts, hovering, strict=True)), default=0)
        fallen = min(room, int(time_used * (room + 1)))
        lowered = {(x, y + fallen): symbol for (x, y), symbol in hovering.items()}
        return Scene(self.board, ghosts=ghosts, hovering=lowered)

    def show(self, move: Move) -> None:
        self.choice = move

    def steer(self, dx: int, dy: int) -> None:
        if dy < 0:
            self.turn(1)
        elif dy > 0:
            self.confirm()
        else:
            x, variant = self.column(self.choice), self.variant(self.choice)
            columns = [self.column(move) for move in self.legal if self.variant(move) == variant]
            ahead = [column for column in columns if (column - x) * dx > 0]
            self.choice = self._nearest(min(ahead, key=lambda to: abs(to - x), default=x), variant)

    def turn(self, step: int) -> None:
        variant = neighbour(self._variants(), self.variant(self.choice), step)
        self.choice = self._nearest(self.column(self.choice), variant)

    def point(self, cell: Cell) -> None:
        self.choice = self._nearest(cell[0], self.variant(self.choice))

    def press(self, cell: Cell) -> None:
        self.point(cell)
        move, lead = self.choice, self.lead
        if cell[0] == self.column(move) or any(x == cell[0] for x, _ in self.cells(move)):
            self.confirm()
        else:
            self.play((*move[:lead], cell[0], *move[lead + 1 :]))  # to hear why not

    def column(self, move: Move) -> int:
        return move[self.lead]

    def variant(self, move: Move) -> Move:
        return move[: self.lead] + move[self.lead + 1 :]

    def _variants(self) -> list[Move]:
        return sorted(set(map(self.variant, self.legal)))

    def _nearest(self, column: int, variant: Move) -> Move:
        turned_so = (move for move in self.legal if self.variant(move) == variant)
        return min(turned_so, key=lambda move: abs(self.column(move) - column))

    def _hovering(self, move: Move) -> dict[Cell, str]:
        return lifted(self.game.rules, self.foresee(move).arrivals)


class Steering(Dropping):
    """A column may have several places to rest, of which the highest comes first."""

    keys: ClassVar = [
        Dropping.keys[0],
        ("↓", "go to a place under an overhang, or else drop it"),
        ("space, enter", "drop it"),
        Dropping.keys[-1],
    ]

    @staticmethod
    def fit(board: Board, moves: list[Move]) -> bool:
        return all(len(move) >= 2 for move in moves)

    def look(self) -> None:
        super().look()
        if self.legal:  # flat, as it enters
            ways = [self._nearest(self.cursor[0], variant) for variant in self._variants()]
            self.choice = min(ways, key=lambda move: len({y for _, y in self.cells(move)}))

    def steer(self, dx: int, dy: int) -> None:
        places = self._places(self.choice)
        if dy > 0 and self.choice != places[-1]:
            self.choice = neighbour(places, self.choice, 1)
        else:
            super().steer(dx, dy)

    def point(self, cell: Cell) -> None:
        super().point(cell)
        places = self._places(self.choice)
        self.choice = min(places, key=lambda move: abs(move[self.lead + 1] - cell[1]))

    def variant(self, move: Move) -> Move:
        return move[: self.lead] + move[self.lead + 2 :]

    def _places(self, like: Move) -> list[Move]:
        alike = (move for move in self.legal if self.variant(move) == self.variant(like))
        return [move for move in alike if self.column(move) == self.column(like)]
