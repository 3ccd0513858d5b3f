"""Moves that name the cell where a shot ends."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import ClassVar

from rules_engine import Board, Game
from rules_engine.interaction.controls.base import Controls
from rules_engine.interaction.scene import Cell, Scene
from rules_engine.interaction.wording import Move
from rules_engine.toolkit import blame, source_of, state_of

Route = Sequence[Sequence[float]]


class Aiming(Controls):
    keys: ClassVar = [
        ("← →", "aim"),
        ("space, enter, ↑", "shoot"),
        ("mouse", "point at where it should stick, and click"),
    ]

    prompt = "← → aim · space shoots"
    _angle = 0.0

    @staticmethod
    def fit(board: Board, moves: list[Move]) -> bool:
        return all(len(move) == 2 and board.contains(*move) for move in moves)

    def look(self) -> None:
        super().look()
        self._routes = {move: route_of(self.game, move) for move in self.legal}
        self._sweep = sorted(self.legal, key=self._angle_of)
        if self.legal:
            self.show(min(self.legal, key=lambda move: abs(self._angle_of(move) - self._angle)))

    def scene(self, time_used: float) -> Scene:
        ghosts = self.foresee(self.cursor).arrivals
        return Scene(
            self.board, self.cursor, ghosts=ghosts, route=self._routes.get(self.cursor, ())
        )

    def show(self, move: Move) -> None:
        self.cursor, self._angle = (move[0], move[1]), self._angle_of(move)

    def steer(self, dx: int, dy: int) -> None:
        if dy < 0:
            self.confirm()
        elif self.cursor in self._sweep:
            index = self._sweep.index(self.cursor) + dx
            self.show(self._sweep[max(0, min(index, len(self._sweep) - 1))])

    def point(self, cell: Cell) -> None:
        self.show(min(self.legal, key=lambda move: self.distance(move, cell)))

    def _angle_of(self, move: Move) -> float:
        """Clockwise from straight up."""
        route = self._routes[move]
        if len(route) < 2:
            return 0.0
        return math.atan2(route[1][0] - route[0][0], route[0][1] - route[1][1])


def route_of(game: Game, move: Move) -> Route:
    for kind in source_of(game.rules).profile.moves:
        if kind.route is not None and move in kind.all():
            try:
                return [(float(x), float(y)) for x, y in kind.route(state_of(game), move)]
            except Exception as error:
                raise blame(error, f"the route of {kind.name!r}") from error
    return ()
