"""Closing both ends of a line."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rules_engine import Effect, Turn


@final
class Guarding(Effect):
    def __init__(self, guards: list[int]) -> None:
        self.guards: Final = guards  # by the code of the line's tile; 0 for no guard

    def apply(self, turn: Turn) -> None:
        for match in turn.matches:
            guard = self.guards[match.code]
            for line in match.lines if guard else []:
                cells = line.cells
                _place_beyond(turn, cells[0], cells[1], guard)
                _place_beyond(turn, cells[-1], cells[-2], guard)


def _place_beyond(turn: Turn, end: tuple[int, int], inner: tuple[int, int], guard: i64) -> None:
    grid = turn.board.grid
    last, before = grid.cell(end[0], end[1]), grid.cell(inner[0], inner[1])
    for dx, dy in grid.directions(True):
        beyond = grid.step(last, dx, dy)
        if grid.step(before, dx, dy) == last and beyond >= 0 and not turn.board.code(beyond):
            turn.create(beyond, guard)
