"""Where a position keeps its scores and its counters."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from rules_engine.support.errors import LimitError, RulesetError
from rules_engine.support.integers import LARGEST, whole_numbers
from rules_engine.support.wording import quote, unknown


@final
class Memory:
    """The layout of `Position.memory`: each player's score, then the counters.

    A counter that each player has takes a slot for each, and is read as "name.0", "name.1"...
    """

    def __init__(self, players: i64) -> None:
        self.start = vec[i64]([0] * players)
        self.every: Final = {f"#{n}": n for n in range(int(players))}  # every slot, for snapshots
        self.slots: Final[dict[str, int]] = {}  # the first slot, by the name that formulas use
        self.own: Final[set[str]] = set()  # the names of those that each player has
        self.named: Final[dict[str, int]] = {}  # every counter's, by the name that hosts use
        self._players: Final = players

    def reserve(self, name: str, start: i64) -> i64:
        """The engine's own slots have names that begin with #, and only snapshots use those."""
        self.every[name] = len(self.start)
        self.start = append(self.start, start)
        return len(self.start) - 1

    def declare(self, name: str, start: i64, each: bool = False) -> None:
        self.slots[name] = len(self.start)
        if each:
            self.own.add(name)
        for key in [f"{name}.{player}" for player in range(self._players)] if each else [name]:
            self.named[key] = self.reserve(key, start)

    def read(self, memory: vec[i64]) -> dict[str, int]:
        return {name: memory[slot] for name, slot in self.named.items()}

    def checked(self, counters: object) -> dict[str, int]:
        """The counters that a caller gave."""
        if not isinstance(counters, Mapping):
            raise RulesetError(f"counters maps names to numbers, not {quote(counters)}")
        for name in counters:
            if name not in self.named:
                raise RulesetError(unknown("counter", name, self.named))
        return {name: _number(f"counter {name!r}", value) for name, value in counters.items()}

    def write(self, memory: vec[i64], counters: object) -> None:
        for name, value in self.checked(counters).items():
            memory[self.named[name]] = value

    def write_scores(self, memory: vec[i64], scores: object) -> None:
        numbers = whole_numbers(scores)
        if numbers is None or len(numbers) != self._players:
            example = [0] * self._players
            raise RulesetError(
                f"scores has a whole number for each player, like {example}, not {quote(scores)}"
            )
        for player, score in enumerate(numbers):
            memory[player] = _number("a score", score)


def _number(what: str, value: object) -> int:
    number = whole_numbers([value])
    if number is None:
        raise RulesetError(f"{what} is a whole number, not {quote(value)}")
    if abs(number[0]) > LARGEST:
        raise LimitError(f"{what} is beyond 64-bit integers")
    return number[0]
