"""Moves: what a player does."""

from rules_engine import Move, hookimpl

from .drag import Drag
from .drop import Drop
from .pair import Pair
from .place import Place
from .stack import Stack
from .swap import Swap
from .tap import Tap


@hookimpl
def register_moves() -> dict[str, type[Move]]:
    return {
        "place": Place, "drop": Drop, "tap": Tap, "pair": Pair, "stack": Stack, "swap": Swap,
        "drag": Drag,
    }  # fmt: skip
