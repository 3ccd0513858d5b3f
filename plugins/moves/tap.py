"""The move `tap`."""

from dataclasses import dataclass

from rules_engine import Move, Setup

from .common import need_detector
from .workers.tap import Tapping


@dataclass
class Tap(Move):
    """`(x, y)`: take the matches there as the turn's first step."""

    gesture = "point"

    def bind(self, setup: Setup) -> Move:
        need_detector(setup)
        return Tapping()
