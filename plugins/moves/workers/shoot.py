"""Shooting a tile."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Grid, Position, Random, Turn

from .common import CellMove, cell_of
from .rays import Point, Ray, pitch
from .supply import Supply

_ANGLES: Final = 101


@final
class Shooting(CellMove):
    def __init__(self, grid: Grid, supply: Supply, holes: list[bool]) -> None:
        self.grid: Final = grid
        self.supply: Final = supply
        self.solid: Final = vec[bool]([False] + [not hole for hole in holes[1:]])
        self._rays: list[Ray] = []  # they depend on the grid alone, and are made when needed

    def deal_piece(self, random: Random, number: i64) -> list[int]:
        return self.supply.deal(random)

    def is_legal(self, position: Position, move: tuple[int, ...]) -> bool:
        board, cell = position.board, cell_of(position.board, move)
        if board.code(cell):
            return False
        return any(ray.landing(board, ray.stop(board, self.solid)) == cell for ray in self._all())

    def legal_moves(
        self, position: Position, moves: list[tuple[int, ...]]
    ) -> list[tuple[int, ...]]:
        board = position.board
        cells = {ray.landing(board, ray.stop(board, self.solid)) for ray in self._all()}
        return [moves[cell] for cell in sorted(cells) if cell >= 0]

    def why_illegal(self, position: Position, move: tuple[int, ...]) -> str:
        return "no shot ends there"

    def apply(self, turn: Turn, move: tuple[int, ...]) -> None:
        turn.put(cell_of(turn.board, move), self.supply.tile(turn.position))

    def route(self, position: Position, move: tuple[int, ...]) -> list[Point]:
        """The middle one of the most direct shots, with heights in rows."""
        board, cell = position.board, cell_of(position.board, move)
        stops = [(ray, int(ray.stop(board, self.solid))) for ray in self._all()]
        routes = [
            [*ray.bends[: ray.legs[stop]], ray.points[stop]]
            for ray, stop in stops
            if ray.landing(board, stop) == cell
        ]
        direct = [route for route in routes if len(route) == min(map(len, routes))]
        return [(x, 0.5 + (y - 0.5) / pitch(self.grid)) for x, y in direct[len(direct) // 2]]

    def _all(self) -> list[Ray]:
        if not self._rays:
            self._rays = [Ray(self.grid, 10 + 160 * i / (_ANGLES - 1)) for i in range(_ANGLES)]
        return self._rays
