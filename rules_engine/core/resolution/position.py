"""A game at one moment, as parts see it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr, u8

from rules_engine.core.grid.board import Board, cells_of, exchange, tiles_of
from rules_engine.core.grid.geometry import checked
from rules_engine.core.grid.match import Match


@mypyc_attr(weakrefs=True)
class Position:
    """A game at one moment, as parts see it.

    `board` is live. `player` is to move, and `piece` holds the tile codes of the piece in
    hand. `memory[slot]` is a counter, for a slot from `Setup.counter`. A move that holds the
    turn may keep cell ids in `path`, which screens draw until it lets the turn go on.
    """

    def __init__(
        self, board: Board, memory: vec[i64], player: i64, piece: tuple[int, ...],
        path: tuple[int, ...],
    ) -> None:  # fmt: skip
        self.board = board
        self.memory: Final = memory
        self.player = player
        self.piece = piece
        self.path = path

    def detect(self) -> list[Match]:
        """Every match on the board, by all of the ruleset's detectors."""
        raise NotImplementedError

    def detect_at(self, cell: i64) -> list[Match]:
        """The matches through the cell with this id."""
        raise NotImplementedError

    def has_match_at(self, x: i64, y: i64) -> bool:
        """Whether any match includes (x, y)."""
        raise NotImplementedError

    def swap_would_match(self, a: i64, b: i64) -> bool:
        """Whether exchanging two cells' tiles would leave a match through either."""
        raise NotImplementedError

    def matching_swaps(self, ways: Sequence[tuple[int, int]]) -> vec[i64] | None:
        """`Detector.matching_swaps` of every detector, in any order; None unless all can tell."""
        raise NotImplementedError

    def can_move(self) -> bool:
        """Whether the player has a legal move."""
        raise NotImplementedError

    def take_piece(self, slot: i64 = 0) -> tuple[int, ...]:
        """Use up a piece of `Setup.deal` or `Setup.pieces`, from this slot of the hand."""
        raise NotImplementedError

    def hold_piece(self) -> None:
        """Put the piece aside, for the one that is held or else the next. It is then last in
        `piece`."""
        raise NotImplementedError

    def is_mid_turn(self) -> bool:
        """Whether an earlier move has left this turn unfinished."""
        raise NotImplementedError

    def _openings(self) -> vec[i64]:
        raise NotImplementedError

    def _board_of(self, player: i64) -> Board:
        raise NotImplementedError

    def suppose(self, cell: i64, code: i64) -> None:
        """Put a tile in a cell as a trial, with no event. Always put the old one back."""
        board = self.board
        cells_of(board)[checked(board.grid, cell)] = u8(tiles_of(board).checked(code))

    def exchange(self, a: i64, b: i64) -> None:
        """Exchange two cells' tiles as a trial, with no event. Always exchange them back."""
        exchange(self.board, checked(self.board.grid, a), checked(self.board.grid, b))
