"""Falling round fixed tiles, through holes and through portals."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from rules_engine import Board, Gravity, LimitError, Turn

from ...workers.lanes import Lanes
from .agenda import Agenda
from .chutes import NONE, Chutes


@final
class FallingRound(Gravity):
    def __init__(
        self, lanes: Lanes, chutes: Chutes, direction: str, fixed: list[bool], holes: list[bool],
        through_holes: bool, slide: bool,
    ) -> None:  # fmt: skip
        self.lanes: Final = lanes
        self.chutes: Final = chutes
        self.direction: Final = direction
        self.fixed: Final = vec[bool](fixed)
        self.holes: Final = vec[bool](holes)
        self.passable: Final = vec[bool]([hole and through_holes for hole in holes])
        self.slide: Final = slide

    def apply(self, turn: Turn) -> None:
        for floor in self.chutes.floors:
            self._drop(turn, floor)
        if self.slide:
            self._slide(turn)

    def feeds(self, board: Board, cell: i64) -> bool:
        cell = self.chutes.above(cell)
        while cell != NONE and (
            self.passable[board.code(cell)] or not self.fixed[board.code(cell)]
        ):
            cell = self.chutes.above(cell)
        return cell == NONE or self.holes[board.code(cell)]

    def fed_cells(self, board: Board) -> vec[i64]:
        sheltered = self._shelter(board)
        cells = vec[i64](capacity=16)
        for cell in range(board.size):
            if not board.code(cell) and not sheltered[cell]:
                cells = append(cells, cell)
        return cells

    def _shelter(self, board: Board) -> vec[bool]:
        """For each cell, whether a fixed tile keeps new tiles from it."""
        sheltered, chutes = vec[bool]([False] * board.size), self.chutes
        for floor in chutes.floors:
            lowest = cell = floor  # of the stretch up to the next obstacle
            while cell != NONE:
                code = board.code(cell)
                if self.fixed[code] and not self.passable[code]:
                    while lowest != cell:
                        sheltered[lowest] = not self.holes[code]
                        lowest = chutes.above(lowest)
                    lowest = chutes.above(cell)
                cell = chutes.above(cell)
        return sheltered

    def _drop(self, turn: Turn, floor: i64) -> None:
        board, chutes = turn.board, self.chutes
        landing = cell = floor
        while cell != NONE:
            code = board.code(cell)
            if self.fixed[code]:
                if not self.passable[code]:
                    landing = chutes.above(cell)
            elif code:
                while self.holes[board.code(landing)]:
                    landing = chutes.above(landing)
                if landing != cell:
                    turn.move(cell, landing)
                landing = chutes.above(landing)
            cell = chutes.above(cell)

    def _slide(self, turn: Turn) -> None:
        """Sweep from the floor up, sliding a tile into each sheltered cell, until none moves."""
        board, lanes, sheltered = turn.board, self.lanes, self._shelter(turn.board)
        agenda = Agenda(lanes.count, lanes.length)
        slides: i64 = 0
        while agenda.advance():
            cell = lanes.cell(agenda.lane, agenda.level)
            donor = (
                self._donor(board, agenda.lane, agenda.level)
                if sheltered[cell] and not board.code(cell)
                else i64(NONE)
            )
            if donor == NONE:
                continue
            slides += 1
            if slides > board.size * board.size:
                raise LimitError("tiles slide and fall through the portals in a circle for ever")
            turn.move(donor, cell)
            landing, gap = self._sink(turn, cell), self._close_gap(turn, donor)
            agenda.add(agenda.lane, agenda.level)
            agenda.add(lanes.lane_of(gap), lanes.level_of(gap))
            agenda.add(lanes.lane_of(landing) - 1, lanes.level_of(landing) - 1)
            agenda.add(lanes.lane_of(landing) + 1, lanes.level_of(landing) - 1)

    def _donor(self, board: Board, lane: i64, level: i64) -> i64:
        """A loose tile one level up in a neighbouring lane."""
        lanes = self.lanes
        for side in (lane - 1, lane + 1):
            if 0 <= side < lanes.count and level + 1 < lanes.length:
                code = board.code(lanes.cell(side, level + 1))
                if code and not self.fixed[code]:
                    return lanes.cell(side, level + 1)
        return NONE

    def _sink(self, turn: Turn, cell: i64) -> i64:
        """Let one tile fall, in a chute that is otherwise at rest. Returns where it lands."""
        landing, lower = cell, self.chutes.below(cell)
        while lower != NONE and (
            not turn.board.code(lower) or self.passable[turn.board.code(lower)]
        ):
            landing = landing if turn.board.code(lower) else lower
            lower = self.chutes.below(lower)
        if landing != cell:
            turn.move(cell, landing)
        return landing

    def _close_gap(self, turn: Turn, gap: i64) -> i64:
        """Let the tiles above an emptied cell fall. Returns the cell that they leave empty."""
        cell = self.chutes.above(gap)
        while cell != NONE:
            code = turn.board.code(cell)
            if code and not self.fixed[code]:
                turn.move(cell, gap)
                gap = cell
            elif not self.passable[code]:
                break
            cell = self.chutes.above(cell)
        return gap
