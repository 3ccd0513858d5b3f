"""Time in flow: the player goes on moving while tiles clear and fall.

A frame is: any beat, any move, a step for the matches among resting tiles, and `Motion.update`.
A turn goes round the loop as it does by turns, waiting for rest wherever that settles. The next
move or beat cuts it short, and takes over whatever is still in motion.
"""

from __future__ import annotations

from typing import Any, cast, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from rules_engine.core.grid.board import Board, cells_of, set_known
from rules_engine.core.grid.events import CAUSES, Event
from rules_engine.core.grid.match import Match
from rules_engine.core.play.clock.cursor import Cursor
from rules_engine.core.play.clock.keys import DIRECTIONS, RAISE, Keys
from rules_engine.core.play.clock.motion import (
    CLEARING,
    FALLING,
    HOVERING,
    LANDED,
    MOVING,
    RESTING,
    Motion,
)
from rules_engine.core.play.clock.seat import Seat
from rules_engine.core.play.clock.table import Made, Table
from rules_engine.core.resolution.loop import advance, advance_one
from rules_engine.core.resolution.phases import Phases, before_a_move, begin
from rules_engine.core.resolution.progress import Phase
from rules_engine.core.resolution.state import State
from rules_engine.core.resolution.timings import Moment
from rules_engine.support.errors import IllegalMoveError, LimitError


@final
class InFlow(Seat):
    def __init__(self, board: i64, keys: Keys, motion: Motion, cursor: Cursor) -> None:
        super().__init__(board, keys)
        self.motion: Motion = motion
        self.cursor = cursor
        self.link: i64 = 0  # of the chain, once it has a second
        self.stop: i64 = 0  # frames for which the beat is yet to wait
        self.is_beat = False  # whether the clock began `turn`

    def copy(self) -> Seat:
        copy = InFlow(self.board, self.keys, self.motion.copy(), self.cursor)
        self.copy_into(copy)
        copy.link, copy.stop, copy.is_beat = self.link, self.stop, self.is_beat
        return copy

    def start(self, table: Table) -> None:
        super().start(table)
        for cell in range(0 if table.state.book.scan_touched else table.state.board.size):
            self.motion.set(cell, LANDED)

    def tick(self, table: Table, held: i64) -> None:
        self.keys = self.keys.after(held, DIRECTIONS, table.timings)
        wanted, self.wanted = self.wanted, None
        self.cursor, pressed = self.cursor.after(self.keys, table.state.book)
        self._beat_if_due(table)
        if (move := wanted or pressed) is not None and table.state.outcome is None:
            try:
                self._play(table, self._checked(table, move))
            except IllegalMoveError as error:
                if wanted is not None:
                    self.refuse(table, error)
        self._flow(table)

    def check(self, table: Table, move: tuple[int, ...]) -> None:
        """On the board as the next frame's beat will leave it."""
        if self.wanted is not None:
            raise IllegalMoveError(f"cannot play {move}: {self.wanted} is to begin in this tick")
        self._beat_if_due(table)
        self._checked(table, move)

    def is_ready(self) -> bool:
        is_near_a_beat = self.period > 0 and self.elapsed + 1 >= self.period and not self.stop
        return self.wanted is None and self.is_at_rest() and not is_near_a_beat

    def is_at_rest(self) -> bool:
        return self.turn is None and not self.motion.any(LANDED)

    def come_to_rest(self, table: Table) -> None:
        for _frame in range(table.state.book.max_steps * (table.state.board.height + 4)):
            if table.state.outcome is not None or self.is_at_rest():
                return
            self.motion.skip_the_wait()
            self._flow(table)
        raise LimitError("the board never came to rest")

    def shown(self, state: State) -> dict[str, Any]:
        states, board = self.motion.states, state.board
        cells = [
            cell for cell in range(board.size) if states[cell] == CLEARING and board.code(cell)
        ]
        clearing = [[*board.grid.xy(cell), board[cell]] for cell in cells]
        cursor = (
            []
            if state.book.timings and state.book.timings.swipes
            else self.cursor.cells(state.book)
        )
        return super().shown(state) | {"clearing": clearing, "cursor": cursor}

    def saved(self) -> list[Any]:
        cursor = [self.cursor.x, self.cursor.y, self.cursor.picked]
        return [*super().saved(), self.link, self.stop, self.is_beat, cursor, self.motion.saved()]

    def restore(self, table: Table, saved: list[Any]) -> None:
        super().restore(table, saved)
        self.link, self.stop, self.is_beat, (x, y, picked), moving = saved[2:]
        self.cursor = Cursor(x, y, picked)
        self.motion.restore(moving)

    def _flow(self, table: Table) -> None:
        if self.motion.any(LANDED) and table.state.outcome is None:
            if self.motion.any(LANDED, LANDED):
                self._look_for_a_step(table)
            self._update(table)
        elif table.state.outcome is None and self.turn is not None:
            self._rest(table)

    def _sit(self, table: Table) -> Moment:
        moment = table.sit(self.board)
        moment.in_flow, moment.in_motion = True, self.motion.any(LANDED)
        moment.beat = self.is_beat
        return moment

    def _open(self, table: Table) -> Phases:
        """The turn that is under way, or else one of nobody's."""
        turn, self.turn = self.turn, None
        return begin(table.state, events=True) if turn is None else table.resume(turn, True)

    def _follow(self, table: Table, phases: Phases, state: i64, frames: i64 = 0) -> list[Event]:
        events = phases.take_events()
        self.motion.follow(table.state.board, events, state, frames)
        table.report(events)
        return events

    # The beat, and moves.

    def _is_time_for_a_beat(self, table: Table) -> bool:
        if "stop" in table.timings.formulas and self._is_clearing_or_falling():
            return False
        self.stop *= i64(not (table.timings.hurry and self.keys.held & RAISE))
        if self.stop:
            self.stop -= 1
            return False
        self.count_towards_the_beat(table)
        return self.elapsed >= self.period

    def _is_clearing_or_falling(self) -> bool:
        return self.motion.any(HOVERING) or self.motion.any(FALLING, FALLING)

    def _beat_if_due(self, table: Table) -> None:
        if not (self.period and self._is_time_for_a_beat(table) and self._may_cut_short(table)):
            return
        self._cut_short(table)
        self.is_beat = True
        moment, phases = self._sit(table), self.begin_beat(table, True)
        events = self._apply_after(table, phases)
        if any(event.to == (event.cell[0], event.cell[1] - 1) for event in events):
            self.cursor = self.cursor.moved(0, -1, table.state.book)
        if phases.progress.phase != Phase.SCORE:
            self.turn = table.leave(phases)
            return
        self._end(table, phases, moment)
        if moment.in_motion and table.state.outcome is None:  # something must follow its rest
            self._sit(table)
            self.turn = table.leave(self._open(table))

    def _checked(self, table: Table, wanted: tuple[int, ...]) -> tuple[int, ...]:
        move = self._listed(table, wanted)
        if not self._may_cut_short(table, move):
            raise IllegalMoveError(f"cannot play {move}: the turn before it has yet to end")
        return move

    def _listed(self, table: Table, wanted: tuple[int, ...]) -> tuple[int, ...]:
        """The move as it is listed. Tiles that clear or hover can take no part in it."""
        self._sit(table)
        state, states = table.state, self.motion.states
        moves, still = state.book.required_moves(), state.copy()
        still.moment = state.moment
        self._hide(still.board, HOVERING)
        try:
            move = moves.check(still, wanted)
            cells = moves.cells(still, move)
            is_free = all(states[state.board.grid.cell(x, y)] < HOVERING for x, y in cells)
        except IllegalMoveError:
            move, is_free = moves.check(state, wanted), False
        if not is_free:
            raise IllegalMoveError(f"cannot play {move}: a tile is clearing, or about to fall")
        return move

    def _may_cut_short(self, table: Table, move: tuple[int, ...] | None = None) -> bool:
        """A turn that would end the game, or the mover's go, is left to run its course."""
        state = table.state
        if self.turn is None or (state.book.players > 1 and not len(state.sides)):
            return self.turn is None
        seat, trial = cast(InFlow, self.copy()), Table(state, table.frame, None, table.timings)
        seat._cut_short(trial)  # noqa: SLF001
        if move is not None and trial.state.outcome is None:
            seat._listed(trial, move)  # noqa: SLF001 - `[[after]]` may have changed the board
        return trial.state.outcome is None

    def _play(self, table: Table, move: tuple[int, ...]) -> None:
        self._cut_short(table)
        self._sit(table)
        board, table.made = table.state.board, Made(table.made, move)
        dragged = table.state.unfinished or []
        phases, hidden = begin(table.state, move, events=True), self._hide(board, HOVERING)
        advance_one(phases)
        _show(board, hidden)
        self._follow(table, phases, MOVING, table.frames("move", phases.turn))
        if table.state.unfinished is not None:
            advance(phases)
            phases.release()
            return
        for cell in dragged:
            self.motion.states[cell] = self.motion.states[cell] or u8(LANDED)
        if phases.progress.claims.need_a_step():
            self._step(table, phases, list(phases.progress.claims.supplied))
        self.turn = table.leave(phases)

    # Steps.

    def _look_for_a_step(self, table: Table) -> None:
        self._sit(table)
        board, book, states = table.state.board, table.state.book, self.motion.states
        matches: list[Match] = []
        is_detecting = self.turn is None or self.turn.detecting
        if is_detecting and not book.groups_wait and table.state.unfinished is None:
            hidden = self._hide(board, FALLING)
            matches = table.state.detect()
            _show(board, hidden)
        if book.scan_touched:
            matches = [m for m in matches if any(states[cell] == LANDED for cell in m.ids)]
        for cell in range(board.size):
            if states[cell] == LANDED:
                states[cell] = RESTING
        if matches:
            phases = self._open(table)
            self._step(table, phases, matches)
            self.turn = table.leave(phases)

    def _step(self, table: Table, phases: Phases, matches: list[Match], lit: bool = False) -> None:
        """It is counted and scored at once, but its tiles stay until they have cleared."""
        progress, board, motion = phases.progress, table.state.board, self.motion
        is_a_link = any(motion.flags[cell] for match in matches for cell in match.ids)
        if lit:
            self.link, is_a_link = progress.chain, progress.chain > 0
        if is_a_link:
            self.link = max(self.link, i64(1)) + 1
        progress.chain, progress.matches = self.link - 1 if is_a_link else i64(0), matches
        before = cells_of(board)[:]
        self._hide(board, CLEARING)
        phases.stop_at(Phase.MATCH)
        advance_one(phases)
        advance_one(phases)
        table.report_step(progress)
        frames = table.frames("clear", phases.turn)
        if "stop" in table.timings.formulas:
            self.stop = max(self.stop, table.frames("stop", phases.turn))
        events = phases.take_events()
        table.report([event for event in events if event.type == "layer"])
        causes = {board.grid.cell(*e.cell): CAUSES.index(e.cause) for e in events if e.cause}
        for cell in range(board.size):
            if motion.states[cell] != CLEARING and cells_of(board)[cell] != before[cell]:
                motion.set(cell, CLEARING, frames)
                motion.left[cell], motion.causes[cell] = (
                    cells_of(board)[cell],
                    u8(causes.get(cell, 0)),
                )
                motion.flags[cell] = u8(is_a_link)
            cells_of(board)[cell] = before[cell]
        set_known(board, 0)

    def _update(self, table: Table) -> None:
        moment, motion = self._sit(table), self.motion
        state, hover = table.state, table.frames("hover")
        motion.drop_flags(state.board.width)
        phases = before_a_move(state)
        phases.attend(state, True)
        motion.update(phases, hover, state.book.falls_down)
        table.report(phases.take_events())
        if state.book.falls_down:
            moment.in_motion = True
            phases.refill()
            for event in self._follow(table, phases, FALLING):
                motion.flags[state.board.grid.cell(*event.cell)] = 1
        phases.stop_at(Phase.DONE)
        phases.release()
        self.link *= i64(1 in motion.flags)

    # The end of a turn.

    def _rest(self, table: Table) -> None:
        """Nothing moves, so the turn goes on, from whatever gravity falling has left undone."""
        moment, phases = self._sit(table), self._open(table)
        board, fuses = table.state.board, table.state.book.tiles.fuses
        phases.stop_at(Phase.SETTLE)
        advance_one(phases)
        if not self._follow(table, phases, LANDED):
            if board.find(fuses) < board.size:
                self._step(table, phases, [], lit=True)
            else:
                self._apply_after(table, phases)
        if phases.progress.phase == Phase.SCORE:
            self._end(table, phases, moment)
        else:
            self.turn = table.leave(phases)

    def _cut_short(self, table: Table) -> None:
        if self.turn is not None:
            moment, phases = self._sit(table), self._open(table)
            while phases.progress.phase != Phase.SCORE:
                self._apply_after(table, phases)
            self._end(table, phases, moment)

    def _apply_after(self, table: Table, phases: Phases) -> list[Event]:
        """The next of `[[after]]` that does something. If none does, `SCORE` is due."""
        phases.stop_at(Phase.AFTER)
        advance_one(phases)
        events = self._follow(table, phases, LANDED)
        if phases.progress.claims.need_a_step():
            self._step(table, phases, [])
        return events

    def _end(self, table: Table, phases: Phases, moment: Moment) -> None:
        moment.in_motion = self.motion.any(LANDED)
        advance(phases)
        phases.release()
        if self.is_beat:
            self.is_beat = False
            self.time_the_beat(table)

    def _hide(self, board: Board, least: i64) -> vec[u8]:
        """Take off the board the tiles whose state is this or a later one, until `_show`."""
        cells, hidden = cells_of(board), vec[u8]([0] * board.size)
        for cell in range(board.size):
            if i64(self.motion.states[cell]) >= least:
                hidden[cell], cells[cell] = cells[cell], 0
        set_known(board, 0)
        return hidden


def _show(board: Board, hidden: vec[u8]) -> None:
    cells = cells_of(board)
    for cell in range(board.size):
        cells[cell] = cells[cell] or hidden[cell]
    set_known(board, 0)
