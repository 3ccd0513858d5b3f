"""One board of a live game, and whoever plays on it."""

from __future__ import annotations

from typing import Any, Final

from mypy_extensions import i64

from rules_engine.core.play.clock.keys import RAISE, Keys
from rules_engine.core.play.clock.table import Table
from rules_engine.core.resolution.loop import advance
from rules_engine.core.resolution.phases import Phases, begin
from rules_engine.core.resolution.progress import Phase, Progress
from rules_engine.core.resolution.state import State
from rules_engine.support.errors import IllegalMoveError


class Seat:
    """A subclass is a way for time to pass. Each tick is made on a copy."""

    def __init__(self, board: i64, keys: Keys) -> None:
        self.board: Final = board
        self.keys = keys
        self.turn: Progress | None = None  # that is under way
        self.wanted: tuple[int, ...] | None = None  # from `LiveGame.play`
        self.period: i64 = 0  # of the beat; 0 if there is none
        self.elapsed: i64 = 0  # of that

    def copy(self) -> Seat:
        raise NotImplementedError

    def start(self, table: Table) -> None:
        self.time_the_beat(table)

    def retime(self, table: Table) -> None:
        """The clock's formulas have changed."""
        self.period = 0
        self.time_the_beat(table)

    def tick(self, table: Table, held: i64) -> None:
        raise NotImplementedError

    def want(self, move: tuple[int, ...]) -> None:
        self.wanted = move

    def check(self, table: Table, move: tuple[int, ...]) -> None:
        """Raise `IllegalMoveError` if it is already clear that a move cannot be made."""
        raise NotImplementedError

    def is_ready(self) -> bool:
        """Whether a move of `LiveGame.play` would begin at once."""
        raise NotImplementedError

    def is_at_rest(self) -> bool:
        return self.turn is None

    def come_to_rest(self, table: Table) -> None:
        """Finish whatever is under way, with no time passing."""
        raise NotImplementedError

    def piece(self, state: State) -> list[tuple[int, int, str]]:
        return []

    def shown(self, state: State) -> dict[str, Any]:
        """For a view."""
        beat = int(min(self.elapsed, self.period)) / int(self.period) if self.period else 0.0
        piece = [list(tile) for tile in self.piece(state)]
        idle: dict[str, Any] = {"sunk": 0.0, "ghost": [], "clearing": [], "cursor": []}
        return idle | {"piece": piece, "beat": beat}

    def saved(self) -> list[Any]:
        """All but `turn`, as plain data."""
        keys = self.keys
        return [[keys.held, keys.way, keys.frames, self.period, self.elapsed], self.wanted]

    def restore(self, table: Table, saved: list[Any]) -> None:
        (held, way, frames, self.period, self.elapsed), wanted = saved[:2]
        self.keys, self.wanted = Keys(held, way, frames), None if wanted is None else tuple(wanted)

    def copy_into(self, other: Seat) -> None:
        other.turn, other.wanted = self.turn, self.wanted
        other.period, other.elapsed = self.period, self.elapsed

    def time_the_beat(self, table: Table) -> None:
        if "beat" in table.timings.formulas:
            self.period = max(table.frames("beat"), i64(1))

    def count_towards_the_beat(self, table: Table) -> None:
        hurry = table.timings.hurry if self.keys.held & RAISE else i64(0)
        self.elapsed += (self.period + hurry - 1) // hurry if hurry else i64(1)

    def begin_beat(self, table: Table, recording: bool) -> Phases:
        self.elapsed = min(self.elapsed - self.period, self.period - 1)
        phases = begin(table.state, events=recording)
        phases.progress.tracking = True  # as after a move, groups that wait go on waiting
        return phases

    def judge(self, table: Table) -> None:
        table.sit(self.board)
        phases = begin(table.state, phase=Phase.JUDGE)
        advance(phases)
        phases.release()

    def refuse(self, table: Table, error: IllegalMoveError) -> None:
        table.happened.refused.append((int(table.state.player), str(error)))
