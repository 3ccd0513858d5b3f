"""Pushing new rows in."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from rules_engine import Effect, Formula, Odds, Turn

from ...workers.lanes import Lanes


@final
class Pushing(Effect):
    def __init__(
        self, lanes: Lanes, rows: Formula, fixed: list[bool], odds: Odds, spilled: i64
    ) -> None:
        self.lanes: Final = lanes
        self.rows: Final = rows
        self.fixed: Final = vec[bool](fixed)
        self.odds: Final = odds
        self.spilled: Final = spilled

    def apply(self, turn: Turn) -> None:
        entries, rows = vec[i64](), self.rows.value(turn)
        for lane in range(self.lanes.count):
            entries = extend(entries, self._make_room(turn, lane, rows))
        for cell in entries:
            turn.put(cell, self.odds.draw(turn, cell))

    def _make_room(self, turn: Turn, lane: i64, rows: i64) -> vec[i64]:
        """Move a lane along by as many cells as it has in its first rows, and return those."""
        board, lanes = turn.board, self.lanes
        cells = vec[i64](capacity=lanes.length)
        for level in range(lanes.length):
            if not self.fixed[board.code(lanes.cell(lane, level))]:
                cells = append(cells, lanes.cell(lane, level))
        new: i64 = 0
        while new < len(cells) and (cells[-1] - cells[-1 - new]) // lanes.up < rows:
            new += 1
        for index in range(len(cells) if new else 0):
            if not board.code(cells[index]):
                continue
            if index < new:
                turn.put(cells[index], 0)
                if self.spilled >= 0:
                    turn.position.memory[self.spilled] += 1
            else:
                turn.move(cells[index], cells[index - new])
        return cells[len(cells) - new :]
