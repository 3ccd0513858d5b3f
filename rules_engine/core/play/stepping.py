"""Resolving a board a few steps at a time."""

from __future__ import annotations

from copy import deepcopy
from typing import NamedTuple

from rules_engine.core.resolution.future import Future
from rules_engine.core.resolution.host_change import HostChange
from rules_engine.core.resolution.loop import advance
from rules_engine.core.resolution.phases import Phases, begin
from rules_engine.core.resolution.progress import Phase, Progress
from rules_engine.core.resolution.result import Result, pause_of
from rules_engine.core.resolution.state import State
from rules_engine.core.resolution.tally import POINTS
from rules_engine.support.errors import RulesEngineError
from rules_engine.support.wording import quote


class Pause(NamedTuple):
    """What a result keeps of its state, in a form that pickles."""

    rules: str  # their fingerprint
    cells: bytes
    memory: list[int]
    seed: int
    draws: int
    progress: Progress | None


def carry_on(state: State, result: object, rules: str) -> list[int]:
    """Give a new state what an earlier result left. Returns the cells that the host has edited."""
    pause = pause_of(result) if isinstance(result, Result) else None
    if not isinstance(pause, Pause):
        raise RulesEngineError(f"resume takes a result of resolve(steps=...), not {quote(result)}")
    if pause.rules != rules:
        raise RulesEngineError("the result to resume was resolved under other rules")
    for slot, value in enumerate(pause.memory):
        state.memory[slot] = value
    state.future, state.draws = Future(pause.seed, [], 0, True), pause.draws
    state.progress = deepcopy(pause.progress)
    now = state.board.codes()
    return [] if now == pause.cells else [i for i, code in enumerate(now) if code != pause.cells[i]]


def run_steps(
    state: State, change: HostChange | None, edited: list[int], steps: int, events: bool, rules: str
) -> Result:
    if state.progress is None:
        phases = begin(state, None, change, events)
    else:
        phases = Phases(state, state.progress)
        phases.attend(state, events)
        if edited or change:
            state.progress.reopen(edited, change)
    progress = phases.progress
    chain, points = progress.chain, progress.tally.of_turn(POINTS)
    advance(phases, Phase.PASS, chain + min(steps, 2**40))
    left = deepcopy(progress) if progress.phase < Phase.PASS else None
    cells, memory = state.board.codes(), list(state.memory)
    pause = Pause(rules, cells, memory, state.future.seed, state.draws, left)
    return phases.finish(chain, points, pause)
