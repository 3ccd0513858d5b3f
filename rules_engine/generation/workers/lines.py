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
    """Two lines are one if they pass through the same positions.

    Only the counts are exact. The other searches guess that a win clears with its last move, and
    is never in a position that the rules call hopeless, if the latest win was so `typical`. Rules
    with a `least_chain` vouch for both, as `advice_for` says, so then the counts rely on them too.
    """

    def __init__(self, game: Game, explorer: Explorer, clock: Clock) -> None:
        self.first: Line = []  # to win, in the latest search
        self.chance = 0.0  # that random play wins, if the latest `count` ran to its end
        self.typical = False
        self._game: Final = game
        self._explorer: Final = explorer  # which others use between its searches
        self._clock: Final = clock
        self._like: Line = []
        self._guesses = False
        self._known: dict[tuple[int, int], tuple[int, float]] = {}

    def lead_in(self, later: Lines, line: Line, alone: bool) -> Move | None:
        """A first move after which a `later` position's line wins; if `alone`, the only one."""
        self.typical = later.typical
        self._begin(line, self.typical)
        found: Move | None = None
        reached = (0, 0)
        for move in [] if self._seems_lost() else self._explorer.legal_moves():
            self._play(move, False)
            position = self._position() if self._follow(0) else None
            self._explorer.take_back()
            if position is not None and found is None:
                found, reached = move, position
            if position is not None and (not alone or position != reached):
                found = None if alone else move
                break
        self.typical &= found is not None and not self._explorer.is_hopeless()
        return found

    def count(self, length: i64, enough: i64, near: Line | None = None) -> i64:
        """The lines of just this length that win, up to `enough`. Those `near` one come first."""
        self._begin(near or [], False)
        return self._count(length, enough, length)

    def count_like(self, line: Line, changes: i64, enough: i64) -> i64:
        """The same, of those that differ from a line in no more than so many moves."""
        self._begin(line, False)
        return self._count(len(line), enough, changes)

    def has_rival(self, line: Line, changes: i64) -> bool:
        """Whether a second line wins, that differs from a winning one in so many moves."""
        self._begin(line, self.typical)
        return self._count(len(line), 2, changes) > 1

    def _begin(self, like: Line, guesses: bool) -> None:
        self._explorer.start_at(self._game)
        self._known, self.first, self._like = {}, [], like
        self._guesses = guesses or self._explorer.state.book.least_chain > 0

    def _count(self, length: i64, enough: i64, changes: i64) -> i64:
        found, chance, reached = i64(0), 0.0, []
        usual = self._like[-length] if changes < length else None
        moves = self._choices(length, usual)
        for move in self._explorer.clearing(moves) if length == 1 and self._guesses else moves:
            self._play(move, length == 1)
            left = changes - i64(move is not usual)
            if length == 1 or not left:
                ways = i64(self._follow(len(self._like) + 1 - length))
            else:
                ways = self._onward(length - 1, enough - found, left)
            if ways:
                chance += self.chance
                if (position := self._position()) not in reached:
                    reached.append(position)
                    found += ways
            self._explorer.take_back()
            if found >= enough:
                return enough
        self.chance = chance / max(1, len(moves))
        return found

    def _choices(self, length: i64, usual: Move | None) -> Line:
        """Those that are likeliest to win come first."""
        moves = self._explorer.legal_moves()
        if usual is not None and usual in moves:
            return [usual] + [move for move in moves if move != usual]
        is_worth_sorting = usual is None and length > 1 and len(self._like) > 0
        return sorted(moves, key=self._distance) if is_worth_sorting else moves

    def _distance(self, move: Move) -> int:
        return min([abs(move[0] - other[0]) for other in self._like if move and other], default=0)

    def _onward(self, length: i64, enough: i64, changes: i64) -> i64:
        if self._explorer.state.outcome is not None:
            return 0
        if changes < length:
            return self._count(length, enough, changes)
        position = self._position()
        if position in self._known:
            ways, self.chance = self._known[position]
            return ways
        found = i64(0) if self._seems_lost() else self._count(length, enough, length)
        if len(self._known) < _MOST_REMEMBERED or found:
            self._known[position] = found, self.chance
        return found

    def _follow(self, start: i64) -> bool:
        """Whether the rest of the line in hand is legal, and leaves the game won."""
        explorer, line = self._explorer, self._like
        if start >= len(line):
            outcome = explorer.state.outcome
            if outcome is None or outcome.winner != 0:
                return False
            self.first, self.chance = self.first or explorer.line(), 1.0
            self.typical = explorer.steps() > 0
            return True
        if not explorer.allows(line[start]) or (start + 1 < len(line) and self._seems_lost()):
            return False
        self._play(line[start], start + 1 == len(line))
        won = self._follow(start + 1)
        explorer.take_back()
        return won

    def _seems_lost(self) -> bool:
        return self._guesses and self._explorer.is_hopeless()

    def _play(self, move: Move, is_last: bool) -> None:
        least = max(self._explorer.state.book.least_chain, i64(1))
        self._explorer.play(move, least if is_last and self._guesses else i64(0))
        self._clock.tick()
        if self._explorer.state.unfinished is not None:
            raise RulesEngineError("a turn of this game takes several moves, so it has no puzzles")

    def _position(self) -> tuple[int, int]:
        first, second = self._explorer.state.digest()
        return int(first >> 2), int(second >> 2)
