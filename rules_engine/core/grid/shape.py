"""The one model of a piece that is steered: its cells, turns, kicks and entry."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Final, SupportsIndex, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from rules_engine.support.integers import whole_number

Cell = tuple[int, int]
Place = tuple[int, int, int]

_OFF_ANY_BOARD: Final = (2**40, 0)  # the one try of a quarter turn with no kicks, so that it fails


@final
@mypyc_attr(weakrefs=True)
class Shape:
    """How a piece lies and turns. Its *place* is (x, y, turn), and it enters at `entry`.

    `turns[turn]` has the offset from the place of each of its tiles, in the piece's order. The
    turns follow each other clockwise. `kicks[old, new]` are the shifts that a turn tries, in
    order; by default it tries none but (0, 0). A half turn that is listed is the way out when a
    quarter turn fails. No place has a `y` below `ceiling`, and up to there the sky is free.
    Unless it `tucks`, a column is full from its highest tile down.
    """

    def __init__(
        self, turns: Sequence[Sequence[Cell]], kicks: Mapping[tuple[int, int], Sequence[Cell]],
        entry: Place, ceiling: int, tucks: bool,
    ) -> None:  # fmt: skip
        count = len(turns)
        quarters = [(old, (old + way) % count) for old in range(count) for way in (1, -1)]
        plain = {(old, new): [(0, 0)] for old, new in quarters if old != new}
        self.turns: Final = [list(cells) for cells in turns]
        self.kicks: Final = plain | {pair: list(shifts) for pair, shifts in kicks.items()}
        self.entry: Final = entry
        self.ceiling: Final = ceiling
        self.tucks: Final = tucks
        self._tables: Final = Tables(self.turns, self.kicks)

    def cells(self, x: SupportsIndex, y: SupportsIndex, turn: SupportsIndex = 0) -> list[Cell]:
        """Where each of its tiles is, at a place."""
        left, top = whole_number(x, "x"), whole_number(y, "y")
        cells = self.turns[whole_number(turn, "turn") % len(self.turns)]
        return [(left + dx, top + dy) for dx, dy in cells]

    def as_dict(self) -> dict[str, Any]:
        """The shape as JSON data."""
        kicks = [
            {"from": old, "to": new, "shifts": [list(shift) for shift in shifts]}
            for (old, new), shifts in sorted(self.kicks.items())
        ]
        turns = [[list(cell) for cell in cells] for cells in self.turns]
        more = {"entry": list(self.entry), "ceiling": self.ceiling, "tucks": self.tucks}
        return {"turns": turns, "kicks": kicks} | more

    def __repr__(self) -> str:
        return f"<Shape {self.turns[0]} turns={len(self.turns)} entry={self.entry}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Shape, (self.turns, self.kicks, self.entry, self.ceiling, self.tucks)


@final
class Tables:
    """A shape in machine numbers. Each vector has an x and a y in turn."""

    def __init__(self, turns: list[list[Cell]], kicks: dict[tuple[int, int], list[Cell]]) -> None:
        cells, count = [cell for each in turns for cell in each], len(turns)
        self.turns: Final[i64] = count
        self.margin: Final[i64] = max([abs(dx) for dx, _ in cells])
        self.highest: Final[i64] = min([dy for _, dy in cells])
        self.lefts: Final = vec[i64]([min([dx for dx, _ in each]) for each in turns])
        self.rights: Final = vec[i64]([max([dx for dx, _ in each]) for each in turns])
        self.cells: Final = vec[vec[i64]]([_flat(each) for each in turns])
        # For each turn: those clockwise, those anticlockwise, and those of the half turn.
        ways = [(old, (old + way) % count) for old in range(count) for way in (1, -1, 2)]
        self.ends: Final = vec[i64]([new for _, new in ways])
        self.kicks: Final = vec[vec[i64]]([_flat(kicks.get(way, [])) for way in ways])
        self.tries: Final[list[list[Kick]]] = [[] for _ in turns]  # the same, end to end
        for index, (old, new) in enumerate(ways):
            is_half = index % 3 == 2
            shifts = kicks.get((old, new)) or ([] if is_half else [_OFF_ANY_BOARD])
            self.tries[old] += [Kick(each, new, i == 0, is_half) for i, each in enumerate(shifts)]


@final
class Kick:
    def __init__(self, shift: Cell, turn: i64, is_first: bool, is_half: bool) -> None:
        self.dx: Final[i64] = shift[0]
        self.dy: Final[i64] = shift[1]
        self.turn: Final = turn
        self.is_first: Final = is_first
        self.is_half: Final = is_half


def _flat(cells: list[Cell]) -> vec[i64]:
    return vec[i64]([number for cell in cells for number in cell])


def tables_of(shape: Shape) -> Tables:
    return shape._tables  # noqa: SLF001
