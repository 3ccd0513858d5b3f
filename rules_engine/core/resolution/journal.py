"""The record of a turn that a renderer plays back."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rules_engine.core.grid.events import Event
from rules_engine.core.grid.match import Match
from rules_engine.core.resolution.result import Step
from rules_engine.support.errors import LimitError
from rules_engine.support.limits import MAX_RECORDS


@final
class Journal:
    def __init__(self) -> None:
        self.opening: Final[list[Event]] = []
        self.steps: Final[list[Step]] = []
        self._events = self.opening
        self._records: i64 = 0

    def add(self, event: Event) -> None:
        self._count(1)
        self._events.append(event)

    def begin_step(self, matches: list[Match]) -> None:
        for match in matches:
            self._count(len(match.ids))
        self._events = []
        self.steps.append(Step(list(matches), 0, self._events, []))

    def explain(self, text: str) -> None:
        if self.steps:
            self.steps[-1].explanation.append(text)

    def end_step(self, points: i64) -> None:
        self.steps[-1].points = points

    def events(self) -> list[Event]:
        return self.opening + [event for step in self.steps for event in step.events]

    def _count(self, records: i64) -> None:
        self._records += records
        if self._records > MAX_RECORDS:
            raise LimitError(
                f"one turn recorded more than {MAX_RECORDS:,} events and matched cells: "
                "the cascade is endless, or the board is so large that it needs events=False "
                "(--no-events in a command)"
            )
