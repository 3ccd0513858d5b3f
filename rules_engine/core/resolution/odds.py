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
        return self._bag.draw(turn.random) if len(self._bag.codes) else i64(0)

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
        total = _total(weights)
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
class DealRule(LiveOdds):
    """One of `[[deal]]`, whose formulas are about a tile. `first` and `colors` are 0 if unset.

    In any `slots`, the position keeps which tiles have come, for `colors`; or else how many of
    each are out of the bag.
    """

    def __init__(
        self, codes: list[int], formulas: list[Formula], when: Formula | None, first: i64,
        colors: i64, slots: list[int],
    ) -> None:  # fmt: skip
        super().__init__(codes, formulas, len(slots) > 0)
        self.first: Final = first
        self._when: Final = when
        self._colors: Final = colors
        self._slots: Final = vec[i64](slots)
        numbers = [int(each.text) for each in formulas if each.text.isdecimal()]
        self._numbers: Final = vec[i64](numbers if len(numbers) == len(formulas) else [])

    def holds(self, turn: Turn) -> bool:
        return self._when is None or self._when.value(turn) != 0

    def weights(self, turn: Turn, cell: i64) -> vec[i64]:
        if self._colors:
            return self._within_its_colours(turn)
        left = self._left(turn)
        return left if _total(left) else self._written(turn)

    def note(self, turn: Turn, index: i64) -> None:
        memory = turn.position.memory
        if self._colors:
            memory[self._slots[index]] = 1
        elif self.remembers:
            if not _total(self._left(turn)):  # so this came from a new bag
                for slot in self._slots:
                    memory[slot] = 0
            memory[self._slots[index]] += 1

    def _written(self, turn: Turn) -> vec[i64]:
        weights, numbers = self.codes[:], self._numbers
        for i in range(len(weights)):
            written = numbers[i] if len(numbers) else of_tile(self.formulas[i], turn, self.codes[i])
            weights[i] = _bounded(written)
        return weights

    def _left(self, turn: Turn) -> vec[i64]:
        left = self._written(turn)
        for i in range(len(self._slots)):
            left[i] = _bounded(left[i] - turn.position.memory[self._slots[i]])
        return left

    def _within_its_colours(self, turn: Turn) -> vec[i64]:
        weights, memory, come = self._written(turn), turn.position.memory, i64(0)
        for slot in self._slots:
            come += memory[slot]
        if come >= self._colors:
            for i in range(len(weights)):
                weights[i] *= i64(memory[self._slots[i]] != 0)
        return weights


@final
class RuledOdds(Odds):
    """By the first of some rules that holds and has a tile."""

    def __init__(self, rules: list[DealRule], otherwise: Odds) -> None:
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


def _total(weights: vec[i64]) -> i64:
    total: i64 = 0
    for weight in weights:
        total += weight
    return total


def _bounded(weight: i64) -> i64:
    return min(max(weight, i64(0)), i64(_HEAVIEST))
