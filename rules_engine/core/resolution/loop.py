"""The resolution loop, which every game shares.

move → settle → [ detect → match → clear → settle ]* → after → score → pass → judge → end

Each effect of `after` that changes the board sends it round the brackets again.
"""

from __future__ import annotations

from mypy_extensions import i64

from rules_engine.core.resolution.phases import Phases
from rules_engine.core.resolution.progress import Phase


def advance(phases: Phases, until: i64 = Phase.DONE, last_step: i64 = -1) -> None:
    """Take a turn on until it reaches a phase, or a step after `last_step` is due.

    A move, a host's change, a trial and a chain that is run in steps differ only in how they
    begin and where they stop.
    """
    progress = phases.progress
    phase = progress.phase
    try:
        while phase < until and not (phase == Phase.MATCH and progress.chain == last_step):
            phase = progress.phase = _run(phases, phase)
    except Exception as error:
        raise phases.blame(error)  # noqa: B904 - blame() sets the cause
    phases.stop_at(phase)


def advance_one(phases: Phases) -> None:
    """One phase, for a clock that gives each its frames."""
    try:
        phases.stop_at(_run(phases, phases.progress.phase))
    except Exception as error:
        raise phases.blame(error)  # noqa: B904


def _run(phases: Phases, phase: i64) -> i64:
    """Do one phase, and say which comes next."""
    if phase == Phase.MOVE:
        if not phases.progress.played:
            return Phase.SETTLE if phases.change() else Phase.PASS
        return Phase.SETTLE if phases.move() else Phase.END  # a move may hold the turn
    if phase == Phase.SETTLE:
        phases.settle()
        return Phase.AFTER if phases.progress.idle else Phase.DETECT
    if phase == Phase.DETECT:
        return Phase.MATCH if phases.detect() else Phase.AFTER
    if phase == Phase.MATCH:
        phases.begin_step()
        return Phase.CLEAR
    if phase == Phase.CLEAR:
        phases.clear()
        return Phase.SETTLE
    if phase == Phase.AFTER:
        return Phase.SETTLE if phases.apply_after() else Phase.SCORE
    if phase == Phase.SCORE:
        phases.score_turn()
        return Phase.PASS
    if phase == Phase.PASS:
        phases.hand_over()
        return Phase.JUDGE
    if phase == Phase.JUDGE:
        phases.judge()
        return Phase.END
    if phase == Phase.END:
        phases.end()
    else:
        phases.set_up()
    return Phase.DONE
