"""A detector that reads tile data."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from rules_engine import Board, Detector, Match, Setup


@dataclass
class Sum(Detector):
    """Two or more tiles in a row or a column whose numbers add up to a total.

    Formulas get `highest`, the largest number in the match.
    """

    total: int = 10
    """What the numbers add up to."""
    number: str = "value"
    """The key in a tile's `data` that holds its number. A tile without it ends a run."""

    values = ("highest",)  # not annotated, so not an option

    @property
    def reach(self) -> int:
        return self.total - 1  # the longest run is all ones

    def bind(self, setup: Setup) -> Detector:
        numbers = [tile.data[self.number] for tile in setup.tiles if self.number in tile.data]
        if self.total < 2:
            setup.refuse("two tiles add up to at least 2", "total")
        if not numbers:
            setup.refuse(f"no tile has data = {{ {self.number} = ... }}", "number")
        elif not all(type(number) is int and number > 0 for number in numbers):
            setup.refuse(f"each tile's {self.number!r} must be a whole number above 0", "number")
        return self

    def detect(self, board: Board) -> Iterator[Match]:
        # Unlike key(), tile() sees the hidden rows, so start below them.
        for y, x in product(range(board.hidden_rows, board.height), range(board.width)):
            for dx, dy in (1, 0), (0, 1):
                numbers = self._run(board, x, y, dx, dy)
                if len(numbers) > 1 and sum(numbers) == self.total:
                    cells = [(x + dx * i, y + dy * i) for i in range(len(numbers))]
                    yield board.match(cells, values={"highest": max(numbers)})

    def _run(self, board: Board, x: int, y: int, dx: int, dy: int) -> list[int]:
        """The numbers from (x, y) onwards, until they reach the total or give out."""
        numbers: list[int] = []
        while sum(numbers) < self.total and (tile := board.tile(x, y)) and self.number in tile.data:
            numbers.append(tile.data[self.number])
            x, y = x + dx, y + dy
        return numbers
