"""The scoring `formula`."""

from dataclasses import dataclass
from typing import Literal

from rules_engine import Scoring, Setup

from .._options import ANY_GRID
from .workers.formulas import Formulas


@dataclass
class FormulaScoring(Scoring):
    """Points by formula. With none of the three, a point for each cell matched or cleared."""

    match: str | int | None = None
    """Points for each match. They go to its tile's owner, else to the mover."""
    step: str | int | None = None
    """Points for each step."""
    turn: str | int | None = None
    """Points at the end of each turn."""

    grids = ANY_GRID

    def bind(self, setup: Setup) -> Scoring:
        match, step, turn = self.match, self.step, self.turn
        if match is None and step is None and turn is None:
            match, step = "unique()", 'cleared() - hits("match")'
        texts: dict[Literal["match", "step", "turn"], str | int | None]
        texts = {"match": match, "step": step, "turn": turn}
        given = {
            key: setup.formula(text, key, key) for key, text in texts.items() if text is not None
        }
        key, first = next(iter(given.items()))
        if "points" in first.words and (key != "match" or first.text == "points"):
            setup.refuse("'points' would always be 0 here: nothing has scored before it", key)
        return Formulas(given.get("match"), given.get("step"), given.get("turn"))
