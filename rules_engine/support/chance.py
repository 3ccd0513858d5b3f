"""The engine's own random numbers, the same on every platform and in every release."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from typing import Any, Final, SupportsIndex, TypeVar, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr, u64

from rules_engine.support.errors import RulesEngineError
from rules_engine.support.integers import native, whole_number

T = TypeVar("T")

# Each use of a game's seed has its own stream, so that none of them disturbs another.
DEAL_STREAM: Final = 1
REFILL_STREAM: Final = 2
PIECE_STREAM: Final = 3
BOT_STREAM: Final = 4

_BITS: Final[u64] = 0xFFFFFFFFFFFFFFFF
_GAMMA: Final[u64] = 0x9E3779B97F4A7C15


def _mix(z: u64) -> u64:
    z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & _BITS
    z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & _BITS
    return z ^ (z >> 31)


def seed_from(seed: object) -> int:
    """A caller's seed as a plain int, or a fresh one that JSON in any language keeps exact."""
    if seed is None:
        return int.from_bytes(os.urandom(6), "big")
    number = whole_number(seed, "a seed")
    if not -(2**60) < number < 2**60 and number.bit_length() > 256:
        raise RulesEngineError("a seed has at most 256 bits")
    return number


def stream(seed: int, number: i64, draws: u64 = 0) -> Random:
    random = Random(0)
    seek(random, stream_start(seed, number), draws)
    return random


def stream_start(seed: int, number: i64) -> u64:
    return _mix(_low_bits(seed) ^ _mix(u64(number)))


def _low_bits(seed: int) -> u64:
    return u64(seed if 0 <= seed < 2**60 else seed % 2**64)


def entropy() -> int:
    """A seed that nobody chose or will see. It costs less than a fresh one."""
    return _ENTROPY.seed()


def seek(random: Random, start: u64, draws: u64) -> None:
    """Go to any point of any stream, which costs less than making a generator."""
    random._start = start
    random._draws = draws


def draws_of(random: Random) -> u64:
    return random._draws


@final
@mypyc_attr(acyclic=True, weakrefs=True, free_list_len=1)
class Random:
    """The SplitMix64 generator. Parts and bots draw from the one that they are given."""

    def __init__(self, seed: SupportsIndex | None = None) -> None:
        self._start: u64 = _low_bits(seed_from(seed))
        self._draws: u64 = 0

    def below(self, n: i64) -> i64:
        """A whole number from 0 to n - 1, where n is at most 2**32."""
        if native(n) <= 0 or n > 0x100000000:
            raise ValueError(f"below() needs a number from 1 to 2**32, not {n}")
        return i64(((self._next() >> 32) * u64(n)) >> 32)

    def choice(self, items: Sequence[T]) -> T:
        """One of `items`, each as likely as any other."""
        return items[self.below(len(items))]

    def seed(self) -> int:
        """A number to seed something else with, such as a copy of a game."""
        return int(self._next() >> 16)

    def _next(self) -> u64:
        self._draws += 1
        return _mix((self._start + self._draws * _GAMMA) & _BITS)

    def __reduce__(self) -> tuple[Any, ...]:
        return Random, (int((self._start + self._draws * _GAMMA) & _BITS),)


@final
@mypyc_attr(weakrefs=True)
class Bag:
    """Tile codes to draw from, by weight. `codes` lists those that can be drawn."""

    def __init__(self, weights: Iterable[Sequence[int]]) -> None:
        self.codes = vec[i64]()
        self._bounds = vec[i64]()
        self._total: i64 = 0
        for code, weight in weights:
            if weight:
                self._total += weight
                self.codes = append(self.codes, code)
                self._bounds = append(self._bounds, self._total)

    def draw(self, random: Random) -> i64:
        """The code of one tile."""
        ticket = random.below(self._total)
        if self._total == len(self.codes):
            return self.codes[ticket]
        index: i64 = 0
        while self._bounds[index] <= ticket:
            index += 1
        return self.codes[index]


def bounds_of(bag: Bag) -> list[tuple[int, int]]:
    """Equal for bags that draw alike."""
    return list(zip(bag.codes, bag._bounds, strict=True))


def _reseed_entropy() -> None:
    seek(_ENTROPY, u64(seed_from(None)), 0)


_ENTROPY: Final = Random()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_reseed_entropy)
