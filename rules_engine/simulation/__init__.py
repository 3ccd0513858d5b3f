"""Letting bots play many games, to learn how fair, how hard and how long a game is.

>>> from rules_engine.simulation import simulate
>>> simulate("tictactoe", 1000, seed=1).wins[0].rate > 0.5
True
"""

from rules_engine.simulation.job import play_game
from rules_engine.simulation.run import simulate
from rules_engine.simulation.stats import Distribution, Rate
from rules_engine.simulation.summary import Record, Summary

__all__ = ["Distribution", "Rate", "Record", "Summary", "play_game", "simulate"]
