"""Whole numbers: taking them from a caller, and keeping them within 64 bits."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping
from typing import Any, Final, SupportsIndex, cast

from librt.vecs import vec
from mypy_extensions import i64, u32

from rules_engine.support.errors import LimitError, RulesEngineError
from rules_engine.support.wording import quote

LARGEST: Final = 0x7FFFFFFFFFFFFFFF
SMALLEST: Final = -0x7FFFFFFFFFFFFFFF

_VECTOR: Final[type] = type(vec[i64]())


def as_integer(value: Any) -> int | None:
    """A plain int from any integer, NumPy's included; else None."""
    if isinstance(value, int) and not isinstance(value, bool):  # compiled, True would stay True
        return int(value)
    try:
        return int(operator.index(value))
    except TypeError:
        return None


def whole_number(value: object, what: str) -> int:
    number = as_integer(value)
    if number is None:
        raise RulesEngineError(f"{what} is a whole number, not {quote(value)}")
    return number


def whole_numbers(value: Any) -> tuple[int, ...] | None:
    """A tuple of plain ints from any sequence of integers that are not booleans; else None."""
    if isinstance(value, str | bytes | Mapping | set):
        return None
    try:
        items = list(value)
        if any(isinstance(item, bool) for item in items):
            return None
        return tuple([operator.index(item) for item in items])
    except TypeError:
        return None


def plain_tuple(value: object) -> tuple[int, ...] | None:
    """The value itself if `whole_numbers` would only copy it, which is quickly told."""
    if not isinstance(value, tuple):
        return None
    for item in value:
        if not isinstance(item, int) or isinstance(item, bool):
            return None
    return value


def native(number: i64) -> i64:
    """Compiled code takes just 64-bit integers for an `i64`. Interpreted, so does this."""
    if number | 0 > LARGEST or (number < 0 and ~number > LARGEST):  # the C compiler drops this
        raise TypeError("a number is beyond 64-bit integers")
    return i64(number)


def quotient(a: i64, b: i64) -> i64:
    """a // b. Many processors take three times as long over it in 64 bits as in 32."""
    return a // b if (a | b) >> 32 else i64(u32(a) // u32(b))


def remainder(a: i64, b: i64) -> i64:
    """a % b, likewise."""
    return a % b if (a | b) >> 32 else i64(u32(a) % u32(b))


def as_vector(numbers: Iterable[SupportsIndex]) -> vec[i64]:
    """What a part gave, which is not copied if it is a vector already."""
    if type(numbers) is _VECTOR:
        return cast("vec[i64]", numbers)
    return vec[i64]([int(number) for number in numbers])


def overflow() -> LimitError:
    return LimitError("a score or a counter went beyond 64-bit integers")


def add(a: i64, b: i64) -> i64:
    """a + b, checked beforehand so that compiled code, which would wrap, agrees with Python."""
    if (b > 0 and a > LARGEST - b) or (b < 0 and a < SMALLEST - b):
        raise overflow()
    return a + b
