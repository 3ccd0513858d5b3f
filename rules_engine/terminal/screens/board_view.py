"""The board on screen: as large as fits, and scrolling when nothing does."""

from __future__ import annotations

import math
from itertools import pairwise

from textual.geometry import Offset, Size
from textual.strip import Strip
from textual.widget import Widget

from rules_engine import Ruleset
from rules_engine.interaction.scene import Cell, Scene
from rules_engine.interaction.wording import portal_ends
from rules_engine.terminal.screens.tiles import Look, Scale, State, draw, gap, scales

BORDER = 2


class BoardView(Widget):
    ALLOW_SELECT = False

    def __init__(self, rules: Ruleset) -> None:
        super().__init__()
        self.scene = Scene(rules.board())
        self._tiles = {tile.symbol: tile for tile in rules.tiles}
        self._layer_names = list(self.scene.board.layers)
        self._portals = portal_ends(rules)
        self._scales = scales(rules)
        self._scale = self._scales[-1]
        self._columns = self._rows = range(0)
        self._dotted: set[Cell] = set()

    @property
    def least_width(self) -> int:
        smallest = self._scales[-1]
        return smallest.width * self.scene.board.width + self._indent(1, smallest) + BORDER

    def present(self, scene: Scene, room: Size, sky: int) -> None:
        self.scene, self._dotted = scene, _cells_along(scene)
        columns, rows = range(scene.board.width), range(-sky, scene.board.height)
        for scale in self._scales:
            self._scale = scale
            across = (room.width - BORDER - self._indent(1, scale)) // scale.width
            down = (room.height - BORDER) // scale.height
            if across >= len(columns) and down >= len(rows):
                break
        x, y = scene.focus or (None, None)
        self._columns = _window(columns, across, self._columns.start, x)
        self._rows = _window(rows, down, self._rows.start, y)
        self.styles.width = len(self._columns) * self._scale.width + self._indent(1, scale) + BORDER
        self.styles.height = len(self._rows) * self._scale.height + BORDER
        beyond = {
            "←": columns[0] not in self._columns,
            "↑": rows[0] not in self._rows,
            "↓": rows[-1] not in self._rows,
            "→": columns[-1] not in self._columns,
        }
        self.border_subtitle = "".join(arrow for arrow, more in beyond.items() if more)
        self.refresh()

    def cell_at(self, place: Offset) -> Cell | None:
        """The cell at a place on the screen."""
        if not self.content_region.contains_point(place):
            return None
        x, y = place - self.content_region.offset
        row = self._rows.start + y // self._scale.height
        column = max(0, x - self._indent(row, self._scale)) // self._scale.width
        return min(self._columns.start + column, self._columns[-1]), row

    def render_line(self, y: int) -> Strip:
        row, line = divmod(y, self._scale.height)
        if row >= len(self._rows):
            return Strip.blank(self.size.width)
        looks = (self._look((x, self._rows[row])) for x in self._columns)
        cells = (segment for look in looks for segment in draw(look, self._scale)[line])
        before = self._indent(self._rows[row], self._scale)
        after = self._indent(1, self._scale) - before
        return Strip([*gap(before), *cells, *gap(after)])

    def _indent(self, y: int, scale: Scale) -> int:
        return scale.width // 2 if self.scene.board.grid.hex and y % 2 else 0

    def _look(self, cell: Cell) -> Look:
        scene, board = self.scene, self.scene.board
        x, y = cell
        outside = y < board.hidden_rows
        depths = (board.layer(name, y * board.width + x) for name in self._layer_names if y >= 0)
        if cell in scene.hovering:
            return Look(self._tiles[scene.hovering[cell]], layers=sum(depths), outside=outside)
        ghost = cell in scene.ghosts
        states = {
            State.BURSTING: cell in scene.bursting,
            State.HELD: cell == scene.held,
            State.CURSOR: cell in (scene.cursor, scene.partner),
            State.GHOST: ghost,
            State.MARKED: cell in scene.marked,
        }
        state = next((state for state, holds in states.items() if holds), State.PLAIN)
        tile = self._tiles[scene.ghosts[cell]] if ghost else board.tile(x, y)
        return Look(
            tile, state, ghost, sum(depths), outside, self._portals.get(cell), cell in self._dotted
        )


def _cells_along(scene: Scene) -> set[Cell]:
    cells = set()
    for (x, y), (to_x, to_y) in pairwise(scene.route):
        steps = 1 + int(2 * math.dist((x, y), (to_x, to_y)))
        for share in (step / steps for step in range(steps)):
            row = math.floor(y + (to_y - y) * share)
            across = x + (to_x - x) * share - (0.5 if scene.board.grid.hex and row % 2 else 0)
            cells.add((math.floor(across), row))
    return cells


def _window(whole: range, size: int, start: int, focus: int | None) -> range:
    """`size` of `whole`, moved from `start` just enough to show `focus` and its neighbours."""
    size = max(1, min(size, len(whole)))
    if focus is not None:
        margin = min(2, (size - 1) // 2)
        start = max(min(start, focus - margin), focus + margin + 1 - size)
    start = max(whole.start, min(start, whole.stop - size))
    return range(start, start + size)
