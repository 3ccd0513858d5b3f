"""A whole detector plugin. Try: rules-engine list --plugin docs/examples/square.py"""

from dataclasses import dataclass

from rules_engine import Detector, hookimpl


@dataclass
class Square(Detector):
    """Equal tiles in a square block."""

    size: int = 2
    """The side of the square."""

    def __post_init__(self):
        self.block = [(dx, dy) for dy in range(self.size) for dx in range(self.size)]

    def detect(self, board):
        corners = board.same(*self.block[-1])
        for dx, dy in self.block[1:-1]:
            corners &= board.same(dx, dy)
        return [board.match([(x + dx, y + dy) for dx, dy in self.block]) for x, y in corners]


@hookimpl
def register_detectors():
    return {"square": Square}
