"""Joining tiles of one colour, a cell to a move."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Board, Position, Turn

from .common import CellMove, cell_of, coordinates


@final
class Tracing(CellMove):
    def __init__(self, shortest: i64, directions: list[tuple[int, int]], loop: i64) -> None:
        self.shortest: Final = shortest
        self.directions: Final = directions
        self.loop: Final = loop  # a slot in the position's memory; -1 if there are no loops

    def is_legal(self, position: Position, move: tuple[int, ...]) -> bool:
        return self._obstacle(position, cell_of(position.board, move)) is None

    def why_illegal(self, position: Position, move: tuple[int, ...]) -> str:
        return self._obstacle(position, cell_of(position.board, move)) or ""

    def cells(self, position: Position, move: tuple[int, ...]) -> list[tuple[int, int]]:
        path, cell = position.path, cell_of(position.board, move)
        taken = [*self._taken(position)] if path and path[-1] == cell else []
        return coordinates(position.board, [*[each for each in taken if each != cell], cell])

    def apply(self, turn: Turn, move: tuple[int, ...]) -> None:
        position, cell = turn.position, cell_of(turn.board, move)
        path = position.path
        if path and path[-1] == cell:
            turn.origin = cell
            turn.supply(turn.board.match_ids(self._taken(position), _key(turn.board, cell)))
            return
        goes_back = len(path) > 1 and path[-2] == cell
        position.path = path[:-1] if goes_back else (*path, int(cell))
        if self.loop >= 0:
            position.memory[self.loop] = i64(not goes_back and cell in path)
        turn.hold()

    def _obstacle(self, position: Position, cell: i64) -> str | None:
        board, path = position.board, position.path
        if not path:
            starts = _key(board, cell) and self._leads_on(board, [cell])
            return None if starts else "no path that is long enough starts there"
        last: i64 = path[-1]
        if cell == last:
            tiles = len(path) - int(self._is_closed(position))
            return None if tiles >= self.shortest else "the path is too short to release"
        if len(path) > 1 and cell == path[-2]:
            return None
        if self._is_closed(position):
            return "a loop can only be released, or stepped back from"
        if _key(board, cell) != _key(board, last) or not self._are_neighbours(board, last, cell):
            return "the path goes on only to a neighbour of its colour"
        return "the path cannot cross itself" if self.loop < 0 and cell in path else None

    def _is_closed(self, position: Position) -> bool:
        return self.loop >= 0 and position.memory[self.loop] != 0

    def _taken(self, position: Position) -> vec[i64]:
        board = position.board
        if not self._is_closed(position):
            return vec[i64](position.path)
        colour = _key(board, position.path[-1])
        return vec[i64]([cell for cell in range(board.size) if _key(board, cell) == colour])

    def _are_neighbours(self, board: Board, a: i64, b: i64) -> bool:
        return any(board.grid.step(a, dx, dy) == b for dx, dy in self.directions)

    def _leads_on(self, board: Board, path: list[int]) -> bool:
        """Whether a path can grow long enough, without which a player could never release it."""
        for dx, dy in self.directions:
            cell = board.grid.step(path[-1], dx, dy)
            if cell < 0 or _key(board, cell) != _key(board, path[0]) or cell in path:
                continue
            if len(path) + 1 >= self.shortest or self._leads_on(board, [*path, cell]):
                return True
        return False


def _key(board: Board, cell: i64) -> i64:
    y = cell // board.width
    return board.key(cell - y * board.width, y)
