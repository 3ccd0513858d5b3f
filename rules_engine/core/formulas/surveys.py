"""What a formula can know about a cell only from the whole board. Each is worked out for all."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64, u8

from rules_engine.core.formulas.cell_facts import holding, value_at
from rules_engine.core.grid.board import cells_of, tiles_of
from rules_engine.core.grid.geometry import Grid
from rules_engine.core.resolution.formula import Node
from rules_engine.core.resolution.progress import Phase
from rules_engine.core.resolution.turn import Turn, progress_of, stamp_of, subject_of

_LEFT: Final = 1  # marks, for `Joined`
_JOINED: Final = 2


class Survey(Node):
    """Its numbers are kept until anything changes. They are by cell, unless a subclass says not."""

    def value(self, turn: Turn) -> i64:
        return self.at(turn, subject_of(turn).cell)

    @final
    def at(self, turn: Turn, index: i64) -> i64:
        subject, now = subject_of(turn), stamp_of(turn)
        if subject.survey is not self or subject.surveyed_at != now:
            self._take_up(turn, now)
        return subject.numbers[index]

    @final
    def _take_up(self, turn: Turn, now: i64) -> None:
        subject = subject_of(turn)
        known = subject.kept_for(self)
        if known.stamp != now:
            numbers = vec[i64]([0] * self.size(turn))
            self.fill(turn, numbers)
            known.stamp, known.numbers = now, numbers
        subject.survey, subject.surveyed_at = self, now
        subject.numbers = known.numbers

    def size(self, turn: Turn) -> i64:
        return turn.board.size

    def fill(self, turn: Turn, numbers: vec[i64]) -> None:
        raise NotImplementedError


@final
class OnBoard(Survey):
    """How many cells hold a formula's tile, or one that matches as it."""

    def value(self, turn: Turn) -> i64:
        return self.at(turn, subject_of(turn).code)

    def size(self, turn: Turn) -> i64:
        return len(tiles_of(turn.board).keys)

    def fill(self, turn: Turn, numbers: vec[i64]) -> None:
        keys, own = tiles_of(turn.board).keys, numbers[:]
        for tile in cells_of(turn.board):
            own[i64(tile)] += 1
        for code in range(len(own)):
            numbers[code] += own[code]
            if i64(keys[code]) != code:
                numbers[i64(keys[code])] += own[code]


@final
class Joined(Survey):
    """Whether cells where `through` holds lead from a cell to one where `to` holds too."""

    def __init__(self, through: Node, to: Node, directions: list[tuple[int, int]]) -> None:
        self.through: Final = through
        self.to: Final = to
        in_reading_order = sorted([(dy, dx) for dx, dy in directions])
        self.dx: Final = vec[i64]([dx for _, dx in in_reading_order])
        self.dy: Final = vec[i64]([dy for dy, _ in in_reading_order])

    def fill(self, turn: Turn, numbers: vec[i64]) -> None:
        """It marks a copy of the board with a margin, in which each direction is one stride.

        Most cells are joined through an earlier one, so only the others need a flood.
        """
        grid, through = turn.board.grid, holding(self.through, turn)
        width, pitch = i64(grid.width), i64(grid.width) + 2
        strides = vec[i64]([self.dy[i] * pitch + self.dx[i] for i in range(len(self.dx))])
        backward, marks = strides[: len(strides) // 2], vec[u8]([0] * (pitch * (grid.height + 2)))
        left = vec[i64]()  # a cell, and its place in the copy
        for y in range(grid.height):
            shift = _in_the_copy(grid, y) - y * width
            for cell in range(y * width, (y + 1) * width):
                if not through[cell]:
                    continue
                place = cell + shift
                if _is_beside_joined(marks, place, backward) or value_at(self.to, turn, cell):
                    marks[place], numbers[cell] = _JOINED, 1
                else:
                    marks[place], left = _LEFT, append(append(left, cell), place)
        for i in range(0, len(left), 2):
            if marks[left[i + 1]] == _LEFT and _is_beside_joined(marks, left[i + 1], strides):
                _flood(marks, left[i + 1], strides)
        for i in range(0, len(left), 2):
            numbers[left[i]] = i64(marks[left[i + 1]] == _JOINED)


def _is_beside_joined(marks: vec[u8], place: i64, strides: vec[i64]) -> bool:
    near = u8(0)
    for stride in strides:
        near |= marks[place + stride]
    return near & _JOINED != 0


def _flood(marks: vec[u8], place: i64, strides: vec[i64]) -> None:
    waiting, marks[place] = vec[i64]([place]), _JOINED
    while len(waiting):
        waiting, place = pop(waiting)
        for stride in strides:
            if marks[place + stride] == _LEFT:
                waiting, marks[place + stride] = append(waiting, place + stride), _JOINED


def _in_the_copy(grid: Grid, y: i64) -> i64:
    """Where a row starts. Those of a hex grid slip sideways, to straighten its axes."""
    return (y + 1) * (grid.width + 2) + 1 - (y >> 1) * i64(grid.hex)


@final
class Above(Survey):
    """At how many of the cells over a cell a formula holds."""

    def __init__(self, test: Node) -> None:
        self.test: Final = test

    def fill(self, turn: Turn, numbers: vec[i64]) -> None:
        holds, width = holding(self.test, turn), i64(turn.board.width)
        for cell in range(width, len(numbers)):
            numbers[cell] = numbers[cell - width] + i64(holds[cell - width])


@final
class InLine(Survey):
    """At how many cells of a cell's row or column a formula holds; or of the run through it."""

    def __init__(self, test: Node, across: bool, unbroken: bool) -> None:
        self.test: Final = test
        self.across: Final = across
        self.unbroken: Final = unbroken

    def fill(self, turn: Turn, numbers: vec[i64]) -> None:
        width, height = i64(turn.board.width), i64(turn.board.height)
        for line in range(height if self.across else width):
            if self.across:
                self._fill_line(turn, numbers, line * width, 1, width)
            else:
                self._fill_line(turn, numbers, line, width, height)

    def _fill_line(self, turn: Turn, numbers: vec[i64], first: i64, stride: i64, size: i64) -> None:
        start, count = i64(0), i64(0)
        for index in range(size + 1):
            if index < size and value_at(self.test, turn, first + index * stride):
                count += 1
            elif index == size or self.unbroken:
                for earlier in range(start, index):
                    numbers[first + earlier * stride] = count
                start, count = index + 1, 0


@final
class Enclosed(Survey):
    """Whether the loop that the turn's path ends in goes round a cell."""

    def fill(self, turn: Turn, numbers: vec[i64]) -> None:
        now, grid = progress_of(turn), turn.board.grid
        has_ended = now.played and Phase.MOVE < now.phase < Phase.DONE
        path = now.path if has_ended else turn.position.path
        loop = path[path.index(path[-1]) :] if path else ()
        for index in range(1, len(loop)):
            _flip_beyond(
                grid, numbers, min(loop[index - 1], loop[index]), max(loop[index - 1], loop[index])
            )
        for cell in loop:
            numbers[cell] = 0


def _flip_beyond(grid: Grid, numbers: vec[i64], upper: i64, lower: i64) -> None:
    """A cell is inside if an odd number of the loop's steps go down from its row, to its left."""
    row = upper // grid.width
    for cell in range(upper + 1, (row + 1) * grid.width if lower // grid.width > row else upper):
        numbers[cell] ^= 1
