"""Drawing tiles by weights that may be formulas."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Bag, Formula, Turn

_HEAVIEST: Final = 1_000_000


class Odds:
    def draw(self, turn: Turn, cell: i64) -> i64:
        """The code of a tile for a cell; 0 if every weight is 0 there."""
        raise NotImplementedError

    def choices(self, turn: Turn, cell: i64) -> vec[i64]:
        """The codes that `draw` might give."""
        raise NotImplementedError


@final
class FixedOdds(Odds):
    def __init__(self, bag: Bag) -> None:
        self.bag: Final = bag

    def draw(self, turn: Turn, cell: i64) -> i64:
        return self.bag.draw(turn.random)

    def choices(self, turn: Turn, cell: i64) -> vec[i64]:
        return self.bag.codes


@final
class LiveOdds(Odds):
    def __init__(self, codes: list[int], weights: list[Formula]) -> None:
        self.codes: Final = vec[i64](codes)
        self.weights: Final = weights

    def draw(self, turn: Turn, cell: i64) -> i64:
        weights = self._weights(turn, cell)
        total: i64 = 0
        for weight in weights:
            total += weight
        ticket = turn.random.below(total) if total else i64(0)
        for index in range(len(weights)):
            ticket -= weights[index]
            if ticket < 0:
                return self.codes[index]
        return 0

    def choices(self, turn: Turn, cell: i64) -> vec[i64]:
        weights = self._weights(turn, cell)
        return vec[i64]([self.codes[i] for i in range(len(weights)) if weights[i]])

    def _weights(self, turn: Turn, cell: i64) -> vec[i64]:
        return vec[i64](
            [min(max(each.at(turn, cell), i64(0)), i64(_HEAVIEST)) for each in self.weights]
        )
