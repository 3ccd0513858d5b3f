"""Scoring."""

from rules_engine import Scoring, hookimpl

from .formula import FormulaScoring


@hookimpl
def register_scoring() -> dict[str, type[Scoring]]:
    return {"formula": FormulaScoring}
