"""A drawn shape with letters, and whether it fits at a place on a board."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Board

from .slant import column

# What a cell of a drawing asks for. A role from 0 up is the number of a colour's letter.
ANY_TILE: Final = -1
EMPTY: Final = -2
LEGEND: Final = -3  # and downward, for each letter of the legend

MOST_LETTERS: Final = 7  # a byte each, in one number


@final
class Template:
    """Cells as offsets, each with a role. `legends` has a table by tile code for each letter."""

    def __init__(
        self, cells: list[tuple[int, int]], roles: list[int], legends: list[list[bool]],
        wild: list[bool], holes: list[bool], slant: i64,
    ) -> None:  # fmt: skip
        self.dx: Final = vec[i64]([dx for dx, _ in cells])
        self.dy: Final = vec[i64]([dy for _, dy in cells])
        self.roles: Final = vec[i64](roles)
        self.letters: Final[i64] = max(roles) + 1 if max(roles) >= 0 else 0
        self.codes: Final[i64] = len(holes)
        self.legends: Final = vec[bool]([named for legend in legends for named in legend])
        self.wild: Final = vec[bool](wild)
        self.holes: Final = vec[bool](holes)
        self.slant: Final = slant
        # Each cell that repeats a letter, as (x, y), with the first that had it.
        twins = [(cells[roles.index(role)], cells[i]) for i, role in enumerate(roles) if role >= 0]
        self.twins: Final = [] if any(wild) or slant else [(a, b) for a, b in twins if a != b]

    def colours_at(self, board: Board, x: i64, y: i64) -> i64:
        """The colour of each letter, a byte each from the lowest; -1 if it does not fit."""
        colours: i64 = 0
        for i in range(len(self.roles)):
            role, across = self.roles[i], column(self.slant, x, y, self.dx[i], self.dy[i])
            if role < 0:
                if not self._admits(board, across, y + self.dy[i], role):
                    return -1
                continue
            key = board.key(across, y + self.dy[i])
            if not self.wild[key]:
                known = colours >> (8 * role) & 0xFF
                if not key or (known and known != key):
                    return -1
                colours |= key << (8 * role)
        return colours if self._are_distinct(colours) else i64(-1)

    def cell(self, board: Board, x: i64, y: i64, index: i64) -> i64:
        return board.grid.step(y * board.width + x, self.dx[index], self.dy[index])

    def _admits(self, board: Board, x: i64, y: i64, role: i64) -> bool:
        if y < board.hidden_rows or not board.contains(x, y):
            return False
        code = board.code(y * board.width + x)
        if role == EMPTY:
            return code == 0
        if self.holes[code] or board.tile(x, y) is None:  # a detector may not see every tile
            return False
        return role == ANY_TILE or self.legends[(LEGEND - role) * self.codes + code]

    def _are_distinct(self, colours: i64) -> bool:
        for letter in range(self.letters):
            colour = colours >> (8 * letter) & 0xFF
            if not colour:  # wild tiles alone have none
                return False
            for earlier in range(letter):
                if colours >> (8 * earlier) & 0xFF == colour:
                    return False
        return True
