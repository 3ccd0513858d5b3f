"""How far a turn has come."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

from rules_engine.core.grid.geometry import NOWHERE
from rules_engine.core.grid.marked import MarkedCells
from rules_engine.core.grid.match import Match, set_unique
from rules_engine.core.resolution.claims import Claims
from rules_engine.core.resolution.host_change import HostChange
from rules_engine.core.resolution.tally import Tally
from rules_engine.support.chance import Random


@final
class Phase:
    START: Final = 0  # a deal's effects, which are all of their turn
    MOVE: Final = 1
    SETTLE: Final = 2
    DETECT: Final = 3
    MATCH: Final = 4
    CLEAR: Final = 5
    AFTER: Final = 6
    SCORE: Final = 7
    PASS: Final = 8
    JUDGE: Final = 9
    END: Final = 10
    DONE: Final = 11


@final
class Progress:
    """All that a turn needs to go on from any phase. It knows no rules, so it pickles."""

    def __init__(self, size: i64, tiles: i64) -> None:
        self.phase: i64 = Phase.DONE  # the one that is due
        self.mover: i64 = 0
        self.played = False  # else the host began it
        self.move: tuple[int, ...] = ()
        self.path: tuple[int, ...] = ()  # of the latest move
        self.change: HostChange | None = None
        self.which: i64 = 0  # of the ruleset's moves; -1 for the host
        self.origin: i64 = NOWHERE
        self.placed: i64 = 0  # tiles that the move added
        self.spin: i64 = 0
        self.changed: i64 = 0  # cells that a move on trial changed
        self.chain: i64 = 0
        self.afters: i64 = 0  # how many of `[[after]]` have had their turn
        self.detecting = True
        self.idle = False  # the step has changed nothing, so another would be the same
        self.matches: list[Match] = []
        self.supplied = False  # whether the move gave those
        self.first_match: Match | None = None
        self.tracking = False  # whether `touched` is kept up
        self.touched = MarkedCells(size)  # the cells filled since the last scan
        self.scanned = MarkedCells(size)  # and those filled before it
        self.claims: Final = Claims(size)
        self.tally: Final = Tally(tiles)
        self.random: Final = Random(0)  # the state has its place whenever the turn stops
        self._shape: Final = (size, tiles)

    def begin(
        self, phase: i64, mover: i64, move: tuple[int, ...] | None, change: HostChange | None
    ) -> None:
        """A player's turn if there is a `move`, else the host's."""
        if self.matches:
            self.matches = []
        if self.first_match is not None:
            self.first_match = None
        self.phase, self.mover = phase, mover
        if change is not self.change:
            self.change = change
        self.played = move is not None
        if move is not None:
            self.move = move
        self.which = i64(self.played) - 1
        self.origin, self.placed, self.spin, self.chain, self.afters = NOWHERE, 0, 0, 0, 0
        self.detecting, self.idle = True, False
        self.tracking = self.played or change is not None
        if self.touched.count:
            self.touched.clear()
        self.claims.forget()
        self.tally.reset()

    def reopen(self, edited: list[int], change: HostChange | None) -> None:
        """The host has stepped in between two steps, so the board must settle and be scanned."""
        self.phase, self.change, self.detecting = Phase.MOVE, change, True
        self.touch(edited)

    def touch(self, cells: list[int]) -> None:
        for cell in cells:
            self.touched.add(cell, 1)

    def end_scan(self, tracking: bool) -> None:
        if self.phase == Phase.MATCH:  # only a step asks what was scanned
            self.touched, self.scanned = self.scanned, self.touched
        self.touched.clear()
        self.tracking = tracking
        self.supplied = self.claims.is_supplied
        self.claims.forget_supplied()

    def begin_step(self, cascades: bool, keeps_matches: bool) -> None:
        self.chain += 1
        self.detecting, self.idle = cascades, True
        if self.first_match is None and self.matches:
            self.first_match = self.matches[0]
        for match in self.matches:
            set_unique(match, self.claims.matched.add_all(match.ids, 1))
        self.tally.begin_step(self.matches, self.claims.matched.count, keeps_matches)

    def summary(self) -> list[int]:
        """Enough to tell two turns apart, without what an earlier one has left behind."""
        counts = [count for count, _ in self.tally.saved()[1]]
        return [self.phase, self.chain, self.afters, self.which, self.origin, *counts]

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._shape, saved_progress(self))


_VALUES: Final = (
    "phase mover played move path change which origin placed spin changed chain afters "
    "detecting idle matches supplied first_match tracking"
).split()


def saved_progress(progress: Progress) -> list[Any]:
    """Without what an earlier turn, perhaps of another game, has left in the working space."""
    values = {name: getattr(progress, name) for name in _VALUES}
    touched, scanned, claims, (matches, counts) = [part.saved() for part in _parts(progress)]
    values["changed"] = 0  # only a trial has any
    if not progress.played:
        values["move"] = values["path"] = ()
    if not progress.chain:
        values["supplied"], scanned, counts = False, [], [(count, 0) for count, _ in counts]
    return [list(values.values()), [touched, scanned, claims, (matches, counts)]]


def restored_progress(blank: Progress, saved: list[Any]) -> Progress:
    for name, value in zip(_VALUES, saved[0], strict=True):
        setattr(blank, name, tuple(value) if name in ("move", "path") else value)
    for part, each in zip(_parts(blank), saved[1], strict=True):
        part.restore(each)
    return blank


def _parts(progress: Progress) -> list[Any]:
    return [progress.touched, progress.scanned, progress.claims, progress.tally]


def _restore(shape: tuple[int, int], saved: list[Any]) -> Progress:
    return restored_progress(Progress(shape[0], shape[1]), saved)
