"""The resolution loop, which every game shares.

move → settle → [ detect → effects → score → settle ]* → after → endings
"""

from __future__ import annotations

from mypy_extensions import i64

from rules_engine.core.resolution.phases import Phases
from rules_engine.support.errors import LimitError


def resolve(phases: Phases) -> None:
    """Bring a board to rest, once a move or the host has changed it."""
    settle(phases)
    cascade(phases, True)
    phases.update(phases.book.rest_updates)
    for after in phases.book.after:
        if phases.apply_after(after):
            settle(phases)
            cascade(phases, after.detects)
    phases.score_turn()


def cascade(phases: Phases, detecting: bool) -> None:
    """Run steps for as long as something matches or is hit, and the board keeps changing."""
    changes = phases.changes
    while phases.detect(detecting):
        before = changes.count
        phases.begin_step()
        phases.apply_effects()
        phases.commit()
        phases.score_step()
        settle(phases)
        if changes.count == before:
            return
        detecting = phases.book.cascade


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
