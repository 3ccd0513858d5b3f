"""Scoring by formula."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rules_engine import Formula, Match, Scoring, Turn


@final
class Formulas(Scoring):
    def __init__(self, match: Formula | None, step: Formula | None, turn: Formula | None) -> None:
        self.match: Final = match
        self.step: Final = step
        self.turn: Final = turn
        self.only_stacks: Final = True

    def match_points(self, turn: Turn, match: Match) -> i64:
        return _points(self.match, turn, match, "match")

    def step_points(self, turn: Turn) -> i64:
        return _points(self.step, turn, None, "step")

    def turn_points(self, turn: Turn) -> i64:
        return _points(self.turn, turn, None, "turn")


def _points(formula: Formula | None, turn: Turn, match: Match | None, scope: str) -> i64:
    if formula is None:
        return 0
    points = formula.value(turn, match)
    if points and turn.recording:
        turn.explain(f"{scope if match is None else match.tile}: {formula.explain(turn, match)}")
    return points
