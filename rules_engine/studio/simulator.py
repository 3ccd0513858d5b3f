"""One simulation at a time, run in the background for the page to poll."""

from __future__ import annotations

import threading
from dataclasses import dataclass, field

from rules_engine import RulesEngineError, Ruleset
from rules_engine.protocol.rpc import Json
from rules_engine.simulation import Summary, simulate


@dataclass
class _Run:
    cancel: threading.Event = field(default_factory=threading.Event)
    ended: threading.Event = field(default_factory=threading.Event)
    summary: Summary | None = None
    error: Exception | None = None

    def play(self, rules: Ruleset, games: int, bots: list[str], seed: int | None) -> None:
        try:
            simulate(rules, games, bots=bots, seed=seed, progress=self._note, cancel=self.cancel)
        except Exception as error:
            self.error = error
        finally:
            self.ended.set()

    def _note(self, summary: Summary) -> None:
        self.summary = summary


class Simulator:
    def __init__(self) -> None:
        self._run: _Run | None = None

    def start(self, rules: Ruleset, games: int, bots: list[str], seed: int | None) -> None:
        self.cancel()
        self._run = run = _Run()
        threading.Thread(target=run.play, args=(rules, games, bots, seed), daemon=True).start()

    def progress(self) -> Json:
        run = self._run
        if run is None:
            raise RulesEngineError("no simulation has been started")
        done = run.ended.is_set()  # read first, so that a finished run's summary is its last
        if run.error is not None:
            raise run.error
        return {"done": done, "summary": run.summary and run.summary.as_dict()}

    def cancel(self, wait: float = 0) -> None:
        if self._run is not None:
            self._run.cancel.set()
            self._run.ended.wait(wait)
