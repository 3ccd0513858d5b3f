"""The scoring `formula`."""

from dataclasses import dataclass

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
        return Formulas(
            None if match is None else setup.formula(match, "match", "match"),
            None if step is None else setup.formula(step, "step", "step"),
            None if turn is None else setup.formula(turn, "turn", "turn"),
        )
