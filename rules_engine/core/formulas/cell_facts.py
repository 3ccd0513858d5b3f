"""What a formula can know about one cell."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine.core.grid.board import layers_of, tiles_of
from rules_engine.core.resolution.formula import Node
from rules_engine.core.resolution.turn import Turn, progress_of, subject_of
from rules_engine.support.integers import LARGEST, add


class CellFact(Node):
    def value(self, turn: Turn) -> i64:
        return self.of(turn, subject_of(turn).cell)

    def of(self, turn: Turn, cell: i64) -> i64:
        raise NotImplementedError


@final
class Coordinate(CellFact):
    def __init__(self, across: bool) -> None:
        self.across: Final = across

    def of(self, turn: Turn, cell: i64) -> i64:
        x, y = turn.board.grid.xy(cell)
        return x if self.across else y


@final
class InTopRow(Node):
    def value(self, turn: Turn) -> i64:
        return i64(subject_of(turn).cell < turn.board.width)


@final
class Content(CellFact):
    """A number for each tile code."""

    def __init__(self, numbers: list[int]) -> None:
        self.numbers: Final = vec[i64](numbers)

    def of(self, turn: Turn, cell: i64) -> i64:
        return self.numbers[turn.board.code(cell)]


@final
class Under(CellFact):
    def __init__(self, layer: i64) -> None:
        self.layer: Final = layer

    def of(self, turn: Turn, cell: i64) -> i64:
        return i64(layers_of(turn.board)[self.layer * turn.board.size + cell])


@final
class IsOrigin(CellFact):
    def of(self, turn: Turn, cell: i64) -> i64:
        return i64(cell == turn.origin)


@final
class Mine(CellFact):
    def of(self, turn: Turn, cell: i64) -> i64:
        return i64(tiles_of(turn.board).owners[turn.board.code(cell)] == turn.player)


@final
class Touched(CellFact):
    def of(self, turn: Turn, cell: i64) -> i64:
        return i64(progress_of(turn).touched.marks[cell])


@final
class InMatch(CellFact):
    def of(self, turn: Turn, cell: i64) -> i64:
        only = subject_of(turn).only
        return i64(turn.is_matched(cell) if only is None else cell in only.ids)


@final
class Beside(CellFact):
    """At how many of a cell's neighbours a formula holds."""

    def __init__(self, test: Node, directions: list[tuple[int, int]]) -> None:
        self.test: Final = test
        self.directions: Final = directions

    def of(self, turn: Turn, cell: i64) -> i64:
        count: i64 = 0
        for dx, dy in self.directions:
            other = turn.board.grid.step(cell, dx, dy)
            count += i64(other >= 0 and value_at(self.test, turn, other) != 0)
        return count


@final
class Alike(CellFact):
    """Whether a cell matches as the one at an offset does."""

    def __init__(self, dx: Node, dy: Node) -> None:
        self.dx: Final = dx
        self.dy: Final = dy

    def of(self, turn: Turn, cell: i64) -> i64:
        board, keys = turn.board, tiles_of(turn.board).keys
        key = keys[board.code(cell)]
        if not key:
            return 0
        dx, dy = self.dx.value(turn), self.dy.value(turn)
        is_near = -board.size < dx < board.size and -board.size < dy < board.size
        other = board.grid.step(cell, dx, dy) if is_near else i64(-1)
        return i64(other >= 0 and keys[board.code(other)] == key)


@final
class Total(Node):
    """A cell formula added over the board; or, if it `counts`, the cells at which it holds."""

    def __init__(self, term: Node, counts: bool) -> None:
        self.term: Final = term
        self.counts: Final = counts

    def value(self, turn: Turn) -> i64:
        total: i64 = 0
        for cell in range(turn.board.size):
            value = value_at(self.term, turn, cell)
            total = total + i64(value != 0) if self.counts else add(total, value)
        return total


@final
class Most(Node):
    """The greatest value of a cell formula."""

    def __init__(self, term: Node) -> None:
        self.term: Final = term

    def value(self, turn: Turn) -> i64:
        board, most = turn.board, i64(-LARGEST)
        for cell in range(board.size):
            if not tiles_of(board).holes[board.code(cell)]:
                most = max(most, value_at(self.term, turn, cell))
        return most


def value_at(term: Node, turn: Turn, cell: i64) -> i64:
    if tiles_of(turn.board).holes[turn.board.code(cell)]:
        return 0
    subject = subject_of(turn)
    outer, subject.cell = subject.cell, cell
    value = term.value(turn)
    subject.cell = outer
    return value


def holding(test: Node, turn: Turn) -> vec[bool]:
    """By cell, whether a formula holds."""
    board, holes = turn.board, tiles_of(turn.board).holes
    holds = vec[bool]([False] * board.size)
    if isinstance(test, Content):
        numbers = test.numbers
        by_code = vec[bool]([numbers[code] != 0 and not holes[code] for code in range(len(holes))])
        for cell in range(board.size):
            holds[cell] = by_code[board.code(cell)]
    else:
        for cell in range(board.size):
            holds[cell] = value_at(test, turn, cell) != 0
    return holds
