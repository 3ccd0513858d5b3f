"""Simulations and other long work, run in the background for their pages to poll."""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from rules_engine import RulesEngineError, Ruleset
from rules_engine.pool import Pool
from rules_engine.protocol.rpc import Json
from rules_engine.simulation import Summary, simulate
from rules_engine.simulation.job import DEFAULT_MAX_MOVES
from rules_engine.simulation.tuning import MAX_MOVES, tune_budget
from rules_engine.toolkit import MOST_PROCESSES, cores, seed_from

_MOST_RUNS = 8
_ABANDONED_AFTER = 300  # seconds; a tab in the background may poll only once a minute
_TUNING_GAMES = 1000


class _Cancelled(Exception):
    pass


class Run:
    """Every game is played in another process, where even a slow bot can be interrupted."""

    def __init__(self, task: Callable[[Run], object]) -> None:
        self.cancel = threading.Event()
        self.done = False
        self._summary: Summary | None = None
        self._news: Json = {"tuned": None}
        self._error: Exception | None = None
        self._polled = time.monotonic()
        self._workers = min(cores(), MOST_PROCESSES)
        self.thread = threading.Thread(target=self._perform, args=[task], daemon=True)
        self.thread.start()

    def simulate(
        self,
        rules: Ruleset,
        games: int,
        bots: list[str],
        seed: int | None,
        max_moves: int = DEFAULT_MAX_MOVES,
    ) -> Summary:
        return simulate(
            rules, games, bots=bots, seed=seed, max_moves=max_moves, jobs=self._workers,
            executor=self._pool, progress=self._note, cancel=self.cancel,
        )  # fmt: skip

    def tune(self, rules: Ruleset, rate: float) -> None:
        seed = seed_from(None)

        def try_out(variant: Ruleset) -> Summary:
            summary = self.simulate(variant, _TUNING_GAMES, ["greedy"], seed, MAX_MOVES)
            if summary.partial:
                raise _Cancelled
            return summary

        with suppress(_Cancelled):
            tuned = tune_budget(rules, rate, try_out)
            self.tell(tuned=tuned.as_dict() | {"changes": tuned.changes()})

    def tell(self, **news: object) -> None:
        self._news = self._news | news

    def progress(self) -> Json:
        done, summary = self.done, self._summary  # in this order, so that the summary is the last
        self._polled = time.monotonic()
        if self._error is not None:
            raise self._error
        told = summary and summary.as_dict() | {"seed": str(summary.seed)}
        return {"done": done, "summary": told} | self._news

    def _perform(self, task: Callable[[Run], object]) -> None:
        try:
            with Pool(self._workers) as self._pool:
                task(self)
                self.done = True
        except Exception as error:
            self._error = error
        self.done = True

    def _note(self, summary: Summary) -> None:
        self._summary = summary
        if time.monotonic() - self._polled > _ABANDONED_AFTER:
            self.cancel.set()


class Simulator:
    def __init__(self) -> None:
        self._runs: dict[str, Run] = {}

    def start(self, task: Callable[[Run], object]) -> Json:
        for name in sorted(self._runs, key=lambda name: not self._runs[name].done)[:-_MOST_RUNS]:
            self._runs.pop(name).cancel.set()
        name = os.urandom(8).hex()
        self._runs[name] = Run(task)
        return {"run": name}

    def find(self, name: str | None) -> Run:
        """By default, the latest."""
        run = self._runs.get(name or next(reversed(self._runs), ""))
        if run is None:
            raise RulesEngineError("that run is gone: the studio has been restarted since")
        return run

    def stop(self, wait: float) -> None:
        runs = list(self._runs.values())
        for run in runs:
            run.cancel.set()
        for run in runs:
            run.thread.join(wait)
