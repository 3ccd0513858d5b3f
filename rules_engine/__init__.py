"""A rules engine for grid matching games.

>>> import rules_engine
>>> rules = rules_engine.load("puyo")
>>> rules.resolve(rules.board("RRRR..")).score
40
"""

import os as _os

from rules_engine.core.grid.board import Board
from rules_engine.core.grid.cells import Cells
from rules_engine.core.grid.events import Cause, Event
from rules_engine.core.grid.geometry import Grid
from rules_engine.core.grid.match import Match
from rules_engine.core.grid.pieces import Pieces
from rules_engine.core.grid.shape import Shape
from rules_engine.core.grid.steering import Steering
from rules_engine.core.grid.tile import Tile
from rules_engine.core.play.bot import Bot
from rules_engine.core.play.clock.button import Button
from rules_engine.core.play.clock.frame import Frame, LiveStep
from rules_engine.core.play.clock.live import LiveGame
from rules_engine.core.play.game import Game
from rules_engine.core.play.reader import BoardReader, Puzzle
from rules_engine.core.play.ruleset import Ruleset
from rules_engine.core.resolution.formula import Formula
from rules_engine.core.resolution.odds import Odds
from rules_engine.core.resolution.outcome import Outcome
from rules_engine.core.resolution.parts import (
    Detector,
    Effect,
    Ending,
    Gravity,
    Move,
    Part,
    Refill,
    Scoring,
)
from rules_engine.core.resolution.position import Position
from rules_engine.core.resolution.result import Result, Step
from rules_engine.core.resolution.setup import Setup
from rules_engine.core.resolution.turn import Turn
from rules_engine.loading.load import load
from rules_engine.loading.load_game import load_game
from rules_engine.loading.plugins.hooks import hookimpl
from rules_engine.support.chance import Bag, Random
from rules_engine.support.errors import (
    BoardError,
    IllegalMoveError,
    LimitError,
    PluginError,
    RulesEngineError,
    RulesetError,
    SaveError,
)

__version__ = "1.0.0"

__all__ = [
    "Bag", "Board", "BoardError", "BoardReader", "Bot", "Button", "Cause", "Cells", "Detector",
    "Effect", "Ending", "Event", "Formula", "Frame", "Game", "Gravity", "Grid", "IllegalMoveError",
    "LimitError", "LiveGame", "LiveStep", "Match", "Move", "Odds", "Outcome", "Part", "Pieces",
    "PluginError", "Position", "Puzzle", "Random", "Refill", "Result", "RulesEngineError",
    "Ruleset", "RulesetError", "SaveError", "Scoring", "Setup", "Shape", "Steering", "Step", "Tile",
    "Turn", "hookimpl", "load", "load_game",
]  # fmt: skip

# In a checkout, plugins/ and rulesets/ stand beside this package instead of inside it.
if not _os.path.isfile(_os.path.join(__path__[0], "plugins", "__init__.py")):
    __path__.append(_os.path.dirname(__path__[0]))
