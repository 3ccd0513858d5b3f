"""The resolution loop, which every game shares.

move → settle → [ detect → effects → score → settle ]* → after → endings
"""

from __future__ import annotations

from mypy_extensions import i64

from rules_engine.core import phases
from rules_engine.core.errors import LimitError
from rules_engine.core.turn import Turn


def resolve(turn: Turn) -> None:
    """Bring a board to rest, once a move or the host has changed it."""
    settle(turn)
    cascade(turn)
    for after in turn._book.after:
        if after.when.value(turn) and phases.apply_after(turn, after.effect):
            settle(turn)
            cascade(turn)
    phases.score_turn(turn)


def cascade(turn: Turn) -> None:
    """Run steps for as long as something matches or is hit, and the board keeps changing."""
    detecting = True
    while phases.detect(turn, detecting):
        if turn.chain >= turn._book.max_steps:
            raise LimitError(f"the cascade did not end in loop.max_steps = {turn.chain} steps")
        changes = turn._changes
        phases.begin_step(turn)
        phases.apply_effects(turn)
        phases.commit(turn)
        phases.score_step(turn)
        settle(turn)
        if turn._changes == changes:
            return
        detecting = turn._book.cascade


def settle(turn: Turn) -> None:
    """Gravity and refill, until nothing moves."""
    book = turn._book
    rounds: i64 = 0
    while turn._changes != turn._rested_at:
        turn._running = book.gravity
        book.gravity.apply(turn)
        turn._rested_at = turn._changes
        turn._running = book.refill
        book.refill.apply(turn)
        rounds += 1
        if rounds > 2 * turn.board.size + 2:
            raise LimitError("gravity and refill never came to rest")


def judge(turn: Turn) -> None:
    """End the game if one of its endings says so."""
    for ending in turn._book.endings:
        if turn.position._reason is None:
            turn._running = ending
            ending.judge(turn)
