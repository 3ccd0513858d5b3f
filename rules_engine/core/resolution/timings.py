"""What a `[clock]` comes to, and what a turn can know of the time."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rules_engine.core.grid.shape import Shape
from rules_engine.core.resolution.formula import Formula

FRAMES_A_SECOND: Final = 60


@final
class Timings:
    """Filled in by the loader. `formulas` has those of the keys that are formulas, by name."""

    def __init__(self, formulas: dict[str, Formula]) -> None:
        self.formulas: Final = formulas
        self.rows: i64 = 1
        self.delay: i64 = 0
        self.repeat: i64 = 1
        self.resets: i64 = 0
        self.landings: i64 = 0
        self.pace: i64 = 1
        self.hurry: i64 = 0
        self.hard_drop = True
        self.steered: i64 = -1  # which move has pieces; with none, time passes in flow
        self.shape_of: Callable[[tuple[int, ...]], Shape] | None = None
        self.hold: tuple[int, ...] | None = None
        self.swipes = False  # whether a direction is itself a move
        self.seconds: i64 = -1  # the slot of a level's `seconds_left`


@final
@mypyc_attr(acyclic=True)
class Moment:
    """When a part of a live game's turn is taking place."""

    def __init__(self, frame: i64) -> None:
        self.frame: Final = frame
        self.beat = False  # the clock began the turn
        self.spin: i64 = 0
        self.fell: i64 = 0
        self.in_flow = False
        self.in_motion = False  # in flow, some tile is not at rest
