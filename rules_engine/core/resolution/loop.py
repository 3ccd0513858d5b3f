"""The resolution loop, which every game shares.

move → settle → [ detect → effects → score → settle ]* → after → endings

Each effect of `after` that changes the board sends it round the brackets again.
"""

from __future__ import annotations

from mypy_extensions import i64

from rules_engine.core.resolution.phases import Phases
from rules_engine.support.errors import LimitError


def resolve(phases: Phases, stage: i64 = 0, detecting: bool = True) -> None:
    """Bring a board to rest, once a move or the host has changed it.

    A turn that was paused goes on from its `stage`: how many of `[[after]]` have run.
    """
    settle(phases)
    if not cascade(phases, stage, detecting):
        return
    if stage == 0:
        phases.update(phases.book.rest_updates)
    while stage < len(phases.book.after):
        after = phases.book.after[stage]
        stage += 1
        if phases.apply_after(after):
            settle(phases)
            if not cascade(phases, stage, after.detects):
                return
    phases.score_turn()


def cascade(phases: Phases, stage: i64, detecting: bool) -> bool:
    """Run steps while something matches or is hit, and the board keeps changing.

    False if the host's allowance of steps ran out first.
    """
    changes = phases.changes
    while not phases.pauses(stage, detecting):
        if not phases.detect(detecting):
            return True
        before = changes.count
        phases.begin_step()
        phases.apply_effects()
        phases.commit()
        phases.score_step()
        settle(phases)
        if changes.count == before:
            return True
        detecting = phases.book.cascade
    return False


def settle(phases: Phases) -> None:
    """Gravity, any effects that wait for it, and refill, until nothing moves."""
    rounds: i64 = 0
    while not phases.changes.at_rest():
        phases.fall()
        if not (phases.book.on_settle and phases.sweep(phases.book.on_settle)):
            phases.refill()
        rounds += 1
        if rounds > 2 * phases.book.grid.size + 2:
            raise LimitError("gravity, [[settle]] and refill never came to rest")
