"""Solving puzzles, and searching for the best score, in any ruleset."""

from rules_engine.solver.solving import Answer, solve

__all__ = ["Answer", "solve"]
