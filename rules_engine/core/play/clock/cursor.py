"""Making moves with buttons, in flow."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rules_engine.core.play.clock.keys import ACT, DOWN, LEFT, RIGHT, UP, Keys
from rules_engine.core.resolution.rulebook import Rulebook

_WAYS: Final = {UP: (0, -1), RIGHT: (1, 0), DOWN: (0, 1), LEFT: (-1, 0)}


@final
class Cursor:
    """ACT plays the move at its cell. Where tiles go any way, it picks one up for a direction."""

    def __init__(self, x: int, y: int, picked: bool) -> None:
        self.x: Final = x
        self.y: Final = y
        self.picked: Final = picked

    def cells(self, book: Rulebook) -> list[list[int]]:
        x, y = self.x, self.y
        return [[x, y], [x + 1, y]] if _covers_two(book) else [[x, y]]

    def after(self, keys: Keys, book: Rulebook) -> tuple[Cursor, tuple[int, ...] | None]:
        """With the move that the buttons ask for, if any."""
        moves, timings, x, y = book.required_moves(), book.timings, self.x, self.y
        if keys.fired:
            dx, dy = _WAYS[keys.fired]
            if timings is not None and timings.swipes:
                return self, (list(_WAYS).index(keys.fired),) if not keys.frames else None
            cursor = self.moved(dx, dy, book)
            return cursor, (x, y, x + dx, y + dy) if self.picked else None
        if not keys.pressed & ACT:
            return self, None
        if _covers_two(book):
            return self, (x, y, x + 1, y)
        links = moves.has((x, y, x + 1, y)) or moves.has((x - 1, y, x, y))
        if links and not self.picked:
            return Cursor(x, y, True), None
        return Cursor(x, y, False), (x, y) if moves.has((x, y)) else None

    def moved(self, dx: int, dy: int, book: Rulebook) -> Cursor:
        right = int(book.grid.width - i64(_covers_two(book))) - 1
        x, y = min(max(self.x + dx, 0), right), min(max(self.y + dy, 0), int(book.grid.height) - 1)
        return Cursor(x, y, False)


def _covers_two(book: Rulebook) -> bool:
    moves = book.required_moves()
    return moves.has((0, 0, 1, 0)) and not moves.has((0, 0, 0, 1))
