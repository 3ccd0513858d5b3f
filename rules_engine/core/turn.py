"""A turn in progress: the one way that parts change a board."""

from __future__ import annotations

from typing import Final, SupportsIndex, final

from librt.vecs import append, vec
from mypy_extensions import i64, u8

from rules_engine.core.board import Board
from rules_engine.core.cellset import CellSet
from rules_engine.core.chance import Random
from rules_engine.core.errors import BoardError
from rules_engine.core.events import CAUSES, NOWHERE, Cause, Event, EventType
from rules_engine.core.journal import Journal
from rules_engine.core.limits import MAX_LAYER_VALUE
from rules_engine.core.match import Match
from rules_engine.core.parts import Part
from rules_engine.core.position import Position
from rules_engine.core.tally import Tally
from rules_engine.core.tileset import NOBODY


@final
class Turn:
    """A turn being resolved. Cells are ids and tiles are codes. Do not keep it after a call.

    `board` and `position` are live. `player` is the mover, `chain` the number of the step
    under way (0 before the first), and `matches` are that step's; `first_match` is the
    turn's. `played` is false if the host, not a player, began the turn. Draw any random
    numbers from `random`.
    """

    def __init__(self, position: Position) -> None:
        size = position.board.size
        self.position = position
        self.board: Board = position.board
        self.player: i64 = 0
        self.played = False
        self.chain: i64 = 0
        self.matches: list[Match] = []
        self.first_match: Match | None = None
        self.random: Final = Random(0)

        self._book: Final = position._book
        self._tiles: Final = position.board._tiles
        self._entropy: Final = Random()  # seeds turns that were given no seed
        self._running: Part | None = None  # who to blame for an exception
        self._journal: Journal | None = None
        self._tally: Final = Tally(len(self._tiles.keys))
        self._subject: Match | None = None  # the match that a formula is about

        self._hits: Final = CellSet(size)
        self._matched: Final = CellSet(size)
        self._touched = CellSet(size)  # since the last scan
        self._scanned = CellSet(size)  # touched before the last scan
        self._creations: Final[dict[int, int]] = {}
        self._supplied: Final[list[Match]] = []
        self._tracking = False  # whether to keep `_touched` up
        self._watched = False  # whether anything needs to know where tiles move
        self._changes: i64 = 0  # rises by 1 for a change to one cell's tile, else by 2
        self._rested_at: i64 = 0  # `_changes` when the board was last at rest
        self._last_change: i64 = NOWHERE

    # Changes that wait for the end of the step, so that all matches take effect together.

    def hit(self, cell: i64, cause: i64) -> None:
        """Queue a hit, for a `Cause`. A cell is hit at most once a step, and a hole never."""
        if cause <= 0 or cause > Cause.SPENT:
            raise ValueError(f"{cause} is not a Cause")
        if not self._tiles.holes[self.board.code(self.board._checked(cell))]:
            self._hits.add(cell, cause)

    def create(self, cell: i64, code: i64) -> None:
        """Queue a tile to appear after the hits. The first claim on a cell wins."""
        self._creations.setdefault(self.board._checked(cell), self._checked_code(code))

    def supply(self, match: Match) -> None:
        """From a move: make this a match of the first step, which then detects no others."""
        self._supplied.append(match)

    # Changes that happen at once.

    def put(self, cell: i64, code: i64) -> None:
        """Put a tile in a cell, or empty it with code 0."""
        self._write(self.board._checked(cell), self._checked_code(code), "create", 0)

    def spawn(self, cell: i64, code: i64) -> None:
        """Like `put`, for a tile that arrives from outside the board."""
        self._write(self.board._checked(cell), self._checked_code(code), "spawn", 0)

    def move(self, cell: i64, to: i64) -> None:
        """Move a tile to an empty cell."""
        cells = self.board._cells
        if cell < 0 or to < 0 or cells[to] or not cells[cell]:
            raise BoardError(f"cannot move from cell {cell} to {to}: it needs a tile and a space")
        cells[to] = cells[cell]
        cells[cell] = 0
        self._changes += 2
        if self._watched:
            self._follow("move", cell, to)

    def compact(self, first: i64, stride: i64, count: i64) -> None:
        """Close up the tiles in `count` cells, `stride` apart, towards the `first` of them."""
        cells = self.board._cells
        cell = landing = self.board._checked(first)
        end = self.board._checked(first + stride * (count - 1)) + stride
        if self._watched:
            while cell != end:
                if cells[cell]:
                    if cell != landing:
                        self.move(cell, landing)
                    landing += stride
                cell += stride
            return
        while cell != end and cells[cell]:
            cell = landing = cell + stride
        moved: i64 = 0
        while cell != end:  # the same, without a branch for the processor to guess wrong
            code = cells[cell]
            cells[cell] = 0
            cells[landing] = code
            moved += i64(code != 0)
            landing += stride * i64(code != 0)
            cell += stride
        self._changes += 2 * moved

    def swap(self, cell: i64, to: i64) -> None:
        """Exchange the tiles of two cells."""
        self.position.exchange(cell, to)
        self._changes += 2
        self._follow("swap", cell, to)

    def set_layer(self, name: str, cell: i64, value: i64) -> None:
        """Set a named layer's value under a cell."""
        if value < 0 or value > MAX_LAYER_VALUE:
            raise BoardError(f"a layer holds 0 to {MAX_LAYER_VALUE}, not {value}")
        if value != self.board.layer(name, cell):
            self.board._layers[self._tiles.layer(name) * self.board.size + cell] = u8(value)
            self._changes += 2
            self._record("layer", self.board.code(cell), cell, value, name)

    # The course of the turn.

    def hold(self) -> None:
        """From a move: leave the turn unfinished. Nothing resolves, and the player goes on."""
        self.position._held = []

    def end(self, winner: SupportsIndex | None, reason: str) -> None:
        """End the game. `winner` is None for a draw or a failure. The first call counts."""
        if winner is not None and not 0 <= int(winner) < self._book.players:
            raise ValueError(f"there is no player {winner}")
        if self.position._reason is None:
            self.position._reason = reason
            self.position._winner = NOBODY if winner is None else int(winner)

    def explain(self, text: str) -> None:
        """Add a line to this step's explanation of its points, if `recording`."""
        if self._journal is not None and self._journal.steps:
            self._journal.steps[-1].explanation.append(text)

    # Questions.

    @property
    def recording(self) -> bool:
        """Whether the caller asked for events."""
        return self._journal is not None

    def score(self, player: i64) -> i64:
        """A player's points so far."""
        if player < 0 or player >= self._book.players:
            raise ValueError(f"there is no player {player}")
        return self.position.memory[player]

    def is_matched(self, cell: i64) -> bool:
        """In an effect: whether the cell is in one of this step's matches."""
        return self._matched.marks[cell] != 0

    def was_played(self, cell: i64) -> bool:
        """In the first step: whether the move, or the settling after it, put a tile here."""
        return self.chain == 1 and self._scanned.marks[cell] != 0

    def only_change(self) -> i64:
        """The one cell that changed since the board was at rest; -1 if there may be more."""
        if self._changes != self._rested_at + 1:
            return NOWHERE
        return self._last_change

    def openings(self) -> vec[i64]:
        """The empty cells that gravity can feed from outside, in reading order."""
        board, gravity = self.board, self._book.gravity
        cells = vec[i64](capacity=16)
        for cell in range(board.size):
            if not board.code(cell) and gravity.feeds(board, cell):
                cells = append(cells, cell)
        return cells

    def _checked_code(self, code: i64) -> i64:
        if code < 0 or code >= len(self._tiles.keys):
            raise BoardError(f"no tile has the code {code}")
        return code

    def _write(self, cell: i64, code: i64, arrival: EventType, cause: i64) -> None:
        old = self.board.code(cell)
        if self._tracking and code:
            self._touched.add(cell, 1)
        if code == old:
            return
        self.board._cells[cell] = u8(code)
        self._changes += 1
        self._last_change = cell
        if self._journal is not None:
            kind: EventType = "clear" if not code else "create" if old else arrival
            self._record(kind, code or old, cell, NOWHERE, CAUSES[cause])

    def _follow(self, kind: EventType, cell: i64, to: i64) -> None:
        if self._tracking:
            self._touched.add(to, 1)
            if self.board.code(cell):
                self._touched.add(cell, 1)
        if self._hits.count or self._supplied:
            self._carry_claims(cell, to)
        if self._journal is not None:
            self._record(kind, self.board.code(to), cell, to, "")

    def _carry_claims(self, a: i64, b: i64) -> None:
        """Hits and matches that wait for a step stay with their tiles as those settle."""
        marks = self._hits.marks
        if marks[a] or marks[b]:
            marks[a], marks[b] = marks[b], marks[a]
            _exchange_ids(self._hits.cells, self._hits.count, a, b)
        for match in self._supplied:
            _exchange_ids(match.ids, len(match.ids), a, b)

    def _record(self, kind: EventType, code: i64, cell: i64, detail: i64, name: str) -> None:
        if self._journal is not None:
            symbol = self._tiles.symbols[code]
            self._journal.add(Event(kind, symbol, self.board.width, i64(cell), i64(detail), name))


def _exchange_ids(ids: vec[i64], count: i64, a: i64, b: i64) -> None:
    for i in range(count):
        if ids[i] == a:
            ids[i] = b
        elif ids[i] == b:
            ids[i] = a
