"""Trying and counting the lines of play that win a puzzle."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rules_engine import Game, RulesEngineError
from rules_engine.solver.workers.clock import Clock
from rules_engine.toolkit import Explorer

_MOST_REMEMBERED: Final = 1_000_000


@final
class Lines:
    """Two lines are one if they pass through the same positions."""

    def __init__(self, game: Game, clock: Clock) -> None:
        self.moves_played: i64 = 0
        self.first: list[tuple[int, ...]] = []  # to win, in the latest `count`
        self.chance = 0.0  # that random play wins, if that `count` ran to its end
        self._explorer: Final = Explorer(game)
        self._clock: Final = clock
        self._like: list[tuple[int, ...]] = []
        self._known: dict[tuple[int, int], tuple[int, float]] = {}

    def wins(self, line: list[tuple[int, ...]]) -> bool:
        """Whether each move is legal, and the last one wins."""
        explorer, depth = self._explorer, self._explorer.depth
        for move in line:
            if explorer.state.outcome is not None or move not in explorer.legal_moves():
                break
            self._play(move)
        won = explorer.depth == depth + len(line) and self._is_won()
        while explorer.depth > depth:
            explorer.take_back()
        return won

    def lead_in(self, line: list[tuple[int, ...]]) -> tuple[int, ...] | None:
        """A first move after which `line` wins."""
        for move in self._explorer.legal_moves():
            self._play(move)
            won = self.wins(line)
            self._explorer.take_back()
            if won:
                return move
        return None

    def count(self, length: i64, enough: i64) -> i64:
        """The lines of just this length that win. It stops at `enough`."""
        self._known, self.first = {}, []
        return self._count(length, enough, length)

    def count_like(self, line: list[tuple[int, ...]], changes: i64, enough: i64) -> i64:
        """The same, of those that differ from a line in no more than so many moves."""
        self._known, self.first, self._like = {}, [], line
        return self._count(len(line), enough, changes)

    def _count(self, length: i64, enough: i64, changes: i64) -> i64:
        explorer, found, chance = self._explorer, i64(0), 0.0
        moves, reached = explorer.legal_moves(), []
        usual = self._like[-length] if changes < length else None
        for move in moves if changes else [each for each in moves if each == usual]:
            self._play(move)
            goes_on = length > 1 and explorer.state.outcome is None
            if goes_on or (length == 1 and self._is_won()):
                first, second = explorer.state.digest()
                position = int(first >> 2), int(second >> 2)
                left = changes - i64(move != usual)
                ways = (
                    self._onward(position, length - 1, enough - found, left)
                    if goes_on
                    else self._win()
                )
                chance += self.chance
                if ways and position not in reached:
                    reached.append(position)
                    found += ways
            explorer.take_back()
            if found >= enough:
                return enough
        self.chance = chance / max(1, len(moves))
        return found

    def _onward(self, position: tuple[int, int], length: i64, enough: i64, changes: i64) -> i64:
        if changes < length:
            return self._count(length, enough, changes)
        if position in self._known:
            ways, self.chance = self._known[position]
            return ways
        found = self._count(length, enough, length)
        if len(self._known) < _MOST_REMEMBERED or found:
            self._known[position] = found, self.chance
        return found

    def _win(self) -> i64:
        self.first, self.chance = self.first or self._explorer.line(), 1.0
        return 1

    def _play(self, move: tuple[int, ...]) -> None:
        self._explorer.play(move)
        self.moves_played += 1
        self._clock.tick()
        if self._explorer.state.unfinished is not None:
            raise RulesEngineError("a turn of this game takes several moves, so it has no puzzles")

    def _is_won(self) -> bool:
        outcome = self._explorer.state.outcome
        return outcome is not None and outcome.winner == 0
