"""What a maker of levels is, and having one fill an order on every core."""

from __future__ import annotations

import pickle
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, wait
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count, islice
from time import monotonic
from typing import Any, Protocol

from rules_engine import Random, RulesEngineError, Ruleset
from rules_engine.pool import Pool
from rules_engine.toolkit import MOST_PROCESSES, cores

SECONDS = 300

_MOST = 1000
_AHEAD = 2  # attempts for each worker
_TICK = 0.1  # seconds


@dataclass
class Made:
    changes: dict[str, Any]  # to the ruleset, by dotted key
    likeness: str  # equal for those that a player would call the same
    note: str
    hardness: tuple[float, ...]
    answer: list[tuple[int, ...]] = field(default_factory=list)


@dataclass(frozen=True, order=True)
class Miss:
    """The greatest is the one that came furthest."""

    reach: float
    why: str
    makeshift: Made | None = field(default=None, compare=False)  # in case there is no better


class Maker(Protocol):
    """It pickles. Its work is measured in counts and never in time, so a seed decides all."""

    noun: str
    patience: int  # attempts in a row that may come to nothing

    def attempt(self, slot: int, seed: int) -> Made | Miss: ...

    def likeness_of(self, level: Ruleset) -> str: ...


@dataclass
class Order:
    maker: Maker
    count: int
    seed: int
    taken: set[str] = field(default_factory=set)  # likenesses
    made: dict[int, Made] = field(default_factory=dict)  # by slot
    misses: dict[int, Miss] = field(default_factory=dict)
    _gave_up: bool = False
    _makeshifts: list[Made] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.checked(self.count)

    @staticmethod
    def checked(count: int) -> int:
        if not 1 <= count <= _MOST:
            raise RulesEngineError(f"it makes from 1 to {_MOST:,} at a time, not {count:,}")
        return count

    def fill(
        self, seconds: float, progress: Callable[[int], object], cancel: threading.Event,
        jobs: int | None = None,
    ) -> None:  # fmt: skip
        """Results are taken in the order of their attempts, whichever worker is quicker."""
        workers, deadline = min(jobs or cores(), MOST_PROCESSES), monotonic() + seconds
        parcel, attempts, fruitless = pickle.dumps(self.maker), self._attempts(), 0
        waiting: deque[tuple[int, Future[Made | Miss]]] = deque()
        try:
            with Pool(workers) as pool:
                while len(self.made) < self.count and fruitless < self.maker.patience:
                    if cancel.is_set() or monotonic() > deadline:
                        break
                    for slot, seed in islice(attempts, _AHEAD * workers - len(waiting)):
                        waiting.append((slot, pool.submit(_attempt, parcel, slot, seed)))
                    slot, task = waiting[0]
                    if slot in self.made:
                        waiting.popleft()[1].cancel()
                    elif wait([task], _TICK).done:
                        waiting.popleft()
                        fruitless = 0 if self._take(slot, task.result()) else fruitless + 1
                    progress(len(self.made))
                self._gave_up = fruitless == self.maker.patience
                for slot, task in waiting:  # what is ready is kept, out of its turn
                    if slot not in self.made and task.done() and not task.exception():
                        self._take(slot, task.result())
            for made in self._makeshifts if self._gave_up else []:
                if missing := self._missing():
                    self._take(missing[0], made)
        except BrokenExecutor as error:
            raise RulesEngineError(f"a worker failed: {error}") from error

    def in_order(self) -> list[Made]:
        return sorted((self.made[slot] for slot in sorted(self.made)), key=lambda m: m.hardness)

    def shortfall(self) -> str:
        """What stood in the way of any that are missing."""
        missing = self._missing()
        whys = dict.fromkeys(self.misses[slot].why for slot in missing if slot in self.misses)
        made = f"Made {len(self.made)} of {self.count} {self.maker.noun}s"
        stop = "" if self._gave_up else " before it was stopped"
        why = "; ".join(whys) or "none of the rest was ready. Give it longer, or ask for less"
        return f"{made}{stop}: {why}." if missing else ""

    def _missing(self) -> list[int]:
        return [slot for slot in range(self.count) if slot not in self.made]

    def _attempts(self) -> Iterator[tuple[int, int]]:
        first = Random(self.seed).seed()
        for number in count():
            if (slot := number % self.count) not in self.made:
                yield slot, first + number

    def _take(self, slot: int, result: Made | Miss) -> bool:
        if isinstance(result, Made) and result.likeness not in self.taken:
            self.made[slot] = result
            self.taken.add(result.likeness)
            return True
        if isinstance(result, Made):
            result = Miss(float("inf"), "it kept finding those that it had already")
        self._makeshifts += [result.makeshift] if result.makeshift else []
        self.misses[slot] = max(result, self.misses.get(slot, result))
        return False


def _attempt(parcel: bytes, slot: int, seed: int) -> Made | Miss:
    return _unpacked(parcel).attempt(slot, seed)


@lru_cache(maxsize=1)
def _unpacked(parcel: bytes) -> Maker:
    maker: Maker = pickle.loads(parcel)
    return maker
