"""The board that a game starts with."""

from __future__ import annotations

from librt.vecs import vec
from mypy_extensions import i64, u8

from rules_engine.core.chance import DEAL_STREAM, Random, stream
from rules_engine.core.errors import RulesetError
from rules_engine.core.position import Position


def deal(position: Position) -> None:
    """Fill the layout's empty cells as `board.fill` says, leaving a legal move."""
    book, board = position._book, position.board
    if book.fill == "none":
        return
    random = stream(position._future.seed, DEAL_STREAM)
    avoid_matches = book.fill == "no-match"
    if avoid_matches and position.detect():
        raise RulesetError("cannot deal a board with no match: board.layout already has one")
    free = vec[i64]([cell for cell in range(board.size) if not board.code(cell)])
    why = "every deal had a match; there are too few colours"
    for _ in range(min(300, 3 + 20_000 // board.size)):
        if _fill(position, free, random, avoid_matches):
            if position.can_move():
                return
            why = "no deal had a legal move; there is no room for one, or too many colours"
        for cell in free:
            board._cells[cell] = 0
    raise RulesetError(f"cannot deal a board: {why}")


def _fill(position: Position, free: vec[i64], random: Random, avoid_matches: bool) -> bool:
    for cell in free:
        position.board._cells[cell] = u8(position._book.bag.draw(random))
        if avoid_matches and not _break_match(position, cell, random):
            return False
    return not (avoid_matches and position.detect())


def _break_match(position: Position, cell: i64, random: Random) -> bool:
    """Change the cell's tile until it makes no match. False if every tile does."""
    board, bag = position.board, position._book.bag
    x, y = cell % board.width, cell // board.width
    for attempt in range(-8, len(bag.codes)):
        if not position.has_match_at(x, y):
            return True
        # Redrawing respects the weights; trying each in turn makes sure.
        board._cells[cell] = u8(bag.draw(random) if attempt < 0 else bag.codes[attempt])
    return not position.has_match_at(x, y)
