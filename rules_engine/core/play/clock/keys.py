"""A player's buttons from one frame to the next: presses, and directions that repeat."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rules_engine.core.resolution.timings import Timings

# `Button`, in machine numbers.
LEFT: Final = 1
RIGHT: Final = 2
UP: Final = 4
DOWN: Final = 8
CW: Final = 16
CCW: Final = 32
DROP: Final = 64
HOLD: Final = 128
ACT: Final = 256
RAISE: Final = 512
EVERY_BUTTON: Final = 1023
SIDEWAYS: Final = 3
DIRECTIONS: Final = 15


@final
@mypyc_attr(acyclic=True)
class Keys:
    """Of the directions that are `held`, the latest is the `way`, and has been for `frames`."""

    def __init__(self, held: i64, way: i64, frames: i64) -> None:
        self.held: Final = held
        self.way: Final = way
        self.frames: Final = frames
        self.pressed: i64 = 0  # in this frame
        self.fired: i64 = 0  # the way, if it acts in this frame

    def after(self, held: i64, directions: i64, timings: Timings) -> Keys:
        pressed, ways = held & ~self.held, held & directions
        if ways & SIDEWAYS == SIDEWAYS and not self.way & SIDEWAYS:  # neither came first
            ways &= ~SIDEWAYS
        if ways & self.way and not ways & pressed:
            keys = Keys(held, self.way, self.frames + 1)
        else:
            ways = ways & pressed or ways
            keys = Keys(held, ways & -ways, 0)
        repeating = keys.frames - timings.delay
        if not keys.frames or (repeating >= 0 and repeating % timings.repeat == 0):
            keys.fired = keys.way
        keys.pressed = pressed
        return keys
