"""Tables that parts of several kinds build from a ruleset's tiles and options."""

from collections.abc import Sequence
from typing import Literal

from rules_engine import Setup

Direction = Literal["horizontal", "vertical", "diagonal"]

_STEPS = {"horizontal": [(1, 0)], "vertical": [(0, 1)], "diagonal": [(-1, 1), (1, 1)]}


def steps(directions: Sequence[Direction]) -> list[tuple[int, int]]:
    """A step along each line, rightward or downward."""
    return [step for name, each in _STEPS.items() if name in directions for step in each]


def neighbours(diagonals: bool) -> list[tuple[int, int]]:
    forward = steps(
        ["horizontal", "vertical", "diagonal"] if diagonals else ["horizontal", "vertical"]
    )
    return forward + [(-dx, -dy) for dx, dy in forward]


def colours(setup: Setup) -> list[int]:
    """By tile code, the code of its colour; 0 for empty, garbage and wild."""
    return [0] + [setup.code(t.matches) if t.matches and not t.wild else 0 for t in setup.tiles]


def movable(setup: Setup) -> list[bool]:
    """By tile code, whether it is a tile that is not fixed."""
    return [False] + [not tile.fixed for tile in setup.tiles]
