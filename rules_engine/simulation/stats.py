"""Rates and distributions. All sums are whole numbers, so their order cannot change a result."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import Any

_Z = 1.959963984540054  # every interval is at 95%
_T_FOR_FEW = (12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646, 2.3060, 2.2622)
_DIGITS = 4


@dataclass(frozen=True)
class Rate:
    """`count` games out of `games`."""

    count: int
    games: int

    @property
    def rate(self) -> float:
        """The share, from 0 to 1."""
        return self.count / self.games if self.games else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which holds up near 0 and 1."""
        if not self.games:
            return 0.0, 1.0
        centre, weight = self.count + _Z**2 / 2, self.games + _Z**2
        reach = _Z * math.sqrt(self.count * (1 - self.rate) + _Z**2 / 4)
        low = (centre - reach) / weight if self.count else 0.0
        return low, (centre + reach) / weight if self.count < self.games else 1.0

    def as_dict(self) -> dict[str, Any]:
        return {"count": self.count, "rate": self.rate, "interval": list(self.interval)}

    def __str__(self) -> str:
        low, high = self.interval
        places = min(6, max(1, math.ceil(-math.log10(high - low)) - 1))
        return f"{self.rate:.{places}%} ({low:.{places}%} to {high:.{places}%})"


@dataclass
class Distribution:
    """`count` whole numbers that add up to `total`.

    `min_seed` and `max_seed` are the seeds of the first games with `min` and `max`. To keep
    memory flat, quantiles are rounded down to four significant digits. The rest is exact.
    """

    count: int = 0
    total: int = 0
    min: int | None = None
    max: int | None = None
    min_seed: int | None = None
    max_seed: int | None = None
    _squares: int = field(default=0, repr=False)
    _counts: Counter[int] = field(default_factory=Counter, repr=False)

    @property
    def mean(self) -> float:
        return self.total / self.count if self.count else 0.0

    @property
    def stdev(self) -> float:
        """The sample standard deviation."""
        n = self.count
        return math.sqrt((n * self._squares - self.total**2) / (n * (n - 1))) if n > 1 else 0.0

    @property
    def interval(self) -> tuple[float, float] | None:
        """Student's 95% interval for the mean; None for fewer than two values."""
        if self.count < 2:
            return None
        reach = _student(self.count - 1) * self.stdev / math.sqrt(self.count)
        return self.mean - reach, self.mean + reach

    def quantile(self, share: float) -> int | None:
        """The least value that this share of the values do not exceed: 0.5 for the median."""
        if not 0 <= share <= 1:
            raise ValueError(f"a share is from 0 to 1, not {share!r}")
        seen, needed = 0, round(share * self.count, 6)  # 0.07 * 100 is more than 7
        for value in sorted(self._counts):
            seen += self._counts[value]
            if seen >= needed and self.min is not None:
                return max(value, self.min)
        return None

    def histogram(self, bins: int = 20) -> list[tuple[int, int, int]]:
        """At most `bins` ranges of one round width, each as (lowest, highest, count)."""
        if bins < 2:
            raise ValueError(f"a histogram has at least 2 bins, not {bins!r}")
        if self.min is None or self.max is None:
            return []
        finest = max(_precision(self.min), _precision(self.max))
        widths = (finest * 10**power * digit for power in count() for digit in (1, 2, 5))
        width = next(w for w in widths if self.max // w - self.min // w < bins)
        totals = dict.fromkeys(range(self.min // width, self.max // width + 1), 0)
        for value, times in self._counts.items():
            totals[value // width] += times
        return [(index * width, (index + 1) * width - 1, n) for index, n in totals.items()]

    def as_dict(self) -> dict[str, Any]:
        interval = self.interval
        return {
            "mean": self.mean,
            "interval": interval and list(interval),
            "stdev": self.stdev,
            "min": self.min,
            "p5": self.quantile(0.05),
            "median": self.quantile(0.5),
            "p95": self.quantile(0.95),
            "max": self.max,
            "min_seed": self.min_seed,
            "max_seed": self.max_seed,
            "histogram": [list(row) for row in self.histogram()],
        }

    @classmethod
    def _of(cls, counts: Mapping[int, int], min_seed: int, max_seed: int) -> Distribution:
        if not counts:
            return cls()
        made = cls(sum(counts.values()), 0, min(counts), max(counts), min_seed, max_seed)
        for value, times in counts.items():
            made.total += value * times
            made._squares += value * value * times
            made._counts[value - value % _precision(value)] += times
        return made

    def _absorb(self, later: Distribution) -> None:
        if later.min is None or later.max is None:
            return
        if self.min is None or later.min < self.min:
            self.min, self.min_seed = later.min, later.min_seed
        if self.max is None or later.max > self.max:
            self.max, self.max_seed = later.max, later.max_seed
        self.count += later.count
        self.total += later.total
        self._squares += later._squares
        self._counts.update(later._counts)

    def __deepcopy__(self, memo: object) -> Distribution:
        copy = Distribution()
        copy._absorb(self)
        return copy


def _precision(value: int) -> int:
    """The place value of the last digit that is kept."""
    return int(10 ** max(0, len(str(abs(value))) - _DIGITS))


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t: from a table, then by its Cornish-Fisher expansion."""
    if freedom <= len(_T_FOR_FEW):
        return _T_FOR_FEW[freedom - 1]
    first = (_Z**3 + _Z) / 4
    second = (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96
    third = (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384
    return _Z + first / freedom + second / freedom**2 + third / freedom**3
