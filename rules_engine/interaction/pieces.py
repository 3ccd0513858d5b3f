"""How a piece looks before it is played."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from rules_engine import Game, Ruleset
from rules_engine.interaction.scene import Cell
from rules_engine.toolkit import book_of, source_of, split_piece, state_of


def hand_size(rules: Ruleset) -> int:
    pieces = source_of(rules).profile.pieces
    return 1 if pieces is None else pieces.hand


def known_pieces(game: Game) -> list[str]:
    """The preview, and then all the rest of a fixed queue."""
    state, preview = state_of(game), game.preview
    if state.future.endless:
        return preview
    rest = state.future.known[state.dealt - state.future.first + len(preview) :]
    symbols = [".", *(tile.symbol for tile in game.rules.tiles)]
    return preview + [" ".join(symbols[code] for code in piece) for piece in rest]


def coming_pieces(rules: Ruleset, live_view: Mapping[str, Any]) -> list[list[str]]:
    """As many at every moment, whereas a view's `next` has one more until a piece enters."""
    dealer, timings = book_of(rules).dealer, book_of(rules).timings
    if dealer and timings and timings.steered >= 0:
        return list(live_view["next"][: dealer.hand + dealer.preview - 1])
    return list(live_view["preview"])


def piece_tiles(
    rules: Ruleset, piece: str, seen: Sequence[Cell] = (), turn: int | None = None
) -> dict[Cell, str]:
    """A piece of `Game.preview`, by cell: as it enters, or else as it was `seen`."""
    symbols = split_piece(piece, rules.piece_size)
    if symbols[0] == ".":
        return {}
    pieces, cells = source_of(rules).profile.pieces, seen
    if shape := rules.shape(piece):
        cells = shape.cells(0, 0, shape.entry[2] if turn is None else turn)
    elif pieces is not None:
        cells = pieces.cells(next(t.code for t in rules.tiles if t.symbol == symbols[0]), turn or 0)
    elif len(seen) != len(symbols):
        cells = [(x, 0) for x in range(len(symbols))]
    return {cell: symbols[index % len(symbols)] for index, cell in enumerate(cells)}


def lifted(rules: Ruleset, landed: dict[Cell, str]) -> dict[Cell, str]:
    """A piece that has landed, as it would hover just above the board."""
    if source_of(rules).profile.pieces is not None:  # it stays whole
        lift = 1 + max((y for _, y in landed), default=0)
        return {(x, y - lift): symbol for (x, y), symbol in landed.items()}
    return {
        (x, -sum(other[0] == x and other[1] >= y for other in landed)): symbol
        for (x, y), symbol in landed.items()
    }
