"""The leaves of a formula: what it can know about the game and the turn."""

from __future__ import annotations

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine.core.grid.board import cells_of, layers_of
from rules_engine.core.resolution.formula import Node
from rules_engine.core.resolution.state import State
from rules_engine.core.resolution.turn import Turn, progress_of, see_as, stamp_of, subject_of
from rules_engine.support.integers import add

OF_THE_TURN: Final = ("chain", "played", "player", "move", "placed", "changed")
OF_THE_TIME: Final = ("spin", "dealt", "live", "frame", "beat", "fell")
_PLENTY: Final = 1_000_000  # of a tile, where pieces never run out


@final
class Counter(Node):
    def __init__(self, slot: i64) -> None:
        self.slot = slot  # set late, for one that a later part adds

    def value(self, turn: Turn) -> i64:
        return turn.position.memory[self.slot]


@final
class OwnCounter(Node):
    def __init__(self, first_slot: i64) -> None:
        self.first_slot: Final = first_slot

    def value(self, turn: Turn) -> i64:
        return turn.position.memory[self.first_slot + turn.player]


@final
class Lead(Node):
    """The mover's points, less those of the best rival."""

    def __init__(self, players: i64) -> None:
        self.players: Final = players

    def value(self, turn: Turn) -> i64:
        scores = turn.position.memory
        rivals = [scores[player] for player in range(self.players) if player != turn.player]
        return add(scores[turn.player], -max(rivals) if rivals else i64(0))


@final
class Rival(Node):
    """A formula as the next player would see it."""

    def __init__(self, node: Node, players: i64) -> None:
        self.node: Final = node
        self.players: Final = players

    def value(self, turn: Turn) -> i64:
        mover = turn.player
        see_as(turn, (mover + 1) % self.players)
        try:
            return self.node.value(turn)
        finally:
            see_as(turn, mover)


@final
class OfTheTurn(Node):
    def __init__(self, name: str) -> None:
        self.which: Final[i64] = OF_THE_TURN.index(name)

    def value(self, turn: Turn) -> i64:
        now, which = progress_of(turn), self.which
        if which < 3:
            return now.chain if which == 0 else i64(now.played) if which == 1 else turn.player
        return now.which if which == 3 else now.placed if which == 4 else now.changed


@final
class OfTheTime(Node):
    def __init__(self, name: str) -> None:
        self.which: Final[i64] = OF_THE_TIME.index(name)

    def value(self, turn: Turn) -> i64:
        state, which = cast(State, turn.position), self.which
        now = state.moment
        if which == 1:
            return state.dealt
        if now is None:
            return turn.spin if which == 0 else i64(0)
        if which < 3:
            return now.spin if which == 0 else i64(1)
        return now.frame if which == 3 else i64(now.beat) if which == 4 else now.fell


@final
class Number(Node):
    """One of the numbers of the move's tuple; 0 if it has no such."""

    def __init__(self, index: int) -> None:
        self.index: Final = index

    def value(self, turn: Turn) -> i64:
        numbers = progress_of(turn).move
        return numbers[self.index] if turn.played and self.index < len(numbers) else 0


@final
class Roll(Node):
    def __init__(self, sides: Node) -> None:
        self.sides: Final = sides

    def value(self, turn: Turn) -> i64:
        sides = self.sides.value(turn)
        return turn.random.below(sides) if sides > 1 else i64(0)


@final
class Stuck(Node):
    """Whether no move can be played; or none of one of several."""

    def __init__(self, which: i64 = -1) -> None:
        self.which: Final = which

    def value(self, turn: Turn) -> i64:
        state = cast(State, turn.position)
        if self.which < 0:
            return i64(not state.can_move())
        return i64(not state.book.move_kinds[self.which].any_legal(state))


@final
class Tallied(Node):
    def __init__(self, indices: list[int], whole_turn: bool) -> None:
        self.indices: Final = vec[i64](indices)
        self.whole_turn: Final = whole_turn

    def value(self, turn: Turn) -> i64:
        tally, total = progress_of(turn).tally, i64(0)
        if self.whole_turn and not tally.used:
            return 0
        for index in self.indices:
            total += tally.of_turn(index) if self.whole_turn else tally.of_step(index)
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
        if self.stop - self.start == len(cells):  # this loop checks no index
            for code in cells:
                total += i64(tiles[i64(code)])
        else:
            for cell in range(self.start, self.stop):
                total += i64(tiles[i64(cells[cell])])
        return total


@final
class CountAt(Node):
    """`Count` in a cell that formulas name, or with no `x` in a row. Off the board it is 0."""

    def __init__(self, tiles: vec[bool], x: Node | None, y: Node) -> None:
        self.tiles: Final = tiles
        self.x: Final = x
        self.y: Final = y

    def value(self, turn: Turn) -> i64:
        board, x = turn.board, self.x
        first = board.grid.cell(i64(0) if x is None else x.value(turn), self.y.value(turn))
        if first < 0:
            return 0
        total: i64 = 0
        for cell in range(first, first + (board.width if x is None else i64(1))):
            total += i64(self.tiles[board.code(cell)])
        return total


@final
class CountIsZero(Node):
    """`count(...) == 0`, which can stop at the first tile. Tiles gather at one end or the other."""

    def __init__(self, count: Count) -> None:
        self.count: Final = count

    def value(self, turn: Turn) -> i64:
        cells, tiles = cells_of(turn.board), self.count.tiles
        first, last = self.count.start, self.count.stop - 1
        while first <= last and not (tiles[i64(cells[first])] or tiles[i64(cells[last])]):
            first, last = first + 1, last - 1
        return i64(first > last)


@final
class Coming(Node):
    """How many of some tiles are in the pieces that the mover has yet to play."""

    def __init__(self, tiles: vec[bool]) -> None:
        self.tiles: Final = tiles

    def value(self, turn: Turn) -> i64:
        state = cast(State, turn.position)
        dealer, future = state.book.dealer, state.future
        if dealer is None or future.endless:
            return 0 if dealer is None else _PLENTY
        total = self._among(state.piece)
        for index in range(state.dealt + dealer.hand - future.first, len(future.known)):
            total += self._among(future.known[index])
        return total

    def _among(self, piece: tuple[int, ...]) -> i64:
        total: i64 = 0
        for code in piece:
            total += i64(self.tiles[code])
        return total


@final
class OfTile(Node):
    """A number for each tile code, in a formula about a tile."""

    def __init__(self, numbers: list[int]) -> None:
        self.numbers: Final = vec[i64](numbers)

    def value(self, turn: Turn) -> i64:
        return self.numbers[subject_of(turn).code]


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
        if len(turn.matches) < 2:
            return len(turn.matches)
        seen, total = i64(0), i64(0)
        for match in turn.matches:
            if match.code > 62:
                return len({each.code for each in turn.matches})
            total += ~seen >> match.code & 1
            seen |= i64(1) << match.code
        return total


@final
class Kept(Node):
    """Something about the whole board, worked out once for all its matches or cells."""

    def __init__(self, node: Node) -> None:
        self.node: Final = node

    def value(self, turn: Turn) -> i64:
        now, known = stamp_of(turn), subject_of(turn).kept_for(self)
        if known.stamp != now:
            known.value = self.node.value(turn)
            known.stamp = now
        return known.value


@final
class Fresh(Node):
    """The root of a formula whose `Kept` parts may depend on counters, which have no stamp."""

    def __init__(self, node: Node) -> None:
        self.node: Final = node

    def value(self, turn: Turn) -> i64:
        subject_of(turn).forget()
        return self.node.value(turn)


@final
class Sum(Node):
    def __init__(self, term: Node, whole_turn: bool) -> None:
        self.whole_turn: Final = whole_turn
        self.term: Final = term

    def value(self, turn: Turn) -> i64:
        subject = subject_of(turn).match
        total: i64 = 0
        for match in progress_of(turn).tally.matches if self.whole_turn else turn.matches:
            subject_of(turn).match = match
            total = add(total, self.term.value(turn))
        subject_of(turn).match = subject
        return total
