"""What all controls share: a cursor, and what is known of the moves on offer."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from typing import ClassVar

from rules_engine import Board, Game, IllegalMoveError
from rules_engine.interaction.journeys import foresee
from rules_engine.interaction.pieces import hand_size
from rules_engine.interaction.scene import Cell, Scene
from rules_engine.interaction.wording import Move


class Controls:
    """For one kind of move, of which `moves` are all. `Repertoire` makes them."""

    keys: ClassVar[list[tuple[str, str]]]
    """Keys and what they do, for the help."""
    turning_keys: ClassVar[list[tuple[str, str]]] = []
    """More of them, while it `has_variants`."""
    sky = 0
    """The rows needed above the board."""

    @staticmethod
    def fit(board: Board, moves: list[Move]) -> bool:
        """Whether the moves have the form that these controls make."""
        return True

    @staticmethod
    def suit(game: Game, sample: list[Move]) -> bool:
        """Whether some legal moves do what these controls would lead a player to expect."""
        return True

    def __init__(
        self, game: Game, moves: list[Move], play: Callable[[Move], bool],
        take_back: Callable[[], object],
    ) -> None:  # fmt: skip
        self.game = game
        self.moves = frozenset(moves)
        self.lead = int(hand_size(game.rules) > 1)  # the numbers of a move before its place
        self.play = play
        self.take_back = take_back
        self.cursor = ((game.rules.width - 1) // 2, (game.rules.height - 1) // 2)
        self.look()

    def look(self) -> None:
        self.board = self.game.board
        self.legal = [move for move in self.game.legal_moves() if move in self.moves]
        self.foresee = cache(partial(foresee, self.game))
        self.cells = cache(self._cells)

    @property
    def choice(self) -> Move | None:
        """The move that is lined up, legal or not. By default, the cursor's cell."""
        return self.cursor

    @property
    def prompt(self) -> str:
        """What to do next, in a few words."""
        raise NotImplementedError

    @property
    def has_variants(self) -> bool:
        """Whether `turn` does anything."""
        return False

    @property
    def slot(self) -> int | None:
        """The piece of a hand of several that is lined up."""
        return self.choice[0] if self.lead and self.choice else None

    def scene(self, time_used: float) -> Scene:
        """The board under these controls. `time_used` runs from 0 to 1 under a timer."""
        raise NotImplementedError

    def show(self, move: Move) -> None:
        """Line up a legal move."""
        self.cursor = (move[0], move[1])

    def piece_shape(self) -> list[Cell]:
        """Where each tile of a new piece sits, if that is known."""
        return []

    def steer(self, dx: int, dy: int) -> None:
        self.point((self.cursor[0] + dx, self.cursor[1] + dy))

    def turn(self, step: int) -> None:
        """Go to another variant of the move."""

    def confirm(self) -> None:
        if self.choice is not None:
            self.play(self.choice)

    def cancel(self) -> None:
        """Let go of what was picked."""

    def force(self) -> None:
        """Time is up: play the move that is lined up, or else the nearest one."""
        move = self.choice
        if move is None or not self.cells(move):
            move = min(self.legal, key=self._remoteness)
        self.play(move)

    def point(self, cell: Cell) -> None:
        """The mouse is over this cell."""
        if self.board.contains(*cell):
            self.cursor = cell

    def press(self, cell: Cell) -> None:
        if self.board.contains(*cell):
            self.point(cell)
            self.confirm()

    def drag(self, cell: Cell) -> None:
        """The mouse is over this cell with its button down."""
        self.point(cell)

    def drop_at(self, cell: Cell) -> None:
        """The mouse was dragged, and let go over this cell."""

    def distance(self, a: Move, b: Move) -> int:
        """The steps between two cells."""
        dx, dy = b[0] - a[0], b[1] - a[1]
        if not self.board.grid.hex:
            return abs(dx) + abs(dy)
        dx -= b[1] // 2 - a[1] // 2
        return (abs(dx) + abs(dy) + abs(dx + dy)) // 2

    def _cells(self, move: Move) -> list[Cell]:
        try:
            return self.game.cells(move)
        except IllegalMoveError:
            return []

    def _remoteness(self, move: Move) -> int:
        return min((self.distance(cell, self.cursor) for cell in self.cells(move)), default=0)


def heading(start: Cell, end: Cell) -> Cell:
    """One step, along the axis on which they lie further apart."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    return (dx // abs(dx), 0) if abs(dx) > abs(dy) else (0, (dy > 0) - (dy < 0))


def neighbour(ring: list[Move], current: Move | None, step: int) -> Move:
    if current is None or current not in ring:
        return ring[0 if step > 0 else -1]
    return ring[(ring.index(current) + step) % len(ring)]
