"""Trying and counting the lines of play that win a puzzle."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rules_engine import Game, RulesEngineError
from rules_engine.solver.workers.clock import Clock
from rules_engine.toolkit import Explorer

Move = tuple[int, ...]
Line = list[Move]

_MOST_REMEMBERED: Final = 1_000_000


@final
class Lines:
    """Two lines are one if they pass through the same positions."""

    def __init__(self, game: Game, clock: Clock) -> None:
        self.moves_played: i64 = 0
        self.first: Line = []  # to win, in the latest `count`
        self.chance = 0.0  # that random play wins, if that `count` ran to its end
        self._explorer: Final = Explorer(game)
        self._clock: Final = clock
        self._like: Line = []
        self._stems: set[Move] | None = None
        self._known: dict[tuple[int, int], tuple[int, float]] = {}

    def lead_in(self, line: Line) -> Move | None:
        """A first move after which `line` wins."""
        for move in self._explorer.legal_moves():
            self._play(move)
            won = self._follow(line, 0)
            self._explorer.take_back()
            if won:
                return move
        return None

    def count(self, length: i64, enough: i64) -> i64:
        """The lines of just this length that win. It stops at `enough`."""
        return self._count_afresh([], length, enough, length)

    def count_like(self, line: Line, changes: i64, enough: i64) -> i64:
        """The same, of those that differ from a line in no more than so many moves."""
        return self._count_afresh(line, len(line), enough, changes)

    def count_akin(self, line: Line, enough: i64) -> i64:
        """The same, of those made of a line's moves, in any order and with any last numbers."""
        self._stems = {move[:-1] for move in line}
        found = self._count_afresh([], len(line), enough, len(line))
        self._stems = None
        return found

    def _count_afresh(self, like: Line, length: i64, enough: i64, changes: i64) -> i64:
        self._known, self.first, self._like = {}, [], like
        return self._count(length, enough, changes)

    def _count(self, length: i64, enough: i64, changes: i64) -> i64:
        explorer, found, chance = self._explorer, i64(0), 0.0
        moves, reached, stems = explorer.legal_moves(), [], self._stems
        if stems is not None:
            moves = [move for move in moves if move[:-1] in stems]
        usual = self._like[-length] if changes < length else None
        if usual is not None and usual in moves:  # late changes are the cheapest to try
            moves = [usual] + [move for move in moves if move != usual]
        for move in moves:
            self._play(move)
            left = changes - i64(usual is None or move is not usual)
            if length == 1 or not left:
                ways = i64(self._follow(self._like, len(self._like) + 1 - length))
            else:
                ways = self._onward(length - 1, enough - found, left)
            if ways:
                chance += self.chance
                if (position := self._position()) not in reached:
                    reached.append(position)
                    found += ways
            explorer.take_back()
            if found >= enough:
                return enough
        self.chance = chance / max(1, len(moves))
        return found

    def _onward(self, length: i64, enough: i64, changes: i64) -> i64:
        if self._explorer.state.outcome is not None:
            return 0
        if changes < length:
            return self._count(length, enough, changes)
        position = self._position()
        if position in self._known:
            ways, self.chance = self._known[position]
            return ways
        found = self._count(length, enough, length)
        if len(self._known) < _MOST_REMEMBERED or found:
            self._known[position] = found, self.chance
        return found

    def _follow(self, line: Line, start: i64) -> bool:
        """Whether the rest of a line is legal, and leaves the game won."""
        explorer = self._explorer
        if start >= len(line):
            outcome = explorer.state.outcome
            if outcome is None or outcome.winner != 0:
                return False
            self.first, self.chance = self.first or explorer.line(), 1.0
            return True
        if not explorer.allows(line[start]):
            return False
        self._play(line[start])
        won = self._follow(line, start + 1)
        explorer.take_back()
        return won

    def _play(self, move: Move) -> None:
        self._explorer.play(move)
        self.moves_played += 1
        self._clock.tick()
        if self._explorer.state.unfinished is not None:
            raise RulesEngineError("a turn of this game takes several moves, so it has no puzzles")

    def _position(self) -> tuple[int, int]:
        first, second = self._explorer.state.digest()
        return int(first >> 2), int(second >> 2)
