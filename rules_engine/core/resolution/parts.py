"""The kinds of part that a plugin can offer. Each base class is the rule that does nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, SupportsIndex

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from rules_engine.core.grid.board import Board, window
from rules_engine.core.grid.match import Match, moved
from rules_engine.core.grid.shape import Shape
from rules_engine.core.resolution.position import Position
from rules_engine.core.resolution.turn import Turn
from rules_engine.support.annotations import Loose, optional
from rules_engine.support.chance import Random

if TYPE_CHECKING:
    from rules_engine.core.resolution.setup import Setup

# Compiled code enforces annotations. So where a plugin answers, they are loose on purpose:
# `Iterable` admits a generator, `object` any true or false value, and `Loose` anything.
# A loose method must end in a `return`: compiled, running off its end would crash.


@mypyc_attr(allow_interpreted_subclasses=True, weakrefs=True)
class Part:
    """A rule. Subclass one of its kinds as a dataclass, whose fields are its options.

    One part serves many games and threads, so it keeps no state of its own.
    """

    @optional
    def grids(self) -> Sequence[str] | None:
        """The grids that it understands, of "square" and "hex"; by default only the first."""

    @optional
    def only_stacks(self) -> bool | None:
        """True if it only lands a piece at rest, lets tiles fall straight down, or hits in a step.

        A part that changes nothing may say so too. Where all do, searches try fewer moves.
        """

    def bind(self, setup: Setup) -> Part:
        """Called once, as a ruleset loads. Returns the part to use: itself, or a worker."""
        return self


@mypyc_attr(allow_interpreted_subclasses=True)
class Detector(Part):
    """Finds matches. Only `detect` is needed."""

    @optional
    def reach(self) -> int | None:
        """How far a match can extend from any of its cells, so that `detect_at` scans a window."""

    @optional
    def values(self) -> Sequence[str] | None:
        """The names of the numbers that its matches hand to formulas."""

    @optional
    def self_contained(self) -> bool | None:
        """True if every new match includes a cell that has been filled, so others need no look."""

    @optional
    def smallest_group(self) -> int | None:
        """The fewest tiles in a match, if all touch, share a colour, and depend on no other."""

    def detect(self, board: Board) -> Iterable[Match]:
        """Every match on the board, in any order."""
        raise NotImplementedError("a detector must define detect(self, board)")

    def detect_at(self, board: Board, x: i64, y: i64) -> Iterable[Match]:
        """Exactly those matches of `detect` that include (x, y)."""
        reach = self.reach
        if reach is None:
            cell = y * board.width + x
            return [match for match in self.detect(board) if cell in match.ids]
        left, top = max(0, x - int(reach)), max(0, y - int(reach))
        top -= top % 2 if board.grid.hex else 0  # so that the same rows are set off
        width = min(board.width, x + int(reach) + 1) - left
        height = min(board.height, y + int(reach) + 1) - top
        cell = (y - top) * width + x - left
        return [
            moved(match, board.grid, left, top)
            for match in self.detect(window(board, left, top, width, height))
            if cell in match.ids
        ]

    def has_match_at(self, board: Board, x: i64, y: i64) -> object:
        """Whether `detect_at` would find anything."""
        return any(True for _ in self.detect_at(board, x, y))

    def matching_swaps(
        self, board: Board, ways: Sequence[tuple[int, int]]
    ) -> Iterable[SupportsIndex] | None:
        """Each swap that would leave a match through either cell, if it can tell without trying.

        That of a cell with its neighbour `ways[i]` is numbered `cell * len(ways) + i`.
        """
        return None


@mypyc_attr(allow_interpreted_subclasses=True)
class Effect(Part):
    """Says what matches do, with `turn.hit` and `turn.create`; or acts once after a turn."""

    @optional
    def handles_matches(self) -> bool | None:
        """True if it sees to matches itself, so that they are not cleared by default."""

    @optional
    def removes(self) -> bool | None:
        """True if it calls `turn.remove`, so that a move's later effects may ask what has gone."""

    def apply(self, turn: Turn) -> Loose[None]:
        """Called once a step, with `turn.matches` still on the board."""
        return None

    def on_hit(self, turn: Turn, cell: i64, cause: i64) -> Loose[None]:
        """Called once for each cell hit in a step, before it is cleared. It may hit more."""
        return None


@mypyc_attr(allow_interpreted_subclasses=True)
class Gravity(Part):
    """Moves tiles into empty cells."""

    @optional
    def direction(self) -> str | None:
        """Which way tiles go: "down", "up", "left" or "right". Screens draw them so."""

    @optional
    def portals(self) -> Sequence[Sequence[int]] | None:
        """For screens to mark: each (x1, y1, x2, y2) whose first cell empties into its second."""

    def apply(self, turn: Turn) -> Loose[None]:
        """Bring the board to rest, with `turn.move`."""
        return None

    def feeds(self, board: Board, cell: i64) -> object:
        """Whether a new tile could reach this empty cell from outside."""
        return True

    def fed_cells(self, board: Board) -> Iterable[SupportsIndex]:
        """The empty cells that it `feeds`, by id in reading order. Override it for speed."""
        cells = vec[i64](capacity=16)
        for cell in range(board.size):
            if not board.code(cell) and self.feeds(board, cell):
                cells = append(cells, cell)
        return cells


@mypyc_attr(allow_interpreted_subclasses=True)
class Refill(Part):
    """Brings in new tiles."""

    def apply(self, turn: Turn) -> Loose[None]:
        """Fill some of `turn.openings()`, with `turn.spawn`."""
        return None


@mypyc_attr(allow_interpreted_subclasses=True)
class Scoring(Part):
    """Gives points, after each step's hits have taken effect."""

    def match_points(self, turn: Turn, match: Match) -> i64:
        """Points for one match. They go to its tile's owner, else to the mover."""
        return 0

    def step_points(self, turn: Turn) -> i64:
        """Points for the step as a whole. They go to the mover."""
        return 0

    def turn_points(self, turn: Turn) -> i64:
        """Points for the turn as a whole. They go to the mover."""
        return 0


@mypyc_attr(allow_interpreted_subclasses=True)
class Move(Part):
    """What a player may do. A move is a tuple of ints.

    `all_moves`, `is_legal`, `cells` and `apply` are needed; the rest are optional.
    """

    @optional
    def preview(self) -> int | None:
        """How many pieces the player sees after the one in hand."""

    @optional
    def gesture(self) -> str | None:
        """How it is made by hand: "point", "link", "drop", "path", "swipe" and others."""

    @optional
    def buttons(self) -> Mapping[str, tuple[int, ...]] | None:
        """Its moves that concern no cell, such as a pass, by the name of a button for each."""

    @optional
    def shape_of(self) -> Callable[[tuple[int, ...]], Shape] | None:
        """If its pieces are steered: a method that gives a piece's `Shape`, from its codes."""

    @optional
    def route(self) -> Callable[..., Iterable[tuple[float, float]]] | None:
        """With the gesture "aim": a method of (position, move) that gives its line's points."""

    @optional
    def handles_matches(self) -> bool | None:
        """True if the matches that it supplies are not to be cleared by default."""

    @optional
    def takes_matches(self) -> bool | None:
        """True if groups wait on the board for it; False if it can go with such a move."""

    def all_moves(self, board: Board) -> Iterable[Iterable[SupportsIndex]]:
        """Every move that could ever be legal on a board of this shape, in a fixed order."""
        raise NotImplementedError("a move must define all_moves(self, board)")

    def is_legal(self, position: Position, move: tuple[int, ...]) -> object:
        """Whether one of `all_moves` may be played now."""
        raise NotImplementedError("a move must define is_legal(self, position, move)")

    def cells(self, position: Position, move: tuple[int, ...]) -> Iterable[Iterable[SupportsIndex]]:
        """The cells that a legal move concerns, as (x, y), for a user interface."""
        raise NotImplementedError("a move must define cells(self, position, move)")

    def apply(self, turn: Turn, move: tuple[int, ...]) -> Loose[None]:
        """Carry out a legal move."""
        raise NotImplementedError("a move must define apply(self, turn, move)")

    def legal_moves(
        self, position: Position, moves: list[tuple[int, ...]]
    ) -> Iterable[tuple[int, ...]]:
        """Those of `moves`, which is `all_moves`, that are legal. Override it for speed."""
        return [move for move in moves if self.is_legal(position, move)]

    def matching_moves(
        self, position: Position, moves: list[tuple[int, ...]]
    ) -> Iterable[tuple[int, ...]]:
        """Some legal moves, less any whose tiles would land in no match.

        It is asked only where every part `only_stacks`. Override it for speed.
        """
        return moves

    def likely_move(self, position: Position) -> Loose[tuple[int, ...] | None]:
        """One to try first, in asking whether any is legal. Override it for speed."""
        return None

    def spelling(self, position: Position, move: tuple[int, ...]) -> Loose[tuple[int, ...]]:
        """The listed form of a move that can be written in several ways. It may be malformed."""
        return move

    def why_illegal(self, position: Position, move: tuple[int, ...]) -> Loose[str]:
        """The reason that `is_legal` refused a move, for the error message."""
        return "it is not allowed now"

    def deal_piece(self, random: Random, number: i64) -> Iterable[SupportsIndex]:
        """The tile codes of piece `number`, counted from 0; none in a game without pieces."""
        return ()


@mypyc_attr(allow_interpreted_subclasses=True)
class Ending(Part):
    """Decides when a game is over."""

    @optional
    def winnable(self) -> bool | None:
        """False if it never gives the game a winner."""

    @optional
    def goal_text(self) -> str | None:
        """What to do to win by it, for screens to show."""

    def judge(self, turn: Turn) -> Loose[None]:
        """Called after every turn of a game. Call `turn.end` to end it."""
        return None
