"""A whole detector plugin. Try: rules-engine list --plugin docs/examples/square.py"""

from dataclasses import dataclass

from rules_engine import Detector, hookimpl


@dataclass
class Square(Detector):
    """Equal tiles in a square block."""

    size: int = 2
    """The side of the square."""

    @property
    def reach(self):
        return self.size - 1

    def detect(self, board):
        for y in range(board.height):
            for x in range(board.width):
                block = [(x + i, y + j) for j in range(self.size) for i in range(self.size)]
                if board.key(x, y) and all(board.key(*cell) == board.key(x, y) for cell in block):
                    yield board.match(block)


@hookimpl
def register_detectors():
    return {"square": Square}
