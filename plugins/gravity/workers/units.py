"""Falling by whole rows, and by groups of linked tiles."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from rules_engine import Board, Gravity, Turn

from ...workers.lanes import Lanes


@final
class FallingRows(Gravity):
    def __init__(self, lanes: Lanes, direction: str) -> None:
        self.lanes: Final = lanes
        self.direction: Final = direction
        self.tiles: Final = vec[bool]([code > 0 for code in range(256)])

    def apply(self, turn: Turn) -> None:
        board, lanes = turn.board, self.lanes
        landing: i64 = 0
        for level in range(self._height(board)):
            if self._has_tiles(board, lanes.cell(0, level)):
                for lane in range(lanes.count if landing != level else i64(0)):
                    if board.code(lanes.cell(lane, level)):
                        turn.move(lanes.cell(lane, level), lanes.cell(lane, landing))
                landing += 1

    def _height(self, board: Board) -> i64:
        """The levels that may have tiles."""
        if self.direction != "down":
            return self.lanes.length
        return self.lanes.length - board.find(self.tiles) // board.width

    def _has_tiles(self, board: Board, first: i64) -> bool:
        cell, across = first, self.lanes.across
        end = first + self.lanes.count * across
        while cell < end and not board.code(cell):
            cell += across
        return cell < end


@final
class FallingLinked(Gravity):
    """All that nothing holds up falls together, until some of it lands; and so on."""

    def __init__(
        self, lanes: Lanes, direction: str, fixed: list[bool], links: list[list[tuple[int, int]]]
    ) -> None:
        self.lanes: Final = lanes
        self.direction: Final = direction
        self.fixed: Final = vec[bool](fixed)
        self.loose: Final = vec[bool]([False] + [not each for each in fixed[1:]])
        self.links: Final = links

    def apply(self, turn: Turn) -> None:
        board, lanes = turn.board, self.lanes
        while not self._is_plainly_at_rest(board):
            held = self._held_up(board)
            distance = self._clearance(board, held)
            if distance == lanes.length:
                return
            for level in range(distance, lanes.length):
                for lane in range(lanes.count):
                    cell = lanes.cell(lane, level)
                    if board.code(cell) and not held[cell]:
                        turn.move(cell, cell - distance * lanes.up)

    def feeds(self, board: Board, cell: i64) -> bool:
        above = range(self.lanes.length - self.lanes.level_of(cell))
        return not any(board.code(cell + i * self.lanes.up) for i in above)

    def _is_plainly_at_rest(self, board: Board) -> bool:
        """The usual case: each tile, or its partner to the side, lies on something."""
        lanes, up, loose = self.lanes, self.lanes.up, self.loose
        for cell in range(max(up, i64(0)), board.size + min(up, i64(0))):
            hangs = loose[board.code(cell)] and not board.code(cell - up)
            hangs = hangs and (lanes.vertical or lanes.level_of(cell) > 0)
            if hangs and not self._leans(board, cell):
                return False
        return True

    def _leans(self, board: Board, cell: i64) -> bool:
        for dx, dy in self.links[board.code(cell)]:
            other = board.grid.step(cell, dx, dy)
            is_beside = (
                other >= 0 and abs(other - cell) == self.lanes.across and self.lanes.count > 1
            )
            if is_beside and board.code(other) and board.code(other - self.lanes.up):
                return True
        return False

    def _held_up(self, board: Board) -> vec[bool]:
        lanes, held = self.lanes, vec[bool]([False] * board.size)
        waiting = vec[i64]([lanes.cell(lane, 0) for lane in range(lanes.count)])
        cell = board.find(self.fixed)
        while cell < board.size:
            waiting = append(waiting, cell)
            cell = board.find(self.fixed, cell + 1)
        done: i64 = 0
        while done < len(waiting):
            cell = waiting[done]
            done += 1
            if cell >= 0 and board.code(cell) and not held[cell]:
                held[cell] = True
                if lanes.level_of(cell) + 1 < lanes.length:
                    waiting = append(waiting, cell + lanes.up)
                for dx, dy in self.links[board.code(cell)]:
                    waiting = append(waiting, board.grid.step(cell, dx, dy))
        return held

    def _clearance(self, board: Board, held: vec[bool]) -> i64:
        """How far the rest can fall; the length of a lane if there is none."""
        lanes = self.lanes
        least = lanes.length
        for lane in range(lanes.count):
            ground: i64 = 0
            for level in range(lanes.length):
                if held[lanes.cell(lane, level)]:
                    ground = level + 1
                elif board.code(lanes.cell(lane, level)):
                    least = min(least, level - ground)
        return least
