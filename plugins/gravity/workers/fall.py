"""Falling, in any of four directions.

The board is seen as lanes (columns, when tiles fall down), each with levels from the floor up.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Board, Gravity, Grid, Turn


@final
class Falling(Gravity):
    def __init__(
        self, grid: Grid, fixed: list[bool], holes: list[bool], direction: str, close: i64,
        through_holes: bool, slide: bool,
    ) -> None:  # fmt: skip
        width, height = int(grid.width), int(grid.height)
        self.direction: Final = direction
        self.vertical: Final = direction in ("down", "up")
        self.lanes: Final[i64] = width if self.vertical else height
        self.levels: Final[i64] = height if self.vertical else width
        self.across: Final[i64] = 1 if self.vertical else width
        self.up: Final[i64] = {"down": -width, "up": width, "right": -1, "left": 1}[direction]
        self.floor: Final[i64] = 0 if self.up > 0 else -self.up * (self.levels - 1)
        self.close: Final = close
        self.slide: Final = slide
        self.through_holes: Final = through_holes
        self.fixed: Final = vec[bool](fixed)
        self.holes: Final = vec[bool](holes)
        self.has_fixed: Final = any(fixed)

    def apply(self, turn: Turn) -> None:
        changed = turn.only_change()
        if changed < 0:
            for lane in range(self.lanes):
                self._drop(turn, lane)
        elif not self._is_at_rest(turn.board, changed):
            self._drop(turn, self._lane_of(turn.board, changed))
        while self.slide and self.has_fixed and self._slide(turn):
            pass
        if self.close:
            self._close(turn)

    def feeds(self, board: Board, cell: i64) -> bool:
        if not self.has_fixed:
            return True
        lane = self._lane_of(board, cell)
        for level in range((cell - self._cell(lane, 0)) // self.up + 1, self.levels):
            code = board.code(self._cell(lane, level))
            if self.holes[code]:
                if not self.through_holes:
                    return True
            elif self.fixed[code]:
                return False
        return True

    def _cell(self, lane: i64, level: i64) -> i64:
        return self.floor + lane * self.across + level * self.up

    def _lane_of(self, board: Board, cell: i64) -> i64:
        return cell % board.width if self.vertical else cell // board.width

    def _is_at_rest(self, board: Board, cell: i64) -> bool:
        """A quick test for the commonest case: a tile that was put where it would land."""
        if not self.vertical or self.has_fixed or not board.code(cell):
            return False
        return not 0 <= cell - self.up < board.size or board.code(cell - self.up) != 0

    def _drop(self, turn: Turn, lane: i64) -> None:
        if self.has_fixed:
            self._drop_round_fixed_tiles(turn, lane)
        else:
            turn.compact(self._cell(lane, 0), self.up, self.levels)

    def _drop_round_fixed_tiles(self, turn: Turn, lane: i64) -> None:
        board, up = turn.board, self.up
        landing = self._cell(lane, 0)
        for level in range(self.levels):
            cell = self._cell(lane, level)
            code = board.code(cell)
            if self.fixed[code]:
                if not (self.holes[code] and self.through_holes):
                    landing = cell + up
            elif code:
                while self.holes[board.code(landing)]:
                    landing += up
                if landing != cell:
                    turn.move(cell, landing)
                landing += up

    def _slide(self, turn: Turn) -> bool:
        """Slide a tile into each sheltered cell that can take one. True if any moved."""
        board = turn.board
        moved = False
        for level in range(self.levels - 1):
            for lane in range(self.lanes):
                cell = self._cell(lane, level)
                if board.code(cell) or self.feeds(board, cell):
                    continue
                for side in (lane - 1, lane + 1):
                    code = board.code(self._cell(side, level + 1)) if 0 <= side < self.lanes else 0
                    if code and not self.fixed[code]:
                        turn.move(self._cell(side, level + 1), cell)
                        self._drop(turn, lane)
                        self._drop(turn, side)
                        moved = True
                        break
        return moved

    def _close(self, turn: Turn) -> None:
        board = turn.board
        lane = i64(0) if self.close < 0 else self.lanes - 1
        target = lane
        while 0 <= lane < self.lanes:
            if board.code(self._cell(lane, 0)):
                level: i64 = 0
                while (
                    lane != target and level < self.levels and board.code(self._cell(lane, level))
                ):
                    turn.move(self._cell(lane, level), self._cell(target, level))
                    level += 1
                target -= self.close
            lane -= self.close
