"""The board that a game starts with."""

from __future__ import annotations

from librt.vecs import vec
from mypy_extensions import i64, u8

from rules_engine.core.grid.board import cells_of
from rules_engine.core.resolution.state import State
from rules_engine.support.chance import DEAL_STREAM, Random, stream
from rules_engine.support.errors import RulesetError


def deal(state: State) -> None:
    """Fill the layout's empty cells as `board.fill` says, leaving a legal move."""
    book, board = state.book, state.board
    if book.fill == "none":
        return
    random = stream(state.future.seed, DEAL_STREAM)
    avoid_matches = book.fill == "no-match"
    if avoid_matches and state.detect():
        raise RulesetError("cannot deal a board with no match: board.layout already has one")
    free = vec[i64]([cell for cell in range(board.size) if not board.code(cell)])
    why = "every deal had a match; there are too few colours"
    for _ in range(min(300, 3 + 20_000 // board.size)):
        if _fill(state, free, random, avoid_matches):
            if state.can_move():
                return
            why = "no deal had a legal move; there is no room for one, or too many colours"
        for cell in free:
            cells_of(board)[cell] = 0
    raise RulesetError(f"cannot deal a board: {why}")


def _fill(state: State, free: vec[i64], random: Random, avoid_matches: bool) -> bool:
    for cell in free:
        cells_of(state.board)[cell] = u8(state.book.bag.draw(random))
        if avoid_matches and not _break_match(state, cell, random):
            return False
    return not (avoid_matches and state.detect())


def _break_match(state: State, cell: i64, random: Random) -> bool:
    """Change the cell's tile until it makes no match. False if every tile does."""
    board, bag = state.board, state.book.bag
    x, y = cell % board.width, cell // board.width
    for attempt in range(-8, len(bag.codes)):
        if not state.has_match_at(x, y):
            return True
        # Redrawing respects the weights; trying each in turn makes sure.
        cells_of(board)[cell] = u8(bag.draw(random) if attempt < 0 else bag.codes[attempt])
    return not state.has_match_at(x, y)
