"""How far a level has come, for bots to steer by."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine.core.grid.board import cells_of
from rules_engine.core.resolution.formula import Node
from rules_engine.core.resolution.turn import Turn

_WHOLE_GOAL: Final = 1_000_000_000
_SPECIAL: Final = 1_000_000  # more than any points, and less than a step towards most goals


@final
class Weighed(Node):
    """The sum over the board of each tile's weight, times its cell's if cells have any."""

    def __init__(self, by_tile: list[int], by_cell: list[int]) -> None:
        self.by_tile: Final = vec[i64](by_tile)
        self.by_cell: Final = vec[i64](by_cell)

    def value(self, turn: Turn) -> i64:
        cells, by_cell, total = cells_of(turn.board), self.by_cell, i64(0)
        for cell in range(len(cells)):
            total += self.by_tile[i64(cells[cell])] * (by_cell[cell] if len(by_cell) else i64(1))
        return total


@final
class Progress(Node):
    """For each goal: the `work` that is left, against what its slot says there was at first.

    Of positions that have come equally far, the better has made more specials, then more points.
    """

    def __init__(self, work: list[Node], slots: list[int], specials: Node) -> None:
        self.specials: Final = specials
        self.work: Final = work
        self.slots: Final = vec[i64](slots)

    def value(self, turn: Turn) -> i64:
        memory = turn.position.memory
        total = min(max(memory[0], i64(0)), i64(_SPECIAL - 1))
        total += _SPECIAL * self.specials.value(turn)
        for index in range(len(self.work)):
            whole = min(max(memory[self.slots[index]], i64(1)), i64(_WHOLE_GOAL))
            left = min(max(self.work[index].value(turn), -whole), 4 * whole)
            total += (whole - left) * _WHOLE_GOAL // whole
        return total
