"""The effect `rewrite`."""

from dataclasses import dataclass, field

from rules_engine import Effect, Setup

from .._drawings import Drawing, rows_of
from .._options import ANY_GRID, Rule, Tiles
from .common import choice
from .rewrite_plan import plan
from .workers.rewrite import Rewriting

_LONGEST = 64


@dataclass
class Rewrite(Effect):
    """Where the board looks like one drawing, it is changed at once to look like another.

    The first mark of the drawing that is no dot is its anchor. A tile that leaves its cell empty is
    spent; one that is replaced is not.
    """

    before: str | list[str] = field(metadata={"ruleset_key": "from"})
    """A drawing as for the `pattern` detector, such as `"abba"`. In one row, `+` repeats the mark
    before it as often as it can, up to a length of 64."""
    to: str | list[str]
    """One of the same size, such as `"a__a"`. A letter moves or copies the tile that had it, or
    else puts the legend's tile there: of several, the one in the old tile's colour. `_` empties a
    cell, and `.` leaves it."""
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

    removes = True
    grids = ANY_GRID

    def bind(self, setup: Setup) -> Effect:
        if self.each and self.count is not None:
            setup.refuse("each rewrites every anchor, so it takes no count", "count")
        if self.otherwise is not None and not self.each:
            setup.refuse("this needs each = true", "otherwise")
        options = []
        for before, after in self._lengths(setup):
            drawing = Drawing(setup, before, self.legend, "from")
            changes = plan(setup, drawing, after)
            for way, cells in enumerate(
                drawing.forms(self.rotations, self.mirrors, self.diagonals)
            ):
                options.append((way, drawing.template(cells, drawing.marks), changes))
        options.sort(key=lambda option: option[0])
        return Rewriting(
            [form for _, form, _ in options],
            [changes for _, _, changes in options],
            [way for way, _, _ in options],
            choice(setup, self.where, self.count),
            _anchors(setup, drawing),
            self.each,
            0 if self.otherwise is None else setup.code(self.otherwise, "otherwise"),
        )

    def _lengths(self, setup: Setup) -> list[tuple[list[str], list[str]]]:
        """The two drawings, with a repeated mark written out to each length, longest first."""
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
            for more in reversed(range(max(1, longest)))
        ]


def _repeated(row: str, place: int, more: int) -> str:
    return row.replace("+", row[place - 1] * more, 1)


def _anchors(setup: Setup, drawing: Drawing) -> list[bool]:
    """By tile code, what the first cell might hold."""
    mark = drawing.marks[0]
    if mark in drawing.legend:
        return drawing.legend[mark]
    if mark == "_":
        return [True] + [False] * len(setup.tiles)
    return [False] + [not tile.hole if mark == "?" else bool(tile.matches) for tile in setup.tiles]
