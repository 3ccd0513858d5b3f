"""A rules engine for grid matching games.

>>> import rules_engine
>>> rules = rules_engine.load("puyo")
>>> rules.resolve(rules.board("RRRR..")).score
40
"""

import os as _os

from rules_engine.core.board import Board
from rules_engine.core.chance import Bag, Random
from rules_engine.core.errors import (
    BoardError,
    IllegalMoveError,
    LimitError,
    PluginError,
    RulesEngineError,
    RulesetError,
    SaveError,
)
from rules_engine.core.events import Cause, Event
from rules_engine.core.formula import Formula
from rules_engine.core.game import Game
from rules_engine.core.match import Match
from rules_engine.core.parts import (
    BoardReader,
    Bot,
    Detector,
    Effect,
    Ending,
    Gravity,
    Move,
    Part,
    Refill,
    Scoring,
)
from rules_engine.core.position import Position
from rules_engine.core.puzzle import Puzzle
from rules_engine.core.result import Result, Step
from rules_engine.core.ruleset import Ruleset
from rules_engine.core.setup import Setup
from rules_engine.core.tile import Tile
from rules_engine.core.turn import Turn
from rules_engine.loading.hooks import hookimpl
from rules_engine.loading.load import load
from rules_engine.loading.load_game import load_game

__version__ = "1.0.0"

__all__ = [
    "Bag", "Board", "BoardError", "BoardReader", "Bot", "Cause", "Detector", "Effect", "Ending",
    "Event", "Formula", "Game", "Gravity", "IllegalMoveError", "LimitError", "Match", "Move",
    "Part", "PluginError", "Position", "Puzzle", "Random", "Refill", "Result", "RulesEngineError",
    "Ruleset", "RulesetError", "SaveError", "Scoring", "Setup", "Step", "Tile", "Turn",
    "hookimpl", "load", "load_game",
]  # fmt: skip

# In a checkout, plugins/ and rulesets/ stand beside this package instead of inside it.
if not _os.path.isfile(_os.path.join(__path__[0], "plugins", "__init__.py")):
    __path__.append(_os.path.dirname(__path__[0]))
