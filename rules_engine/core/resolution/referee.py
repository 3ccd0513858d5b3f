"""Taking a position through one turn: a player's move, or the host's changes."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, u64

from rules_engine.core.grid.board import Board, differences
from rules_engine.core.grid.match import Match
from rules_engine.core.resolution.host_change import HostChange
from rules_engine.core.resolution.loop import resolve
from rules_engine.core.resolution.outcome import OUT_OF_PIECES, STUCK, Outcome
from rules_engine.core.resolution.parts import Move
from rules_engine.core.resolution.pause import Pause, Unfinished
from rules_engine.core.resolution.phases import Phases
from rules_engine.core.resolution.result import Result, with_pause
from rules_engine.core.resolution.state import State
from rules_engine.core.resolution.turn import Turn, fix_origin, see_as
from rules_engine.support.chance import Random, draws_of, entropy, seek


@final
class Referee:
    """It changes one state in place. `Referees` lends it out."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._book: Final = state.book
        self._phases: Final = Phases(state)
        self._chance: u64 = 0  # where the state's stream of chance starts

    def attend(self, state: State, events: bool) -> None:
        self._state = state
        self._phases.turn.position = state
        self._phases.turn.board = state.board
        self._phases.changes.attach(state.board, events)
        self._chance = state.future.refill_start

    def forget_seed(self) -> None:
        self._chance = entropy()

    def play(self, move: tuple[int, ...]) -> i64:
        """A player's legal move, and all that follows from it. Returns its steps."""
        state, phases = self._state, self._phases
        self._begin(True, True)
        try:
            self._pick_up_held()
            phases.move(self._book.required_moves().part, move)
            if phases.claims.holds:
                touched = phases.changes.touched
                state.held = list(touched.cells[: touched.count])
            else:
                if len(state.path):  # before `[[after]]`, which may ask whether there is a move
                    state.path = ()
                resolve(phases)
                self._hand_over()
            self._judge()
        except Exception as error:
            raise self._book.blame(error, phases.running)  # noqa: B904 - blame() sets the cause
        self._keep()
        return phases.turn.chain

    def host(self, change: HostChange | None, in_game: bool) -> None:
        """The host's changes, if any, and all that follows from them."""
        self._begin(False, change is not None)
        try:
            if change is not None:
                change.apply(self._phases.turn)
                fix_origin(self._phases.turn)
            if change is None or change.resolves:
                resolve(self._phases)
            if change is not None:
                self._state.skip_pieces(change.advance)
            if in_game:
                self._state.known = self._phases.known()
                self._state.skip_stuck()
                self._judge()
        except Exception as error:
            raise self._book.blame(error, self._phases.running)  # noqa: B904
        self._keep()

    def step(
        self, change: HostChange | None, steps: i64, since: Pause | None, rules: str
    ) -> Result:
        """Like `host`, for so many steps of a turn that may have begun in an earlier call."""
        phases, state = self._phases, self._state
        begun = None if since is None else since.turn
        if since is not None:
            self._chance, state.draws = since.chance, since.draws
        self._begin(False, change is not None or begun is not None)
        edited = begun is None or begun.restore(phases) or change is not None
        chain, points = phases.turn.chain, phases.tally.points()
        phases.last_step = chain + steps
        try:
            if change is not None:
                change.apply(phases.turn)
            if begun is not None:
                resolve(phases, begun.stage, begun.detecting or edited)
            else:
                fix_origin(phases.turn)
                resolve(phases)
        except Exception as error:
            raise self._book.blame(error, phases.running)  # noqa: B904
        self._keep()
        paused, phases.paused, phases.last_step = phases.paused, None, -1
        left = None if paused is None else Unfinished.of(phases, paused[0], paused[1])
        pause = Pause(rules, list(state.memory), int(self._chance), int(state.draws), left)
        return with_pause(self.result(chain, points), pause)

    def set_up(self, random: Random) -> None:
        """Run the effects that finish a deal. Only their tiles last, as in a save."""
        phases = self._phases
        self._begin(False, False)
        seek(phases.turn.random, u64(random.seed()), 0)
        try:
            for timed in self._book.on_start:
                phases.sweep([timed])
                phases.fall()
        except Exception as error:
            raise self._book.blame(error, phases.running)  # noqa: B904

    def start_counters(self) -> None:
        self._begin(False, False)
        self._phases.update(self._book.start_updates)

    def before_a_move(self, which: i64 = 0) -> Turn:
        """A turn in which nothing has happened yet, for formulas to ask about."""
        self._begin(True, True)
        self._phases.tally.move = which
        self._phases.tally.numbers = ()
        return self._phases.turn

    def try_out(
        self, part: Move, which: i64, move: tuple[int, ...], before: Board, scans: bool
    ) -> Turn | None:
        """Go as far as the first step's matches, with no refill. None if the turn is held."""
        phases = self._phases
        self._begin(True, True)
        self._pick_up_held()
        phases.tally.move = which
        phases.move(part, move)
        if phases.claims.holds:
            return None
        phases.tally.changed = differences(before, self._state.board) + phases.claims.hits.count
        phases.fall()
        if scans and phases.detect(True):
            phases.begin_step()
            phases.claims.end_step()
        return phases.turn

    def judge_start(self) -> None:
        self._begin(False, False)
        try:
            self._judge()
        except Exception as error:
            raise self._book.blame(error, self._phases.running)  # noqa: B904

    def verdict(self, mover: i64, matches: list[Match]) -> Outcome | None:
        """What the endings would say if `mover` had just made this position, with these matches."""
        phases = self._phases
        self._begin(False, False)
        see_as(phases.turn, mover)
        try:
            if matches:
                phases.turn.matches = matches
                phases.begin_step()
                phases.claims.end_step()
            phases.judge()
        except Exception as error:
            raise self._book.blame(error, phases.running)  # noqa: B904
        return phases.claims.outcome

    def result(self, steps_before: i64 = 0, points_before: i64 = 0) -> Result:
        phases, state = self._phases, self._state
        journal = phases.changes.detach()
        opening = None if journal is None else journal.opening
        steps = None if journal is None else journal.steps
        chains, score = phases.turn.chain - steps_before, phases.tally.points() - points_before
        slots = self._book.memory.named
        return Result(chains, score, phases.turn.board, slots, state.memory, opening, steps)

    def _begin(self, played: bool, tracking: bool) -> None:
        seek(self._phases.turn.random, self._chance, self._state.draws)
        self._phases.begin_turn(self._state, played, tracking)

    def _pick_up_held(self) -> None:
        held = self._state.held
        if held is not None:
            self._state.held = None
            for cell in held:
                self._phases.changes.touched.add(cell, 1)

    def _hand_over(self) -> None:
        state = self._state
        if self._book.dealer is not None and self._book.dealer.move == self._phases.tally.move:
            state.take_piece()
        state.known = self._phases.known()
        if self._book.turns is None:
            state.pass_turn()
            return
        if not self._book.turns.grants_another(self._phases.turn):
            state.pass_turn()
        state.skip_stuck()

    def _judge(self) -> None:
        state, phases = self._state, self._phases
        if state.held is None:
            phases.judge()
        if phases.claims.outcome is None:
            if self._book.dealer is not None and not state.piece:
                phases.turn.end(None, OUT_OF_PIECES)
            elif state.can_move():
                return
            else:
                phases.turn.end(None, STUCK, not self._book.stuck_loses)
        state.outcome = phases.claims.outcome

    def _keep(self) -> None:
        self._state.draws = draws_of(self._phases.turn.random)
        if not len(self._state.sides) or self._phases.turn.board is self._state.board:
            self._state.known = self._phases.known()


@final
class Referees:
    """A ruleset's idle referees. A thread takes one, and gives it back if the turn ended well."""

    def __init__(self) -> None:
        self._idle: Final[set[Referee]] = set()  # a list would be reallocated at each move

    def take(self, state: State, events: bool) -> Referee:
        try:
            referee = self._idle.pop()
        except KeyError:
            referee = Referee(state)
        referee.attend(state, events)
        return referee

    def give_back(self, referee: Referee) -> None:
        self._idle.add(referee)

    def finish(self, referee: Referee) -> Result:
        result = referee.result()
        self.give_back(referee)
        return result
