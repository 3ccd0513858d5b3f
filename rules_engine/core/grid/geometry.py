"""Where cells are, and which lie next to which."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

from rules_engine.core.grid.bits import Shift, Shifts
from rules_engine.support.annotations import Int
from rules_engine.support.errors import BoardError
from rules_engine.support.integers import native, quotient, whole_numbers
from rules_engine.support.wording import quote

NOWHERE: Final = -1
DIRECTIONS: Final = ("down", "up", "left", "right")

_AXES: Final = {"horizontal": [(1, 0)], "vertical": [(0, 1)], "diagonal": [(-1, 1), (1, 1)]}
_SLANTED: Final = [(-1, 1), (0, 1)]


@final
@mypyc_attr(acyclic=True, weakrefs=True)
class Grid:
    """The shape of a board: `width`, `height`, `size`, `hidden_rows`, and whether it is `hex`.

    A cell's id is `y * width + x`. A direction is a pair of numbers for `step`. On a hex grid odd
    rows sit half a cell to the right, and (0, 1) leads down and to the right.
    """

    def __init__(self, width: i64, height: i64, hidden_rows: i64, hex: bool = False) -> None:
        self.width: Final[Int] = width
        self.height: Final[Int] = height
        self.size: Final[Int] = width * height
        self.hidden_rows: Final[Int] = hidden_rows
        self.hex: Final = hex
        self._shifts: Shifts | None = None

    def cell(self, x: i64, y: i64) -> Int:
        """The id of (x, y); -1 if that is off the board."""
        if native(x | y) < 0 or x >= self.width or y >= self.height:
            return NOWHERE
        return i64(y) * self.width + i64(x)

    def xy(self, cell: i64) -> tuple[Int, Int]:
        """The cell with this id, as (x, y)."""
        y = quotient(native(cell), self.width)
        return i64(cell - y * self.width), i64(y)

    def step(self, cell: i64, dx: i64, dy: i64) -> Int:
        """The id of the cell that lies in a direction from another; -1 if it is off the board."""
        y = quotient(cell, self.width)
        slant = ((y + dy) >> 1) - (y >> 1) if self.hex else i64(0)
        return self.cell(cell - y * self.width + dx + slant, y + dy)

    def axes(self, names: Iterable[str]) -> list[tuple[int, int]]:
        """A direction, rightward or downward, along each "horizontal", "vertical" or "diagonal".

        On a hex grid, each of the last two means both slanted axes.
        """
        wanted = list(names)
        if self.hex:
            slants = "vertical" in wanted or "diagonal" in wanted
            return [(1, 0)] * ("horizontal" in wanted) + _SLANTED * slants
        return [step for name, steps in _AXES.items() if name in wanted for step in steps]

    def directions(self, diagonals: object = False) -> list[tuple[int, int]]:
        """The way to each of a cell's neighbours."""
        forward = self.axes([name for name in _AXES if diagonals or name != "diagonal"])
        return forward + [(-dx, -dy) for dx, dy in forward]

    def __deepcopy__(self, memo: object) -> Grid:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Grid, (self.width, self.height, self.hidden_rows, self.hex)


def shifts_of(grid: Grid, dx: int, dy: int) -> list[Shift]:
    """`Grid.step` for every cell at once."""
    shifts = grid._shifts  # noqa: SLF001
    if shifts is None:
        shifts = grid._shifts = Shifts(int(grid.width), int(grid.height), grid.hex)  # noqa: SLF001
    return shifts.of(dx, dy)


def checked(grid: Grid, cell: i64) -> i64:
    """An id that a part gave."""
    if cell | 0 < 0 or cell >= grid.size:  # `| 0` refuses a float, as compiled code does
        raise _off_board(grid, native(cell))
    return i64(cell)  # interpreted, it may be a NumPy integer


def cell_id(grid: Grid, cell: object) -> i64:
    """The id of a cell that a caller gave as (x, y) or as an id."""
    width, height = int(grid.width), int(grid.height)
    if isinstance(cell, tuple) and len(cell) == 2:
        x, y = cell[0], cell[1]
        if type(x) is int and type(y) is int and 0 <= x < width and 0 <= y < height:
            return y * width + x
    numbers = whole_numbers(cell)
    if numbers is not None and len(numbers) == 2:
        if 0 <= numbers[0] < width and 0 <= numbers[1] < height:
            return numbers[1] * width + numbers[0]
    else:
        numbers = whole_numbers([cell])
        if numbers is None:
            raise BoardError(f"a cell is (x, y) or an id, not {quote(cell)}")
        if 0 <= numbers[0] < width * height:
            return numbers[0]
    raise _off_board(grid, cell)


def _off_board(grid: Grid, cell: object) -> BoardError:
    return BoardError(f"cell {quote(cell)} is off the {grid.width}x{grid.height} board")
