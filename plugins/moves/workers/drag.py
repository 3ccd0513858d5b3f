"""Dragging one tile along a path, a step to a move."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Board, Position, Turn

from ...workers.slant import column, slant_of
from .common import CellMove, cell_of

NOTHING: Final = -1


@final
class Dragging(CellMove):
    def __init__(
        self, movable: list[bool], ways: list[tuple[int, int]], max_path: i64, held: i64, path: i64
    ) -> None:
        self.dx: Final = vec[i64]([dx for dx, _ in ways])
        self.dy: Final = vec[i64]([dy for _, dy in ways])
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
        cell = y * board.width + x
        if not self.movable[board.code(cell)]:
            return "there is no loose tile there"
        if held == NOTHING:
            return None if self._can_step(board, x, y, NOTHING) else "that tile has nowhere to go"
        if cell == held:
            return None if path else "the tile must take a step before it is released"
        if path >= self.max_path:
            return "the path is at its limit, so the tile must be released"
        is_near = -board.width - 1 <= cell - held <= board.width + 1
        steps = is_near and self._can_step(board, x, y, held)
        return None if steps else "the tile steps only to a side neighbour"

    def _can_step(self, board: Board, x: i64, y: i64, target: i64) -> bool:
        """To a loose tile beside a cell: the `target`, or any."""
        slant = slant_of(board.grid)
        for i in range(len(self.dx)):
            other = board.grid.cell(column(slant, x, y, self.dx[i], self.dy[i]), y + self.dy[i])
            if other >= 0 and target in (NOTHING, other) and self.movable[board.code(other)]:
                return True
        return False
