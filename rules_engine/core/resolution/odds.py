"""Drawing tiles: by fixed weights, by formulas, or by the rules of `[[deal]]`."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from rules_engine.core.resolution.formula import Formula, of_tile
from rules_engine.core.resolution.turn import Turn
from rules_engine.support.chance import Bag

_HEAVIEST: Final = 1_000_000


@mypyc_attr(weakrefs=True)
class Odds:
    """Tiles to draw, from `Setup.odds`. If it `remembers`, each draw changes those to come."""

    def __init__(self, remembers: bool = False) -> None:
        self.remembers: Final = remembers

    def draw(self, turn: Turn, cell: i64) -> i64:
        """The code of a tile for a cell; 0 if every weight is 0 there."""
        raise NotImplementedError

    def choices(self, turn: Turn, cell: i64) -> vec[i64]:
        """The codes that `draw` might give."""
        raise NotImplementedError


@final
class FixedOdds(Odds):
    def __init__(self, bag: Bag) -> None:
        super().__init__()
        self._bag: Final = bag

    def draw(self, turn: Turn, cell: i64) -> i64:
        return self._bag.draw(turn.random)

    def choices(self, turn: Turn, cell: i64) -> vec[i64]:
        return self._bag.codes


class LiveOdds(Odds):
    """A cell formula for each of some tiles."""

    def __init__(self, codes: list[int], formulas: list[Formula], remembers: bool = False) -> None:
        super().__init__(remembers)
        self.codes: Final = vec[i64](codes)
        self.formulas: Final = formulas

    def draw(self, turn: Turn, cell: i64) -> i64:
        weights = self.weights(turn, cell)
        total: i64 = 0
        for weight in weights:
            total += weight
        ticket = turn.random.below(total) if total else i64(0)
        for index in range(len(weights)):
            ticket -= weights[index]
            if ticket < 0:
                self.note(turn, index)
                return self.codes[index]
        return 0

    def choices(self, turn: Turn, cell: i64) -> vec[i64]:
        weights = self.weights(turn, cell)
        return vec[i64]([self.codes[i] for i in range(len(weights)) if weights[i]])

    def weights(self, turn: Turn, cell: i64) -> vec[i64]:
        return vec[i64]([_bounded(formula.at(turn, cell)) for formula in self.formulas])

    def note(self, turn: Turn, index: i64) -> None:
        """One of its tiles has been drawn."""


@final
class Rule(LiveOdds):
    """One of `[[deal]]`, whose formulas are about a tile.

    From `slot` on, the position keeps how many it has given of each tile; -1 if it need not.
    """

    def __init__(self, codes: list[int], formulas: list[Formula], slot: i64) -> None:
        super().__init__(codes, formulas, slot >= 0)
        self.when: Formula | None = None
        self.first: i64 = 0  # how many pieces it serves; 0 for all, and for other tiles too
        self.is_a_bag = False
        self.colors: i64 = len(codes)
        self._slot: Final = slot

    def holds(self, turn: Turn) -> bool:
        return self.when is None or self.when.value(turn) != 0

    def weights(self, turn: Turn, cell: i64) -> vec[i64]:
        weights, memory = self.codes[:], turn.position.memory
        different: i64 = 0
        for i in range(len(weights)):
            weights[i] = _bounded(of_tile(self.formulas[i], turn, self.codes[i]))
            different += i64(self.remembers and memory[self._slot + i] != 0)
        for i in range(len(weights) if different >= self.colors else 0):
            weights[i] *= i64(memory[self._slot + i] != 0)
        return self._left_in_the_bag(weights, memory) if self.is_a_bag else weights

    def note(self, turn: Turn, index: i64) -> None:
        if self.remembers:
            memory, slot = turn.position.memory, self._slot + index
            memory[slot] = max(memory[slot], i64(0)) + 1 if self.is_a_bag else i64(1)

    def _left_in_the_bag(self, weights: vec[i64], memory: vec[i64]) -> vec[i64]:
        left, total = weights[:], i64(0)
        for i in range(len(left)):
            left[i] = max(left[i] - max(memory[self._slot + i], i64(0)), i64(0))
            total += left[i]
        for i in range(0 if total else len(left)):
            memory[self._slot + i] = -i64(memory[self._slot + i] != 0)  # none is out, but it came
        return left if total else weights


@final
class RuledOdds(Odds):
    """By the first of some rules that holds and has a tile."""

    def __init__(self, rules: list[Rule], otherwise: Odds) -> None:
        super().__init__(any(rule.remembers for rule in rules))
        self._rules: Final = rules
        self._otherwise: Final = otherwise

    def draw(self, turn: Turn, cell: i64) -> i64:
        for rule in self._rules:
            if rule.holds(turn) and (code := rule.draw(turn, cell)):
                return code
        return self._otherwise.draw(turn, cell)

    def choices(self, turn: Turn, cell: i64) -> vec[i64]:
        for rule in self._rules:
            if rule.holds(turn) and len(codes := rule.choices(turn, cell)):
                return codes
        return self._otherwise.choices(turn, cell)


def _bounded(weight: i64) -> i64:
    return min(max(weight, i64(0)), i64(_HEAVIEST))
