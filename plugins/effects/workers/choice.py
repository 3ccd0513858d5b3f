"""Which cells an effect acts on, and how many."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from rules_engine import Formula, Random, Turn


@final
class Choice:
    def __init__(self, where: Formula | None, count: Formula | None) -> None:
        self.where: Final = where
        self.count: Final = count

    def cells(self, turn: Turn, tiles: vec[bool]) -> vec[i64]:
        """Those that `where` allows, and that hold one of some tiles, in reading order."""
        if self.where is not None:
            return self.where.cells(turn, None, tiles)
        board, cells = turn.board, vec[i64]()
        cell = board.find(tiles)
        while cell < board.size:
            cells = append(cells, cell)
            cell = board.find(tiles, cell + 1)
        return cells

    def wanted(self, turn: Turn, most: i64) -> i64:
        return most if self.count is None else min(self.count.value(turn), most)


@final
class Lottery:
    """Draws numbers at random, each once."""

    def __init__(self, numbers: vec[i64]) -> None:
        self.numbers: Final = numbers
        self.left: i64 = len(numbers)

    def draw(self, random: Random) -> i64:
        index = random.below(self.left)
        number = self.numbers[index]
        self.left -= 1
        self.numbers[index] = self.numbers[self.left]
        return number
