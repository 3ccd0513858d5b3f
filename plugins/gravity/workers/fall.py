"""Falling, in any of four directions.

The board is seen as lanes (columns, when tiles fall down), each with levels from the floor up.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from rules_engine import Board, Gravity, Grid, Turn


@final
class _Agenda:
    """The cells that may have work, at first all, visited in sweep after sweep."""

    def __init__(self, lanes: i64, levels: i64) -> None:
        self.lane: i64 = -1
        self.level: i64 = 0
        self._lanes: Final = lanes
        self._due: Final = vec[bool]([True] * (lanes * levels))
        self._due_by_level: Final = vec[i64]([lanes] * levels)
        self._left = lanes * levels

    def add(self, lane: i64, level: i64) -> None:
        if 0 <= lane < self._lanes and level >= 0 and not self._due[level * self._lanes + lane]:
            self._mark(lane, level, 1)

    def advance(self) -> bool:
        lane, level = self.lane + 1, self.level
        while self._left:
            while self._due_by_level[level] and lane < self._lanes:
                if self._due[level * self._lanes + lane]:
                    self._mark(lane, level, -1)
                    self.lane, self.level = lane, level
                    return True
                lane += 1
            lane, level = 0, level + 1 if level + 1 < len(self._due_by_level) else i64(0)
        return False

    def _mark(self, lane: i64, level: i64, change: i64) -> None:
        self._due[level * self._lanes + lane] = change > 0
        self._due_by_level[level] += change
        self._left += change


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
        if self.slide and self.has_fixed:
            self._slide(turn)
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

    def fed_cells(self, board: Board) -> vec[i64]:
        cells = vec[i64](capacity=16)
        sheltered = self._shelter(board) if self.has_fixed else vec[bool]()
        for cell in range(board.size):
            if not board.code(cell) and not (self.has_fixed and sheltered[cell]):
                cells = append(cells, cell)
        return cells

    def _shelter(self, board: Board) -> vec[bool]:
        """For each cell, whether a fixed tile keeps new tiles from it."""
        sheltered = vec[bool]([False] * board.size)
        for level in range(self.levels - 2, -1, -1):
            for lane in range(self.lanes):
                cell = self._cell(lane, level)
                code = board.code(cell + self.up)
                if self.holes[code]:
                    sheltered[cell] = self.through_holes and sheltered[cell + self.up]
                else:
                    sheltered[cell] = self.fixed[code] or sheltered[cell + self.up]
        return sheltered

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

    def _slide(self, turn: Turn) -> None:
        """Sweep from the floor up, sliding a tile into each sheltered cell, until none moves."""
        board, sheltered = turn.board, self._shelter(turn.board)
        agenda = _Agenda(self.lanes, self.levels)
        while agenda.advance():
            lane, level = agenda.lane, agenda.level
            cell = self._cell(lane, level)
            side = (
                self._donor(board, lane, level) if sheltered[cell] and not board.code(cell) else -1
            )
            if side >= 0:
                turn.move(self._cell(side, level + 1), cell)
                landing = self._sink(turn, lane, level)
                agenda.add(side, self._close_gap(turn, side, level + 1))
                agenda.add(lane, level)
                agenda.add(lane - 1, landing - 1)
                agenda.add(lane + 1, landing - 1)

    def _donor(self, board: Board, lane: i64, level: i64) -> i64:
        """The neighbouring lane with a loose tile one level up; -1 if there is none."""
        for side in (lane - 1, lane + 1):
            code = board.code(self._cell(side, level + 1)) if 0 <= side < self.lanes else 0
            if code and not self.fixed[code]:
                return side
        return -1

    def _sink(self, turn: Turn, lane: i64, level: i64) -> i64:
        """Let one tile fall, in a lane that is otherwise at rest. Returns its new level."""
        landing = level
        for lower in range(level - 1, -1, -1):
            code = turn.board.code(self._cell(lane, lower))
            if not code:
                landing = lower
            elif not (self.holes[code] and self.through_holes):
                break
        if landing != level:
            turn.move(self._cell(lane, level), self._cell(lane, landing))
        return landing

    def _close_gap(self, turn: Turn, lane: i64, gap: i64) -> i64:
        """Let the tiles above an emptied level fall. Returns the level that they leave empty."""
        for higher in range(gap + 1, self.levels):
            code = turn.board.code(self._cell(lane, higher))
            if code and not self.fixed[code]:
                turn.move(self._cell(lane, higher), self._cell(lane, gap))
                gap = higher
            elif not (self.holes[code] and self.through_holes):
                break
        return gap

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
