"""A live game in one frame. Nothing changes it: a tick makes the next."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rules_engine.core.play.clock.cursor import Cursor
from rules_engine.core.play.clock.frame import Frame
from rules_engine.core.play.clock.in_flow import InFlow
from rules_engine.core.play.clock.in_phases import InPhases
from rules_engine.core.play.clock.keys import Keys
from rules_engine.core.play.clock.motion import Motion
from rules_engine.core.play.clock.seat import Seat
from rules_engine.core.play.clock.table import Made, Table, seated
from rules_engine.core.resolution.outcome import Outcome
from rules_engine.core.resolution.state import State
from rules_engine.core.resolution.timings import FRAMES_A_SECOND, Timings
from rules_engine.support.errors import IllegalMoveError, RulesetError


@final
class World:
    """There is a seat for each board. `held` has the buttons of the latest tick."""

    def __init__(
        self, state: State, seats: list[Seat], frame: i64, held: tuple[int, ...], made: Made | None
    ) -> None:
        self.state: Final = state
        self.seats: Final = seats
        self.frame: Final = frame
        self.held: Final = held
        self.made: Final = made

    def tick(self, held: tuple[int, ...], recording: bool) -> tuple[World, Frame]:
        table = self._table(self.frame + 1)
        table.recording = recording
        seats = [seat.copy() for seat in self.seats]
        if table.timings.seconds >= 0:
            _count_down(table, seats[0])
        has_time = self._has_time(table)
        outcome: Outcome | None = None
        for seat in seats:
            player = seat.board if len(seats) > 1 else table.state.player
            if table.state.outcome is None:
                seat.tick(table, held[player] if player < len(held) and has_time else 0)
            if table.state.outcome is not None:  # the other boards have this frame too
                outcome, table.state.outcome = _together(outcome, table.state.outcome), None
        if outcome is not None:
            table.state.outcome = outcome
        return World(table.state, seats, table.frame, held, table.made), table.happened

    def wanting(self, player: i64, move: tuple[int, ...]) -> World:
        """With a move that is to begin in the next tick."""
        seat, table = self.seat_of(player), self._table(self.frame + 1)
        if not self.is_to_move(player) or not self._has_time(table):
            why = "time is up" if self.is_to_move(player) else "it is another player's turn"
            raise IllegalMoveError(f"cannot play {move}: {why}")
        seat.copy().check(table, move)
        seats = [each.copy() if each is seat else each for each in self.seats]
        seats[seat.board].want(move)
        return World(self.state, seats, self.frame, self.held, self.made)

    def seat_of(self, player: i64) -> Seat:
        return self.seats[player if len(self.seats) > 1 else 0]

    def is_to_move(self, player: i64) -> bool:
        return self.state.outcome is None and (len(self.seats) > 1 or self.state.player == player)

    def is_ready(self, player: i64) -> bool:
        is_open = self.is_to_move(player) and self._has_time(self._table(self.frame))
        return is_open and self.seat_of(player).is_ready()

    def at_rest(self, player: i64) -> State:
        table = self._table(self.frame)
        if self.state.outcome is None:
            self.seat_of(player).copy().come_to_rest(table)
        return seated(table.state, player)

    def _table(self, frame: i64) -> Table:
        return Table(self.state, frame, self.made, timings_of(self.state))

    def _has_time(self, table: Table) -> bool:
        return table.timings.seconds < 0 or table.state.memory[table.timings.seconds] > 0


def timings_of(state: State) -> Timings:
    timings = state.book.timings
    if timings is None:
        raise RulesetError(
            "this ruleset has no [clock], so it is played by turns; add an empty one"
        )
    return timings


def new_seats(state: State) -> list[Seat]:
    grid, boards = state.book.grid, range(max(len(state.sides), 1))
    if timings_of(state).steered >= 0:
        return [InPhases(board, Keys(0, 0, 0)) for board in boards]
    cursor = Cursor(int(grid.width - 1) // 2, int(grid.height) * 2 // 3, False)
    return [InFlow(board, Keys(0, 0, 0), Motion(grid.size), cursor) for board in boards]


def first_world(state: State) -> World:
    table, seats = Table(state, 0, None, timings_of(state)), new_seats(state)
    for seat in seats:
        table.sit(seat.board)
        seat.start(table)
    return World(table.state, seats, 0, (), None)


def _together(first: Outcome | None, second: Outcome) -> Outcome:
    """Of two boards' endings in one frame, neither comes first."""
    if first is None or first.winner == second.winner:
        return first or second
    return Outcome("draw", None, first.reason, ())


def _count_down(table: Table, seat: Seat) -> None:
    """When a level's time is up, whatever is under way still runs its course."""
    slot = table.timings.seconds
    if table.frame % FRAMES_A_SECOND == 0 and table.state.memory[slot] > 0:
        table.sit(seat.board)
        table.state.memory[slot] -= 1
    if table.state.memory[slot] <= 0 and seat.is_at_rest():
        seat.judge(table)
