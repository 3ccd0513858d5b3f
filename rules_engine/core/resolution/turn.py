"""A turn in progress: the one way that parts change a board."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final, SupportsIndex, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from rules_engine.core.grid.board import Board, tiles_of
from rules_engine.core.grid.events import Cause
from rules_engine.core.grid.geometry import checked
from rules_engine.core.grid.match import Match
from rules_engine.core.resolution.changes import Changes
from rules_engine.core.resolution.outcome import outcome_for
from rules_engine.core.resolution.position import Position
from rules_engine.core.resolution.progress import Phase, Progress
from rules_engine.core.resolution.subject import Subject
from rules_engine.support.annotations import Loose
from rules_engine.support.errors import BoardError
from rules_engine.support.integers import native
from rules_engine.support.limits import MAX_LAYER_VALUE, MAX_PLAYERS


@final
@mypyc_attr(weakrefs=True)
class Turn:
    """A turn being resolved. Cells are ids and tiles are codes. Do not keep it after a call.

    `board` and `position` are live, and `player` is the mover. Draw any random numbers from
    `random`.
    """

    def __init__(
        self, position: Position, players: i64, changes: Changes, progress: Progress
    ) -> None:
        self.position = position
        self.board: Board = position.board
        self.player: i64 = 0
        self.random: Final = progress.random
        self._grid: Final = position.board.grid
        self._tiles: Final = tiles_of(position.board)
        self._players: Final = players
        self._changes: Final = changes
        self._progress: Final = progress
        self._claims: Final = progress.claims
        self._subject: Final = Subject()

    @property
    def played(self) -> bool:
        """False if the host, not a player, began the turn."""
        return self._progress.played

    @property
    def origin(self) -> i64:
        """The move's cell, or -1. A move may set it; else it is the last cell that it filled."""
        return self._progress.origin

    @origin.setter
    def origin(self, cell: i64) -> None:
        self._progress.origin = cell

    @property
    def spin(self) -> i64:
        """A move may set it: the kick, counted from 1, of a turn that brought its piece to rest."""
        return self._progress.spin

    @spin.setter
    def spin(self, kick: i64) -> None:
        self._progress.spin = kick

    @property
    def chain(self) -> i64:
        """The number of the step under way; 0 before the first."""
        return self._progress.chain

    @property
    def matches(self) -> list[Match]:
        """The step's matches."""
        return self._progress.matches

    @property
    def first_match(self) -> Match | None:
        """The turn's first match."""
        return self._progress.first_match

    # Changes that wait for the end of the step, so that all matches take effect together.

    def hit(self, cell: i64, cause: i64) -> None:
        """Queue a hit, for a `Cause`. A cell's first hit in a step stands; a hole takes none."""
        if native(cause) <= 0 or cause > Cause.SPENT:
            raise ValueError(f"{cause} is not a Cause")
        code = self.board.code(checked(self._grid, cell))
        if not self._tiles.holes[code]:
            self._claims.hits.add(cell, cause)

    def hit_match(self, match: Match) -> None:
        """`hit` each of its cells, for `Cause.MATCH`."""
        if self._tiles.has_holes:
            for cell in match.ids:
                self.hit(cell, Cause.MATCH)
        else:
            self._claims.hits.add_all(match.ids, Cause.MATCH)

    def create(self, cell: i64, code: i64) -> None:
        """Queue a tile to appear after the hits. The first claim on a cell wins."""
        self._claims.create(checked(self._grid, cell), self._tiles.checked(code))

    def supply(self, match: Match | None) -> None:
        """From a move: the first step has this match, or with None no match, and detects none."""
        self._claims.supply(match)

    # Changes that happen at once.

    def put(self, cell: i64, code: i64) -> None:
        """Put a tile in a cell, or empty it with code 0."""
        self._changes.write(checked(self._grid, cell), self._tiles.checked(code), "create", 0)

    def spawn(self, cell: i64, code: i64) -> None:
        """Like `put`, for a tile that arrives from outside the board."""
        self._changes.write(checked(self._grid, cell), self._tiles.checked(code), "spawn", 0)

    def remove(self, cell: i64) -> None:
        """Take a tile away as spent: it counts as cleared, leaves nothing and does not go off."""
        code = self.board.code(checked(self._grid, cell))
        if code and not self._tiles.holes[code]:
            self._progress.tally.note_cleared(code, Cause.SPENT)
            self._changes.write(cell, 0, "clear", Cause.SPENT)

    def move(self, cell: i64, to: i64) -> None:
        """Move a tile to an empty cell."""
        self._changes.move(native(cell), native(to))

    def compact(self, first: i64, stride: i64, count: i64, lines: i64 = 1) -> None:
        """Close up the tiles in `count` cells, `stride` apart, towards the `first` of them.

        `lines` does so in that many columns, or rows, side by side.
        """
        loose = self._changes.known.loose_lines(self.board, first, stride, count, lines)
        if loose:
            grid = self._grid
            apart = grid.width if stride * stride == 1 and grid.width > 1 else i64(1)
            last, far = first + stride * (count - 1), apart * (native(lines) - 1)
            checked(grid, min(first, last))
            checked(grid, max(first, last) + far)
            self._changes.compact(i64(first), i64(stride), i64(count), i64(lines), apart, loose)

    def swap(self, cell: i64, to: i64) -> None:
        """Exchange the tiles of two cells."""
        self._changes.swap(checked(self._grid, cell), checked(self._grid, to))

    def set_layer(self, name: Loose[str], cell: i64, value: i64) -> None:
        """Set a named layer's value under a cell."""
        if native(value) < 0 or value > MAX_LAYER_VALUE:
            raise BoardError(f"a layer holds 0 to {MAX_LAYER_VALUE}, not {value}")
        if value != self.board.layer(name, cell):
            self._changes.set_layer(name, cell, value)

    # The course of the turn.

    def hold(self) -> None:
        """From a move: leave the turn unfinished. Nothing resolves, and the player goes on."""
        if self._progress.phase != Phase.MOVE or not self._progress.played:
            raise ValueError("only a move can hold the turn")
        self._claims.holds = True

    def end(
        self, winner: SupportsIndex | None, reason: Loose[str], draw: object = False,
        losers: Iterable[SupportsIndex] = (),
    ) -> None:  # fmt: skip
        """End the game. The first call counts.

        With no `winner`, a lone player has lost unless `draw`. Of several, the `losers` have.
        """
        number = None if winner is None else int(winner)
        lost = tuple(sorted({int(player) for player in losers})) if losers else ()
        outcome = outcome_for(self._players, number, str(reason), bool(draw), lost)
        if self._claims.outcome is None:
            self._claims.outcome = outcome

    def explain(self, text: Loose[str]) -> None:
        """Add a line to this step's explanation of its points, if `recording`."""
        journal = self._changes.journal
        if journal is not None:
            journal.explain(str(text))

    # Questions.

    @property
    def recording(self) -> bool:
        """Whether the caller asked for events."""
        return self._changes.journal is not None

    def score(self, player: i64) -> i64:
        """A player's points so far."""
        if native(player) < 0 or player >= self._players:
            raise ValueError(f"there is no player {player}")
        return self.position.memory[player]

    def is_matched(self, cell: i64) -> bool:
        """In an effect: whether the cell is in one of this step's matches."""
        return self._claims.matched.marks[native(cell)] != 0

    def is_hit(self, cell: i64) -> bool:
        """Whether a hit on the cell is queued."""
        return self._claims.hits.marks[native(cell)] != 0

    def was_played(self, cell: i64) -> bool:
        """In the first step: whether the move, or the settling after it, put a tile here."""
        return self.chain == 1 and self._progress.scanned.marks[native(cell)] != 0

    def first_time(self, key: object) -> bool:
        """False if this step has asked about `key` before, and no tile has changed since.

        It spares an effect from hitting the same large area once for each special in it.
        """
        changes = self._changes
        return not changes.known.wanted or self._claims.first_time(key, changes.to_tiles)

    def openings(self) -> vec[i64]:
        """The empty cells that gravity can feed from outside, in reading order."""
        return self.position._openings()


def progress_of(turn: Turn) -> Progress:
    """For formulas, which are the one way that a part reads it."""
    return turn._progress


def subject_of(turn: Turn) -> Subject:
    return turn._subject


def stamp_of(turn: Turn) -> i64:
    """A number that differs whenever a value that was kept of the board may be out of date."""
    if not turn._changes.known.wanted:
        turn._subject.forget()
    return (turn._changes.count() + turn._subject.moments) * MAX_PLAYERS + turn.player


def fix_origin(turn: Turn) -> None:
    """Once a move has been made."""
    if turn._progress.origin < 0:
        turn._progress.origin = turn._changes.last
    turn._progress.placed = turn._changes.added


def attend(turn: Turn, position: Position, mover: i64) -> None:
    turn._subject.forget()
    if turn.position is not position:
        turn.position = position
    see_as(turn, mover)


def see_as(turn: Turn, player: i64) -> None:
    """Let formulas take a player for the mover. Always change it back."""
    turn.player = player
    position = turn.position
    board = position.board if player == position.player else position._board_of(player)
    if board is not turn.board:
        turn.board = board
