"""Time in phases: a piece is steered until it locks, and each phase of its turn takes frames."""

from __future__ import annotations

from typing import Any, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from rules_engine.core.grid.board import Board, cells_of
from rules_engine.core.grid.steering import Steering
from rules_engine.core.play.clock.flight import Flight, Speeds, restored_flight
from rules_engine.core.play.clock.keys import HOLD, SIDEWAYS, Keys
from rules_engine.core.play.clock.places import in_hand, move_at, nearest_move, route_to
from rules_engine.core.play.clock.seat import Seat
from rules_engine.core.play.clock.table import Made, Table
from rules_engine.core.resolution.loop import advance_one
from rules_engine.core.resolution.phases import Phases, begin
from rules_engine.core.resolution.progress import Phase
from rules_engine.core.resolution.state import State
from rules_engine.core.resolution.timings import Moment
from rules_engine.support.errors import IllegalMoveError


@final
class InPhases(Seat):
    def __init__(self, board: i64, keys: Keys) -> None:
        super().__init__(board, keys)
        self.flight: Flight | None = None
        self.wait: i64 = 0  # until the turn goes on
        self.entry: i64 = 0  # until the next piece, once the turn has ended
        self.spin: i64 = 0  # of the turn's move

    def copy(self) -> Seat:
        copy = InPhases(self.board, self.keys)
        self.copy_into(copy)
        copy.flight = None if self.flight is None else self.flight.copy()
        copy.wait, copy.entry, copy.spin = self.wait, self.entry, self.spin
        return copy

    def start(self, table: Table) -> None:
        super().start(table)
        self._enter(table)

    def retime(self, table: Table) -> None:
        super().retime(table)
        if self.flight is not None:
            self.flight.speeds = _speeds(table)

    def tick(self, table: Table, held: i64) -> None:
        self.keys = self.keys.after(held, SIDEWAYS, table.timings)
        if self.turn is not None:
            self.wait -= 1
            if self.wait <= 0:
                self._go_on(table, at_once=False)
        else:
            self.entry -= i64(self.entry > 0)
        if self.flight is not None and table.state.outcome is None:
            self._steer(table, self.flight)
        if self.period:
            self.count_towards_the_beat(table)
            if self.elapsed >= self.period and self.turn is None and table.state.outcome is None:
                moment = table.sit(self.board)
                moment.beat = True
                self._resolve(table, self.begin_beat(table, table.recording), moment, at_once=False)
        if self.flight is None and self.turn is None and not self.entry:
            self._enter(table)

    def want(self, move: tuple[int, ...]) -> None:
        self.wanted = move
        if self.flight is not None:
            self.flight.route = None

    def check(self, table: Table, move: tuple[int, ...]) -> None:
        table.sit(self.board)
        if self.turn is None:
            self._plan(table, move)
        else:
            table.state.book.required_moves().check_form(table.state, move)

    def is_ready(self) -> bool:
        return self.flight is not None and self.flight.route is None and self.wanted is None

    def come_to_rest(self, table: Table) -> None:
        if self.turn is not None:
            self._go_on(table, at_once=True)

    def piece(self, state: State) -> list[tuple[int, int, str]]:
        flight = self.flight
        if flight is None:
            return []
        codes, symbols = in_hand(state)[1], state.book.tiles.symbols
        cells = flight.steering.shape.cells(flight.x, flight.y, flight.turn)
        return [(x, y, symbols[codes[i % len(codes)]]) for i, (x, y) in enumerate(cells)]

    def shown(self, state: State) -> dict[str, Any]:
        shown, flight, turn = super().shown(state), self.flight, self.turn
        if flight is not None:
            fall = int(flight.landing() - flight.y)
            shown["ghost"] = [[x, y + fall, symbol] for x, y, symbol in self.piece(state)]
            shown["sunk"] = flight.share_of_a_row(self.keys) if fall else 0.0
        if turn is not None and turn.phase == Phase.SETTLE:
            shown["clearing"] = [
                [x, y, match.tile] for match in turn.matches for x, y in match.cells
            ]
        return shown

    def saved(self) -> list[Any]:
        flight = None if self.flight is None else self.flight.saved()
        return [*super().saved(), self.wait, self.entry, self.spin, flight]

    def restore(self, table: Table, saved: list[Any]) -> None:
        super().restore(table, saved)
        self.wait, self.entry, self.spin, flight = saved[2:]
        self.flight = None if flight is None else restored_flight(_steering(table), flight)

    def _enter(self, table: Table) -> None:
        if table.state.outcome is not None:
            return
        table.sit(self.board)
        steering = _steering(table)
        x, y, turn = steering.shape.entry
        if steering.fits(x, y, turn):
            self.flight = Flight(steering, _speeds(table), x, y, turn)
        else:
            table.top_out()

    def _steer(self, table: Table, flight: Flight) -> None:
        if self.wanted is not None and flight.route is None:
            self._take_up(table, flight, self.wanted)
        elif self.keys.pressed & HOLD and table.timings.hold is not None:
            table.sit(self.board)
            if table.state.book.required_moves().part.is_legal(table.state, table.timings.hold):
                self._play(table, table.timings.hold, 0)
        if self.flight is flight and flight.tick(self.keys, table.timings):
            self._lock(table, flight)

    def _take_up(self, table: Table, flight: Flight, wanted: tuple[int, ...]) -> None:
        self.come_to_rest(table)
        table.sit(self.board)
        try:
            move, flight.route = self._plan(table, wanted)
        except IllegalMoveError as error:
            self.wanted = None
            self.refuse(table, error)
        else:
            if flight.route is None:
                self._play(table, move, 0)

    def _plan(
        self, table: Table, wanted: tuple[int, ...]
    ) -> tuple[tuple[int, ...], list[tuple[int, int, int]] | None]:
        """The move as it is listed, and the way there; none for a move that steers no piece."""
        state, timings, flight = table.state, table.timings, self.flight
        move = state.book.required_moves().check(state, wanted)
        if move == timings.hold or not state.book.move_kinds[timings.steered].has(move):
            return move, None
        steering = _steering(table)
        start = steering.shape.entry if flight is None else flight.place()
        route = route_to(state, timings.steered, steering, start, move)
        if route is None:
            raise IllegalMoveError(
                f"cannot play {move}: the piece cannot get there from where it is"
            )
        return move, route

    def _lock(self, table: Table, flight: Flight) -> None:
        self.come_to_rest(table)  # from a beat
        if table.state.outcome is not None:
            return
        table.sit(self.board)
        state, kind, shape = table.state, table.timings.steered, flight.steering.shape
        place = (int(flight.x), int(flight.landing()), int(flight.turn))
        move = move_at(state, kind, shape, place)
        sticks_out = (
            shape.tucks and min([y for _, y in shape.cells(place[0], place[1], place[2])]) < 0
        )
        if move is None and not sticks_out:
            move = nearest_move(state, kind, shape, place)
        if move is None:
            self.flight = None
            table.top_out()
        else:
            self._play(table, move, flight.spin)

    def _play(self, table: Table, move: tuple[int, ...], spin: i64) -> None:
        self.come_to_rest(table)
        self.flight, self.wanted, self.spin = None, None, spin
        table.made = Made(table.made, move)
        moment = table.sit(self.board)
        moment.spin = spin
        self._resolve(
            table, begin(table.state, move, events=table.recording), moment, at_once=False
        )

    def _go_on(self, table: Table, at_once: bool) -> None:
        moment, turn = table.sit(self.board), self.turn
        if turn is not None:
            moment.beat, moment.spin = not turn.played, self.spin * i64(turn.played)
            self._resolve(table, table.resume(turn, table.recording), moment, at_once)

    def _resolve(self, table: Table, phases: Phases, moment: Moment, at_once: bool) -> None:
        """Take a turn on, up to a phase that takes time."""
        progress, state = phases.progress, table.state
        self.wait = 0
        while progress.phase < Phase.DONE and (at_once or not self.wait):
            self.wait = self._take_a_phase(table, phases, moment)
        table.report(phases.take_events())
        if progress.phase < Phase.DONE:
            self.turn = table.leave(phases)
        else:
            self.turn, self.wait = None, 0
            if progress.played and state.unfinished is None:
                self.entry = table.frames("entry", phases.turn)
            phases.release()
            if moment.beat:
                self.time_the_beat(table)
        if self.flight is not None:
            self._make_room(table, self.flight)

    def _take_a_phase(self, table: Table, phases: Phases, moment: Moment) -> i64:
        """Returns its frames."""
        phase, board = phases.progress.phase, phases.turn.board
        before = cells_of(board)[:] if phase == Phase.SETTLE else vec[u8]()
        advance_one(phases)
        if phase == Phase.CLEAR:
            table.report_step(phases.progress)
            return table.frames("clear", phases.turn)
        moment.fell = _longest_fall(before, board) if phase == Phase.SETTLE else i64(0)
        return table.frames("settle", phases.turn) if moment.fell else i64(0)

    def _make_room(self, table: Table, flight: Flight) -> None:
        """A beat may have changed the board under the piece, or pushed it up."""
        steering = _steering(table)
        if steering.shape is flight.steering.shape and flight.steering.is_on(table.state.board):
            return
        flight.steering, flight.route = steering, None
        while flight.y >= steering.shape.ceiling and not steering.fits(
            flight.x, flight.y, flight.turn
        ):
            flight.y -= 1
        if flight.y < steering.shape.ceiling:
            self.flight = None
            if table.state.outcome is None:
                table.top_out()


def _speeds(table: Table) -> Speeds:
    return Speeds(table.frames("fall"), table.frames("soft"), table.frames("lock"))


def _steering(table: Table) -> Steering:
    shape_of = table.timings.shape_of
    if shape_of is None:
        raise ValueError("these rules have no piece to steer")
    return Steering(shape_of(in_hand(table.state)[1]), table.state.board)


def _longest_fall(before: vec[u8], board: Board) -> i64:
    """Tiles keep their order in a column, so the nth from the floor is the same tile."""
    cells, width, longest = cells_of(board), i64(board.width), i64(0)
    for x in range(width):
        old = new = len(cells) - width + x
        while old >= 0 and new >= 0:
            if not before[old]:
                old -= width
            elif not cells[new]:
                new -= width
            else:
                longest = max(longest, (new - old) // width)
                old, new = old - width, new - width
    return longest
