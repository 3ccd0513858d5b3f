"""Shooting a tile."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from rules_engine import Board, Grid, Position, Random, Turn

from .common import CellMove, cell_of
from .rays import Fan, Point, pitch
from .supply import Supply


@final
@mypyc_attr(acyclic=True)
class Targets:
    """The cells of one board that a shot can end in."""

    def __init__(self, board: Board, marks: vec[bool]) -> None:
        self.marks: Final = marks
        self._codes: Final = board.codes()

    def is_on(self, board: Board) -> bool:
        return self._codes == board.codes()


@final
class Shooting(CellMove):
    def __init__(self, grid: Grid, supply: Supply, holes: list[bool]) -> None:
        self.grid: Final = grid
        self.supply: Final = supply
        self.solid: Final = vec[bool]([False] + [not hole for hole in holes[1:]])
        self._made: Fan | None = None  # when it is first needed
        self._latest: Targets | None = None  # a move asks about one board several times

    def deal_piece(self, random: Random, number: i64) -> list[int]:
        return self.supply.deal(random)

    def is_legal(self, position: Position, move: tuple[int, ...]) -> bool:
        board, cell = position.board, cell_of(position.board, move)
        return not board.code(cell) and self._targets(board).marks[cell]

    def legal_moves(
        self, position: Position, moves: list[tuple[int, ...]]
    ) -> list[tuple[int, ...]]:
        marks = self._targets(position.board).marks
        return [moves[cell] for cell in range(len(marks)) if marks[cell]]

    def why_illegal(self, position: Position, move: tuple[int, ...]) -> str:
        return "no shot ends there"

    def apply(self, turn: Turn, move: tuple[int, ...]) -> None:
        turn.put(cell_of(turn.board, move), self.supply.tile(turn.position))

    def route(self, position: Position, move: tuple[int, ...]) -> list[Point]:
        """The middle one of the most direct shots, with heights in rows."""
        board, cell = position.board, cell_of(position.board, move)
        fan = self._fan()
        stops = [(ray, int(ray.stop(board, self.solid))) for ray in fan.rays]
        routes = [
            [*ray.bends[: ray.legs[stop]], ray.points[stop]]
            for angle, (ray, stop) in enumerate(stops)
            if fan.landing(board, angle, stop) == cell
        ]
        direct = [route for route in routes if len(route) == min(map(len, routes))]
        return [(x, 0.5 + (y - 0.5) / pitch(self.grid)) for x, y in direct[len(direct) // 2]]

    def _targets(self, board: Board) -> Targets:
        latest = self._latest
        if latest is None or not latest.is_on(board):
            latest = self._latest = Targets(board, self._fan().landings(board, self.solid))
        return latest

    def _fan(self) -> Fan:
        if self._made is None:
            self._made = Fan(self.grid)
        return self._made
