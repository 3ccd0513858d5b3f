"""The two ways that tiles move along a track, which is a list of cells."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules_engine import Board, Turn

from ...workers.exchange import exchange


class Motion:
    def __init__(self, fixed: list[bool], wraps: bool) -> None:
        self.fixed: Final = vec[bool](fixed)
        self.wraps: Final = wraps

    def is_possible(self, board: Board, track: vec[i64]) -> bool:
        raise NotImplementedError

    def carry_out(self, turn: Turn, track: vec[i64], steps: i64) -> None:
        """Towards the end of the track."""
        raise NotImplementedError


@final
class Turning(Motion):
    """Round and round, past any holes."""

    def __init__(self, fixed: list[bool], holes: list[bool]) -> None:
        super().__init__(fixed, True)
        self.holes: Final = vec[bool](holes)

    def is_possible(self, board: Board, track: vec[i64]) -> bool:
        loose = False
        for cell in track:
            code = board.code(cell)
            if self.fixed[code] and not self.holes[code]:
                return False
            loose = loose or (code != 0 and not self.fixed[code])
        return loose

    def carry_out(self, turn: Turn, track: vec[i64], steps: i64) -> None:
        board = turn.board
        cells = vec[i64]([cell for cell in track if not self.holes[board.code(cell)]])
        placed: i64 = 0
        first: i64 = 0
        while placed < len(cells):  # a cycle at a time, each through its first cell
            index = (first + steps) % len(cells)
            while index != first:
                exchange(turn, cells[first], cells[index])
                index = (index + steps) % len(cells)
                placed += 1
            placed += 1
            first += 1


@final
class Sliding(Motion):
    """Until something is in the way. Tiles merge once each, from the leading end."""

    def __init__(self, fixed: list[bool], reach: i64, merges: dict[tuple[int, int], int]) -> None:
        super().__init__(fixed, False)
        self.reach: Final = reach
        self.codes: Final[i64] = len(fixed)
        codes = range(len(fixed))
        self.merges: Final = vec[i64]([merges.get((a, b), 0) for a in codes for b in codes])

    def is_possible(self, board: Board, track: vec[i64]) -> bool:
        for index in range(len(track) - 1):
            code, ahead = board.code(track[index]), board.code(track[index + 1])
            if code and not self.fixed[code] and (not ahead or self._merged(code, ahead)):
                return True
        return False

    def carry_out(self, turn: Turn, track: vec[i64], steps: i64) -> None:
        board = turn.board
        blocker: i64 = len(track)  # the index of the nearest tile ahead
        may_merge = False
        for index in range(len(track) - 1, -1, -1):
            code = board.code(track[index])
            if not code:
                continue
            landing = index if self.fixed[code] else min(blocker - 1, index + self.reach)
            if landing != index:
                turn.move(track[index], track[landing])
            meets = may_merge and not self.fixed[code] and blocker - index <= self.reach
            merged = self._merged(code, board.code(track[blocker])) if meets else i64(0)
            if merged:
                turn.put(track[landing], 0)
                turn.put(track[blocker], merged)
                turn.supply(board.match_ids(track[blocker : blocker + 1], merged))
            else:
                blocker = landing
            may_merge = not merged

    def _merged(self, code: i64, ahead: i64) -> i64:
        return self.merges[code * self.codes + ahead]
