"""What a formula can know about one match."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine.core.grid.match import Match, unique_of, value_of
from rules_engine.core.resolution.formula import Node
from rules_engine.core.resolution.turn import Turn, subject_of
from rules_engine.support.errors import PluginError
from rules_engine.support.integers import LARGEST, overflow


class MatchFact(Node):
    def value(self, turn: Turn) -> i64:
        match = subject_of(turn).match
        if match is None:
            raise TypeError("a formula about a match was not given one")
        return self.of(match)

    def of(self, match: Match) -> i64:
        raise NotImplementedError


@final
class Size(MatchFact):
    def of(self, match: Match) -> i64:
        return len(match.ids)


@final
class Unique(MatchFact):
    def of(self, match: Match) -> i64:
        return unique_of(match)


@final
class DetectorIndex(MatchFact):
    def of(self, match: Match) -> i64:
        return match.detector


@final
class Lines(MatchFact):
    def of(self, match: Match) -> i64:
        return len(match.lines)


@final
class Length(MatchFact):
    def of(self, match: Match) -> i64:
        longest: i64 = 0
        for line in match.lines:
            longest = max(longest, len(line.ids))
        return longest


@final
class Extent(MatchFact):
    """The width or the height of the box round a match."""

    def __init__(self, across: bool, width: i64) -> None:
        self.width: Final = width
        self.across: Final = across

    def of(self, match: Match) -> i64:
        low: i64 = LARGEST
        high: i64 = 0
        for cell in match.ids:
            place = cell % self.width if self.across else cell // self.width
            low, high = min(low, place), max(high, place)
        return high - low + 1


@final
class ByTile(MatchFact):
    def __init__(self, numbers: list[int]) -> None:
        self.numbers: Final = vec[i64](numbers)

    def of(self, match: Match) -> i64:
        return self.numbers[match.code]


@final
class Given(MatchFact):
    """A number that a detector attached to its match; 0 for another detector's."""

    def __init__(self, name: str, givers: dict[int, str]) -> None:
        self.name: Final = name
        self.givers: Final = givers  # the labels of the detectors that promise it, by index

    def of(self, match: Match) -> i64:
        number = value_of(match, self.name)
        if number is None:
            if match.detector in self.givers:
                label = self.givers[match.detector]
                raise PluginError(f"{label} made a match without the value {self.name!r}")
            return 0
        if abs(number) > LARGEST:
            raise overflow()
        return number
