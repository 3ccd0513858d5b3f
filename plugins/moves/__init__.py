"""Moves: what a player does."""

from rules_engine import Move, hookimpl

from .act import Act
from .drag import Drag
from .drop import Drop
from .pair import Pair
from .passing import Pass
from .path import Path
from .piece import Piece
from .place import Place
from .shift import Shift
from .shoot import Shoot
from .stack import Stack
from .swap import Swap
from .tap import Tap
from .walk import Walk


@hookimpl
def register_moves() -> dict[str, type[Move]]:
    return {
        "place": Place, "drop": Drop, "tap": Tap, "pair": Pair, "stack": Stack, "swap": Swap,
        "drag": Drag, "path": Path, "walk": Walk, "shift": Shift, "act": Act, "piece": Piece,
        "shoot": Shoot, "pass": Pass,
    }  # fmt: skip
