"""What the seats of a live game share in one frame: the position, and a way to take turns on it."""

from __future__ import annotations

from copy import deepcopy
from typing import Final, final

from mypy_extensions import i64

from rules_engine.core.grid.events import Event
from rules_engine.core.play.clock.frame import Frame, LiveStep
from rules_engine.core.resolution.outcome import STUCK, outcome_for
from rules_engine.core.resolution.phases import Phases, before_a_move
from rules_engine.core.resolution.progress import Progress
from rules_engine.core.resolution.state import State
from rules_engine.core.resolution.tally import POINTS
from rules_engine.core.resolution.timings import Moment, Timings
from rules_engine.core.resolution.turn import Turn

_LONGEST: Final = 1_000_000_000  # frames


@final
class Made:
    """A move that was made, after all the `earlier` ones."""

    def __init__(self, earlier: Made | None, move: tuple[int, ...]) -> None:
        self.earlier: Final = earlier
        self.move: Final = move


@final
class Table:
    """`state` may be shared with other frames and games: `sit` before changing it."""

    def __init__(self, state: State, frame: i64, made: Made | None, timings: Timings) -> None:
        self.state = state
        self.frame: Final = frame
        self.made = made
        self.timings: Final = timings
        self.happened: Final = Frame()
        self.recording = False

    def sit(self, board: i64) -> Moment:
        """Take a new copy of the position, in which the owner of a board is the mover."""
        state = self.state = seated(self.state, board)
        moment = state.moment = Moment(self.frame)
        return moment

    def resume(self, progress: Progress, recording: bool) -> Phases:
        """A turn that an earlier frame left, which stays as it was for any copy of the game."""
        own = self.state.progress = deepcopy(progress)
        phases = Phases(self.state, own)
        phases.attend(self.state, recording)
        return phases

    def leave(self, phases: Phases) -> Progress:
        """Put a turn aside for a later frame."""
        self.state.progress = None
        return phases.progress

    def frames(self, key: str, turn: Turn | None = None) -> i64:
        """The value of one of the clock's formulas: in a turn, or else between turns."""
        formula = self.timings.formulas[key]
        if turn is not None:
            return min(max(formula.value(turn), i64(0)), i64(_LONGEST))
        phases = before_a_move(self.state)
        frames = self.frames(key, phases.turn)
        phases.release()
        return frames

    def report(self, events: list[Event]) -> None:
        if self.recording:
            self.happened.events.extend(events)

    def report_step(self, progress: Progress) -> None:
        points = progress.tally.of_step(POINTS)
        self.happened.steps.append(
            LiveStep(progress.mover, progress.chain, progress.matches, points)
        )

    def top_out(self) -> None:
        """The mover has lost, for want of room."""
        players, loser = int(self.state.book.players), int(self.state.player)
        winner = 1 - loser if players == 2 else None
        self.state.outcome = outcome_for(players, winner, STUCK, False, (loser,))


def seated(state: State, board: i64) -> State:
    copy = state.copy()
    while len(copy.sides) and copy.player != board:
        copy.pass_turn()
    return copy
