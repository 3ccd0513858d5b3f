"""What a formula can know about a cell only from the whole board. Each is worked out for all."""

from __future__ import annotations

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine.core.formulas.cell_facts import CellFact, value_at
from rules_engine.core.grid.geometry import Grid
from rules_engine.core.grid.marked import MarkedCells
from rules_engine.core.resolution.formula import Node
from rules_engine.core.resolution.progress import Phase
from rules_engine.core.resolution.turn import Turn, progress_of, stamp_of, subject_of


@final
class Findings:
    """A number for each cell."""

    def __init__(self, size: i64) -> None:
        self.numbers: Final = vec[i64]([0] * size)


class Survey(CellFact):
    def of(self, turn: Turn, cell: i64) -> i64:
        kept, now = subject_of(turn).kept, stamp_of(turn)
        known = kept.get(self)
        if known is None or known[0] != now:
            findings = Findings(turn.board.size)
            self.fill(turn, findings.numbers)
            known = kept[self] = (now, findings)
        return cast(Findings, known[1]).numbers[cell]

    def fill(self, turn: Turn, numbers: vec[i64]) -> None:
        raise NotImplementedError


@final
class Joined(Survey):
    """Whether cells where `through` holds lead from a cell to one where `to` holds too."""

    def __init__(self, through: Node, to: Node, directions: list[tuple[int, int]]) -> None:
        self.through: Final = through
        self.to: Final = to
        self.directions: Final = directions

    def fill(self, turn: Turn, numbers: vec[i64]) -> None:
        grid = turn.board.grid
        joined, passable = MarkedCells(grid.size), vec[bool]([False] * grid.size)
        for cell in range(grid.size):
            passable[cell] = value_at(self.through, turn, cell) != 0
            if passable[cell] and value_at(self.to, turn, cell):
                joined.add(cell, 1)
        done: i64 = 0
        while done < joined.count:
            numbers[joined.cells[done]] = 1
            for dx, dy in self.directions:
                other = grid.step(joined.cells[done], dx, dy)
                if other >= 0 and passable[other]:
                    joined.add(other, 1)
            done += 1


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
