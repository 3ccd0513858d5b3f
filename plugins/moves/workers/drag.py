"""Dragging one tile along a path, a step to a move."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Board, Position, Turn

from .common import CellMove, cell_of

NOTHING: Final = -1


@final
class Dragging(CellMove):
    def __init__(self, movable: list[bool], max_path: i64, held: i64, path: i64) -> None:
        self.movable: Final = vec[bool](movable)
        self.max_path: Final = max_path
        self.held: Final = held  # these two are slots in the position's memory
        self.path: Final = path

    def is_legal(self, position: Position, move: tuple[int, ...]) -> bool:
        return self._obstacle(position, move[0], move[1]) is None

    def why_illegal(self, position: Position, move: tuple[int, ...]) -> str:
        return self._obstacle(position, move[0], move[1]) or ""

    def apply(self, turn: Turn, move: tuple[int, ...]) -> None:
        memory, cell = turn.position.memory, cell_of(turn.board, move)
        if cell == memory[self.held]:
            memory[self.held] = NOTHING
            turn.origin = cell
            return
        if memory[self.held] == NOTHING:
            memory[self.path] = 0
        else:
            turn.swap(memory[self.held], cell)
            memory[self.path] += 1
        memory[self.held] = cell
        turn.hold()

    def _obstacle(self, position: Position, x: i64, y: i64) -> str | None:
        board = position.board
        held, path = position.memory[self.held], position.memory[self.path]
        if not self._can_move(board, x, y):
            return "there is no loose tile there"
        if held == NOTHING:
            sideways = self._can_move(board, x - 1, y) or self._can_move(board, x + 1, y)
            free = sideways or self._can_move(board, x, y - 1) or self._can_move(board, x, y + 1)
            return None if free else "that tile has nowhere to go"
        dx, dy = x - held % board.width, y - held // board.width
        if dx == 0 and dy == 0:
            return None if path else "the tile must take a step before it is released"
        if path >= self.max_path:
            return "the path is at its limit, so the tile must be released"
        return None if dx * dx + dy * dy == 1 else "the tile steps only to a side neighbour"

    def _can_move(self, board: Board, x: i64, y: i64) -> bool:
        return board.contains(x, y) and self.movable[board.code(y * board.width + x)]
