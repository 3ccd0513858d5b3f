"""What a player of a live game can hold down."""

from enum import IntFlag


class Button(IntFlag):
    """The buttons of a live game. Combine those that are held with `|`."""

    LEFT = 1
    RIGHT = 2
    UP = 4
    DOWN = 8
    CW = 16
    CCW = 32
    DROP = 64
    HOLD = 128
    ACT = 256
    RAISE = 512
