"""The tiles of a board in flow: each has a state and a timer, and may carry the chain's flag."""

from __future__ import annotations

from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from rules_engine.core.grid.board import Board, tiles_of
from rules_engine.core.grid.events import Event
from rules_engine.core.resolution.phases import Phases

RESTING: Final = 0
LANDED: Final = 1  # at rest too, but not yet looked at for matches
FALLING: Final = 2
MOVING: Final = 3  # by the player's move, which may be of an empty cell
HOVERING: Final = 4
CLEARING: Final = 5


@final
class Motion:
    """By cell. A tile that is clearing stays on the board, and is then replaced by `left`."""

    def __init__(self, size: i64) -> None:
        self.states = vec[u8]([0] * size)
        self.flags = vec[u8]([0] * size)
        self.left = vec[u8]([0] * size)
        self.causes = vec[u8]([0] * size)
        self.timers = vec[i64]([0] * size)

    def copy(self) -> Motion:
        copy = Motion(0)
        copy.states, copy.flags, copy.timers = self.states[:], self.flags[:], self.timers[:]
        copy.left, copy.causes = self.left[:], self.causes[:]
        return copy

    def saved(self) -> list[Any]:
        moving = [cell for cell in range(len(self.states)) if self.states[cell] or self.flags[cell]]
        return [
            [
                cell,
                self.states[cell],
                self.flags[cell],
                self.left[cell],
                self.causes[cell],
                self.timers[cell],
            ]
            for cell in moving
        ]

    def restore(self, saved: list[Any]) -> None:
        for cell, state, flag, left, cause, timer in saved:
            self.set(cell, state, timer)
            self.flags[cell], self.left[cell], self.causes[cell] = u8(flag), u8(left), u8(cause)

    def set(self, cell: i64, state: i64, timer: i64 = 0) -> None:
        self.states[cell], self.timers[cell] = u8(state), timer
        if state != CLEARING:
            self.left[cell] = self.causes[cell] = 0

    def any(self, least: i64, most: i64 = CLEARING) -> bool:
        """Whether some cell's state is among these."""
        for state in self.states:  # noqa: SIM110 - a plain loop compiles best
            if least <= i64(state) <= most:
                return True
        return False

    def follow(self, board: Board, events: list[Event], state: i64, timer: i64 = 0) -> None:
        """States go with their tiles. Those that were at rest take this one."""
        for event in events:
            if event.type != "layer":
                cell, to = board.grid.cell(*event.cell), event.to
                other = cell if to is None else board.grid.cell(*to)
                self._exchange(cell, other)
                for each in (cell, other):
                    if to is None:
                        self.flags[each] = 0
                    if to is None or i64(self.states[each]) <= max(state, i64(LANDED)):
                        self.set(each, state, timer)

    def skip_the_wait(self) -> None:
        """Pass over the frames in which nothing would change but the timers."""
        timed = [cell for cell in range(len(self.states)) if self.states[cell] >= MOVING]
        if timed and not self.any(LANDED, FALLING):
            idle = max(min([self.timers[cell] for cell in timed]) - 1, i64(0))
            for cell in timed:
                self.timers[cell] -= idle

    def drop_flags(self, width: i64) -> None:
        """A tile at rest loses its flag, unless the cell under it is being moved."""
        states = self.states
        for cell in range(len(states)):
            is_moved = cell + width < len(states) and states[cell + width] == MOVING
            if states[cell] <= LANDED and not is_moved:
                self.flags[cell] = 0

    def update(self, phases: Phases, hover: i64, falls: bool) -> None:
        """Each column, from the floor up."""
        board = phases.turn.board
        for x in range(board.width):
            cell = board.size - board.width + x
            while cell >= 0:
                self._update(phases, cell, hover, falls and cell + board.width < board.size)
                cell -= board.width

    def _update(self, phases: Phases, cell: i64, hover: i64, may_fall: bool) -> None:
        board, state = phases.turn.board, i64(self.states[cell])
        below, code = cell + board.width, board.code(cell)
        may_fall = may_fall and code != 0 and not tiles_of(board).fixed[code]
        over_a_gap = may_fall and not board.code(below) and self.states[below] != CLEARING
        over_a_hover = may_fall and self.states[below] == HOVERING
        if state >= MOVING:
            self.timers[cell] -= 1
            if self.timers[cell] > 0:
                return
        if state == CLEARING:
            self._vanish(phases, cell)
        elif state == MOVING:
            self._hover_or_land(cell, hover if over_a_gap or over_a_hover else i64(-1))
        elif state <= LANDED:
            if over_a_hover or (over_a_gap and self.states[below] != MOVING):
                self.set(cell, HOVERING, self.timers[below] if over_a_hover else hover)
        elif over_a_gap:
            phases.turn.move(cell, below)
            self._exchange(cell, below)
            self.set(below, FALLING)
            self.set(cell, RESTING)
        else:
            self._hover_or_land(cell, self.timers[below] if over_a_hover else i64(-1))

    def _hover_or_land(self, cell: i64, frames: i64) -> None:
        if frames < 0:
            self.set(cell, LANDED)
        else:
            self.set(cell, HOVERING, frames)

    def _vanish(self, phases: Phases, cell: i64) -> None:
        board = phases.turn.board
        phases.write(cell, i64(self.left[cell]), i64(self.causes[cell]))
        self.set(cell, LANDED)
        self.flags[cell] = 0
        while (cell := cell - board.width) >= 0 and board.code(cell):
            if self.states[cell] <= LANDED:
                self.flags[cell] = 1
            elif self.states[cell] != MOVING:
                break

    def _exchange(self, a: i64, b: i64) -> None:
        self.timers[a], self.timers[b] = self.timers[b], self.timers[a]
        _exchange(self.states, a, b)
        _exchange(self.flags, a, b)
        _exchange(self.left, a, b)
        _exchange(self.causes, a, b)


def _exchange(values: vec[u8], a: i64, b: i64) -> None:
    values[a], values[b] = values[b], values[a]
