"""Falling, in any of four directions, on a board where nothing is in the way."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from rules_engine import Board, Gravity, Turn

from ...workers.lanes import Lanes


@final
class Falling(Gravity):
    def __init__(self, lanes: Lanes, direction: str, seam: i64) -> None:
        self.lanes: Final = lanes
        self.direction: Final = direction
        self.seam: Final = seam  # lanes close towards the near side of this one; -1 if not
        self.only_stacks: Final = direction == "down" and seam < 0

    def apply(self, turn: Turn) -> None:
        lanes = self.lanes
        turn.compact(lanes.floor, lanes.up, lanes.length, lanes.count)
        if self.seam >= 0:
            self._close(turn, self.seam - 1, -1)
            self._close(turn, self.seam, 1)

    def fed_cells(self, board: Board) -> vec[i64]:
        cells = vec[i64](capacity=16)
        for cell in range(board.size):
            if not board.code(cell):
                cells = append(cells, cell)
        return cells

    def _close(self, turn: Turn, lane: i64, outward: i64) -> None:
        board, lanes = turn.board, self.lanes
        target = lane
        while 0 <= lane < lanes.count:
            if board.code(lanes.cell(lane, 0)):
                level: i64 = 0
                while (
                    lane != target and level < lanes.length and board.code(lanes.cell(lane, level))
                ):
                    turn.move(lanes.cell(lane, level), lanes.cell(target, level))
                    level += 1
                target += outward
            lane += outward
