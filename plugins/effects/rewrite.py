"""The effect `rewrite`."""

from dataclasses import dataclass, field

from rules_engine import Effect, Setup

from .._drawings import Drawing, rows_of
from .._options import ANY_GRID, Rule, Tiles
from .common import choice
from .workers.rewrite import KEPT, Plan, Rewriting

_LONGEST = 64


@dataclass
class Rewrite(Effect):
    """Where the board looks like one drawing, it is changed at once to look like another.

    The first mark of the drawing that is no dot is its anchor. A tile that goes is spent.
    """

    before: str | list[str] = field(metadata={"ruleset_key": "from"})
    """A drawing as for the `pattern` detector, such as `"abba"`. In one row, `+` repeats the mark
    before it, up to a length of 64."""
    to: str | list[str]
    """One of the same size, such as `"a__a"`. A letter moves or copies the tile that had it, or
    else puts the legend's tile there. `_` empties a cell, and `.` or `?` leaves it."""
    legend: dict[str, Tiles] = field(default_factory=dict)
    """Letters that stand for certain tiles, such as `{ b = "@" }`."""
    rotations: bool = False
    """Whether quarter turns of it apply too."""
    mirrors: bool = False
    """Whether its left-right mirror image applies too."""
    diagonals: bool = False
    """Whether a drawing of one row also applies along the diagonals."""
    where: Rule | None = None
    """A cell formula for where its anchor may be."""
    count: Rule | None = None
    """A turn formula for how many places to pick at random; by default all, in reading order."""
    each: bool = False
    """Each anchor is rewritten once, in reading order, in one of its ways at random."""
    otherwise: str | None = None
    """With `each`: the tile that an anchor becomes if it has no way."""

    grids = ANY_GRID

    def bind(self, setup: Setup) -> Effect:
        if self.each and self.count is not None:
            setup.refuse("each rewrites every anchor, so it takes no count", "count")
        if self.otherwise is not None and not self.each:
            setup.refuse("this needs each = true", "otherwise")
        forms, plans = [], []
        for before, after in self._lengths(setup):
            drawing = Drawing(setup, before, self.legend, "from")
            ways = drawing.forms(self.rotations, self.mirrors, self.diagonals)
            forms += [drawing.template(way, drawing.marks) for way in ways]
            plans += [_plan(setup, drawing, _targets(setup, drawing, after))] * len(ways)
        return Rewriting(
            forms,
            plans,
            choice(setup, self.where, self.count),
            _anchors(setup, drawing),
            self.each,
            0 if self.otherwise is None else setup.code(self.otherwise, "otherwise"),
        )

    def _lengths(self, setup: Setup) -> list[tuple[list[str], list[str]]]:
        """The two drawings, with a repeated mark written out to each length that could fit."""
        before, after = rows_of(self.before), rows_of(self.to)
        place = "".join(before).find("+")
        if place < 0:
            return [(before, after)]
        if len(before) > 1 or place == 0 or [row.find("+") for row in after] != [place]:
            setup.refuse(
                "one + follows a mark, in drawings of one row, at the same place in both", "to"
            )
            return [(["?"], ["?"])]
        longest = min(max(setup.width, setup.height, len(before[0])), _LONGEST) - len(before[0]) + 2
        return [
            ([_repeated(before[0], place, more)], [_repeated(after[0], place, more)])
            for more in range(max(1, longest))
        ]


def _repeated(row: str, place: int, more: int) -> str:
    return row.replace("+", row[place - 1] * more, 1)


def _targets(setup: Setup, drawing: Drawing, rows: list[str]) -> list[str]:
    """The mark that each of the first drawing's cells is to have."""
    if [*map(len, rows)] != [*map(len, drawing.rows)]:
        size = f"{len(drawing.rows[0])}x{len(drawing.rows)}"
        setup.refuse(f"it must be the same size as `from`, which is {size}", "to")
        return drawing.marks
    pairs = list(zip("".join(drawing.rows), "".join(rows), strict=True))
    if any(old == "." != new for old, new in pairs):
        setup.refuse("it cannot change a cell that `from` has as a dot: draw ? or _ there", "to")
    return [old if new in ".?" else new for old, new in pairs if old != "."]


def _anchors(setup: Setup, drawing: Drawing) -> list[bool]:
    """By tile code, what the first cell might hold."""
    mark = drawing.marks[0]
    if mark in drawing.legend:
        return drawing.legend[mark]
    if mark == "_":
        return [True] + [False] * len(setup.tiles)
    return [False] + [not tile.hole if mark == "?" else bool(tile.matches) for tile in setup.tiles]


def _plan(setup: Setup, drawing: Drawing, targets: list[str]) -> Plan:
    marks, changing = drawing.marks, [i for i, m in enumerate(drawing.marks) if m != targets[i]]
    leaving = [i for i in changing if marks[i] != "_"]
    moves, sources, codes = [], [KEPT] * len(marks), [0] * len(marks)
    for index in (i for i in changing if targets[i] != "_"):
        mark = targets[index]
        mover = next((i for i in leaving if marks[i] == mark), None)
        named = [code for code, chosen in enumerate(drawing.legend.get(mark, [])) if chosen]
        if mover is not None:
            leaving.remove(mover)
            moves.append((mover, index))
        elif mark in marks:
            sources[index] = marks.index(mark)
        elif named:
            if len({setup.tiles[code - 1].base for code in named}) > 1:
                setup.refuse(f"{mark!r} stands for several tiles, so it cannot make one", "to")
            codes[index] = named[0]
        else:
            setup.refuse(f"{mark!r} is in neither `from` nor `legend`", "to")
    removed = [i for i in leaving if sources[i] == KEPT and not codes[i]]
    return Plan(removed, moves, sources, codes)
