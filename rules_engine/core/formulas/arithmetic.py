"""The branches of a formula: checked 64-bit arithmetic."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine.core.resolution.formula import Node
from rules_engine.core.resolution.turn import Turn
from rules_engine.support.integers import LARGEST, add, overflow, quotient, remainder

_SAFE_FACTOR: Final = 0x7FFFFFFF


@final
class Constant(Node):
    def __init__(self, number: i64) -> None:
        self.number: Final = number

    def value(self, turn: Turn) -> i64:
        return self.number


class Binary(Node):
    def __init__(self, left: Node, right: Node) -> None:
        self.left: Final = left
        self.right: Final = right


class Arithmetic(Binary):
    def value(self, turn: Turn) -> i64:
        return self.combine(self.left.value(turn), self.right.value(turn))

    def combine(self, a: i64, b: i64) -> i64:
        raise NotImplementedError


@final
class Add(Arithmetic):
    def value(self, turn: Turn) -> i64:
        return add(self.left.value(turn), self.right.value(turn))

    def combine(self, a: i64, b: i64) -> i64:
        return add(a, b)


@final
class Subtract(Arithmetic):
    def combine(self, a: i64, b: i64) -> i64:
        return add(a, -b)


@final
class Multiply(Arithmetic):
    def value(self, turn: Turn) -> i64:
        return _multiply(self.left.value(turn), self.right.value(turn))

    def combine(self, a: i64, b: i64) -> i64:
        return _multiply(a, b)


def _multiply(a: i64, b: i64) -> i64:
    small = -_SAFE_FACTOR <= a <= _SAFE_FACTOR and -_SAFE_FACTOR <= b <= _SAFE_FACTOR
    if not small and abs(int(a) * int(b)) > LARGEST:
        raise overflow()
    return a * b


@final
class Divide(Arithmetic):
    def combine(self, a: i64, b: i64) -> i64:
        return quotient(a, b)


@final
class Remainder(Arithmetic):
    def combine(self, a: i64, b: i64) -> i64:
        return remainder(a, b)


@final
class Power(Arithmetic):
    """A negative exponent gives 1 // a ** -b."""

    def combine(self, a: i64, b: i64) -> i64:
        times = -b if b < 0 else b
        if times > 64:  # any base but 0, 1 and -1 overflows by now, and those just alternate
            times = 64 + times % 2
        power: i64 = 1
        for _ in range(times):
            power = _multiply(power, a)
        return 1 // power if b < 0 else power


@final
class Least(Binary):
    def value(self, turn: Turn) -> i64:
        left, right = self.left.value(turn), self.right.value(turn)
        return left if left < right else right


@final
class Greatest(Binary):
    def value(self, turn: Turn) -> i64:
        left, right = self.left.value(turn), self.right.value(turn)
        return left if left > right else right


@final
class Less(Binary):
    def value(self, turn: Turn) -> i64:
        return i64(self.left.value(turn) < self.right.value(turn))


@final
class Is(Node):
    """Equality with a constant, which is most comparisons and every `not`."""

    def __init__(self, node: Node, number: i64) -> None:
        self.node: Final = node
        self.number: Final = number

    def value(self, turn: Turn) -> i64:
        return i64(self.node.value(turn) == self.number)


@final
class Equal(Binary):
    def value(self, turn: Turn) -> i64:
        return i64(self.left.value(turn) == self.right.value(turn))


@final
class And(Binary):
    def value(self, turn: Turn) -> i64:
        return i64(self.left.value(turn) != 0 and self.right.value(turn) != 0)


@final
class Or(Binary):
    def value(self, turn: Turn) -> i64:
        return i64(self.left.value(turn) != 0 or self.right.value(turn) != 0)


@final
class Absolute(Node):
    def __init__(self, operand: Node) -> None:
        self.operand: Final = operand

    def value(self, turn: Turn) -> i64:
        number = self.operand.value(turn)
        return -number if number < 0 else number


@final
class Choice(Node):
    def __init__(self, test: Node, then: Node, otherwise: Node) -> None:
        self.test: Final = test
        self.then: Final = then
        self.otherwise: Final = otherwise

    def value(self, turn: Turn) -> i64:
        return self.then.value(turn) if self.test.value(turn) else self.otherwise.value(turn)


@final
class Lookup(Node):
    """An index past either end of a table gives the entry at that end."""

    def __init__(self, table: list[int], index: Node) -> None:
        self.table: Final = vec[i64](table)
        self.index: Final = index

    def value(self, turn: Turn) -> i64:
        index = self.index.value(turn)
        last = len(self.table) - 1
        return self.table[min(max(index, i64(0)), last)]


@final
class Series(Node):
    """`a + b - c ...` in a loop, however long. Each step's own left side is not asked."""

    def __init__(self, first: Node, steps: list[Arithmetic]) -> None:
        self.first: Final = first
        self.steps: Final = steps

    def value(self, turn: Turn) -> i64:
        total = self.first.value(turn)
        for step in self.steps:
            total = step.combine(total, step.right.value(turn))
        return total
