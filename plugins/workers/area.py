"""The cells that a blast covers."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from rules_engine import Board, Cause, Formula, Turn

from .slant import column


@final
class Area:
    def __init__(
        self, colours: list[int], bases: list[int], names: list[str], radius: i64,
        offsets: list[tuple[int, int]], target: Formula | None,
    ) -> None:  # fmt: skip
        self.row: Final = "row" in names
        self.column: Final = "column" in names
        self.square: Final = "square" in names
        self.color: Final = "color" in names or "own_color" in names
        self.own: Final = vec[i64](bases if "own_color" in names else [0] * len(bases))
        self.board: Final = "board" in names
        self.radius: Final = radius
        self.offsets: Final = offsets
        self.target: Final = target
        self.colours: Final = vec[i64](colours)

    def colour_of(self, board: Board, cell: i64) -> i64:
        """The colour that the special in a cell takes with it; 0 if it has none of its own."""
        return self.own[board.code(cell)]

    def strike(self, turn: Turn, centre: i64, colour: i64) -> None:
        """Hit the area round `centre`. With `colour` 0, the commonest colour is meant."""
        if self.target is None:
            self._strike_lines_and_boxes(turn, centre)
        for dx, dy in self.offsets:
            _strike_box(turn, centre % turn.board.width + dx, centre // turn.board.width + dy, 0, 0)
        if self.target is not None:
            centre = _aim(turn, self.target)
            if centre < 0:
                return
            self._strike_lines_and_boxes(turn, centre)
        if self.color and turn.first_time(("color", colour)):
            for cell in self.cells_of(turn.board, colour):
                turn.hit(cell, Cause.BLAST)

    def _strike_lines_and_boxes(self, turn: Turn, centre: i64) -> None:
        board, radius = turn.board, self.radius
        x, y = centre % board.width, centre // board.width
        if self.row:
            for row in range(max(y - radius, i64(0)), min(board.height, y + radius + 1)):
                if turn.first_time(("row", row)):
                    _strike_box(turn, x, row, board.width, 0)
        if self.column and board.grid.hex:
            _strike_slants(turn, x, y, radius)
        elif self.column and turn.first_time(("columns", x, radius)):
            _strike_box(turn, x, y, radius, board.height)
        if self.square and board.grid.hex:
            _strike_hexagon(turn, x, y, radius)
        elif self.square:
            _strike_box(turn, x, y, radius, radius)
        if self.board and turn.first_time("board"):
            _strike_box(turn, x, y, board.width, board.height)

    def cells_of(self, board: Board, colour: i64) -> vec[i64]:
        colour = colour or self.commonest(board)
        cells = range(board.size if colour else 0)
        return vec[i64]([cell for cell in cells if self.colours[board.code(cell)] == colour])

    def commonest(self, board: Board) -> i64:
        """Ties go to the colour that was declared first; 0 if the board has no colour."""
        counts = vec[i64]([0] * len(self.colours))
        for cell in range(board.size):
            counts[self.colours[board.code(cell)]] += 1
        counts[0] = 0
        best: i64 = 0
        for colour in range(len(counts)):
            if counts[colour] > counts[best]:
                best = colour
        return best


def _aim(turn: Turn, target: Formula) -> i64:
    """One of the best cells, at random; -1 if there is none."""
    best, cells = i64(1), vec[i64]()
    for cell in target.cells(turn):
        worth = i64(0) if turn.is_hit(cell) else target.at(turn, cell)
        if worth > best:
            best, cells = worth, vec[i64]()
        if worth == best:
            cells = append(cells, cell)
    return cells[turn.random.below(len(cells))] if len(cells) else i64(-1)


def _strike_slants(turn: Turn, x: i64, y: i64, radius: i64) -> None:
    for row in range(turn.board.height):
        for dx in (i64(0), y - row):
            _strike_box(turn, column(-1, x, y, dx, row - y), row, radius, 0)


def _strike_hexagon(turn: Turn, x: i64, y: i64, radius: i64) -> None:
    board = turn.board
    for dy in range(max(-radius, -y), min(radius + 1, board.height - y)):
        left = column(-1, x, y, max(-radius, -radius - dy), dy)
        right = column(-1, x, y, min(radius, radius - dy), dy)
        for across in range(max(left, i64(0)), min(right + 1, board.width)):
            turn.hit((y + dy) * board.width + across, Cause.BLAST)


def _strike_box(turn: Turn, x: i64, y: i64, across: i64, down: i64) -> None:
    board = turn.board
    left, top = x - across, y - down
    for row in range(top if top > 0 else 0, min(board.height, y + down + 1)):
        for place in range(left if left > 0 else 0, min(board.width, x + across + 1)):
            turn.hit(row * board.width + place, Cause.BLAST)
