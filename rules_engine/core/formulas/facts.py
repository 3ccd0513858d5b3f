"""The leaves of a formula: what it can know about the game, the turn and a match."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine.core.grid.board import cells_of, layers_of, tiles_of
from rules_engine.core.grid.match import Match, unique_of, value_of
from rules_engine.core.resolution.formula import Node
from rules_engine.core.resolution.rulebook import Rulebook
from rules_engine.core.resolution.turn import Turn, stamp_of, tally_of
from rules_engine.support.errors import PluginError
from rules_engine.support.integers import LARGEST, add, overflow


@final
class Counter(Node):
    def __init__(self, slot: i64) -> None:
        self.slot: Final = slot

    def value(self, turn: Turn) -> i64:
        return turn.position.memory[self.slot]


@final
class Score(Node):
    def value(self, turn: Turn) -> i64:
        return turn.position.memory[turn.player]


@final
class Player(Node):
    def value(self, turn: Turn) -> i64:
        return turn.player


@final
class Played(Node):
    def value(self, turn: Turn) -> i64:
        return i64(turn.played)


@final
class Chain(Node):
    def value(self, turn: Turn) -> i64:
        return turn.chain


@final
class Stuck(Node):
    def __init__(self, book: Rulebook) -> None:
        self.book: Final = book

    def value(self, turn: Turn) -> i64:
        return i64(self.book.moves is not None and not turn.position.can_move())


@final
class Tallied(Node):
    def __init__(self, indices: list[int], whole_turn: bool) -> None:
        self.indices: Final = vec[i64](indices)
        self.whole_turn: Final = whole_turn

    def value(self, turn: Turn) -> i64:
        total: i64 = 0
        for index in self.indices:
            total += tally_of(turn).count(index, self.whole_turn)
        return total


@final
class Count(Node):
    """How many of the cells from `start` up to `stop` hold one of some tiles."""

    def __init__(self, tiles: vec[bool], start: i64, stop: i64) -> None:
        self.tiles: Final = tiles
        self.start: Final = start
        self.stop: Final = stop

    def value(self, turn: Turn) -> i64:
        cells, tiles = cells_of(turn.board), self.tiles
        total: i64 = 0
        for cell in range(self.start, self.stop):
            total += i64(tiles[i64(cells[cell])])
        return total


@final
class CountIsZero(Node):
    """`count(...) == 0`, which can stop at the first tile."""

    def __init__(self, count: Count) -> None:
        self.count: Final = count

    def value(self, turn: Turn) -> i64:
        return i64(turn.board.find(self.count.tiles, self.count.start) >= self.count.stop)


@final
class LayerTotal(Node):
    def __init__(self, index: i64) -> None:
        self.index: Final = index

    def value(self, turn: Turn) -> i64:
        board = turn.board
        layers = layers_of(board)
        total: i64 = 0
        for i in range(self.index * board.size, (self.index + 1) * board.size):
            total += i64(layers[i])
        return total


@final
class Colors(Node):
    def value(self, turn: Turn) -> i64:
        seen = vec[bool]([False] * len(tiles_of(turn.board).keys))
        total: i64 = 0
        for match in turn.matches:
            total += i64(not seen[match.code])
            seen[match.code] = True
        return total


@final
class Kept(Node):
    """Something about the whole board, worked out once for all its matches."""

    def __init__(self, node: Node) -> None:
        self.node: Final = node

    def value(self, turn: Turn) -> i64:
        kept, now = tally_of(turn).kept, stamp_of(turn)
        stamp, value = kept.get(self, (-1, 0))
        if stamp != now:
            value = self.node.value(turn)
            kept[self] = (now, value)
        return value


@final
class Sum(Node):
    def __init__(self, term: Node) -> None:
        self.term: Final = term

    def value(self, turn: Turn) -> i64:
        subject = tally_of(turn).match
        total: i64 = 0
        for match in turn.matches:
            tally_of(turn).match = match
            total = add(total, self.term.value(turn))
        tally_of(turn).match = subject
        return total


class MatchFact(Node):
    def value(self, turn: Turn) -> i64:
        match = tally_of(turn).match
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
