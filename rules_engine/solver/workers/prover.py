"""Proving that one of two players can force a win, or cannot."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, u64

from rules_engine import Game, RulesEngineError
from rules_engine.solver.workers.clock import Clock
from rules_engine.solver.workers.table import Table
from rules_engine.toolkit import Digest, Explorer

# A verdict is one of these, or from 0 up the moves within which the win comes.
UNKNOWN: Final = -1
NEVER: Final = -2

# An entry of the table is one of these, plus four times a number.
_NOT_WITHIN: Final = 0  # so many moves, less one
_WINS: Final = 1  # within so many
_NEVER_WINS: Final = 2
_ASSUMED: Final = 3  # never to win; its place among those

_NONE: Final = 1 << 60


@final
class Prover:
    """It searches from where its `explorer` stands, for a win by `player`.

    Play may go round. A shortest win never does, so a position that comes up within its own
    search is assumed to be no win. What rests on that is kept aside until it proves true, as in
    Tarjan's search for strongly connected components.
    """

    def __init__(self, game: Game, player: int, most_bytes: i64, clock: Clock) -> None:
        self.explorer: Final = Explorer(game)
        self._player: Final = player
        self._clock: Final = clock
        self._draws: Final = self.explorer.state.draws
        self._table: Final = Table(most_bytes)
        self._assumed = vec[u64]()  # digests
        self._count: i64 = 0  # of those in use
        self._relies_on: i64 = _NONE  # the earliest that the search under way has met
        # By player, how much work each move has saved by settling a position.
        self._merits: Final[list[dict[tuple[int, ...], int]]] = [{}, {}]

    def verdict(self, depth: i64) -> i64:
        """Looking so many moves ahead, or further where the table knows."""
        state = self.explorer.state
        if state.outcome is not None:
            return self._at_the_end()
        digest = state.digest()
        entry = self._table.get(digest)
        kind, number = entry & 3, entry >> 2
        if kind == _ASSUMED:
            self._relies_on = min(self._relies_on, number)
        if kind != _NOT_WITHIN:
            return number if kind == _WINS else i64(NEVER)
        if depth < max(number, i64(1)):
            return UNKNOWN
        place, relied_on = self._assume(digest), self._relies_on
        self._relies_on = _NONE
        verdict = self._of_moves(depth)
        if verdict == NEVER and self._relies_on < place:
            self._relies_on = min(self._relies_on, relied_on)
            return verdict
        self._relies_on = relied_on
        self._settle(place, _NEVER_WINS if verdict == NEVER else _NOT_WITHIN + 4)
        if verdict != NEVER:
            self._note(
                digest, _NOT_WITHIN + 4 * (depth + 1) if verdict < 0 else _WINS + 4 * verdict
            )
        return verdict

    def verdict_after(self, move: tuple[int, ...], depth: i64) -> i64:
        self.play(move)
        verdict = self.verdict(depth)
        self.explorer.take_back()
        return verdict

    def play(self, move: tuple[int, ...]) -> None:
        self.explorer.play(move)
        self._clock.tick()
        if self.explorer.state.draws != self._draws:
            raise RulesEngineError(
                "nothing is forced in a game of chance, and this one makes random draws"
            )

    def _of_moves(self, depth: i64) -> i64:
        """The player needs one move that wins, and the rival one that is not known to lose."""
        attacks = self.explorer.state.player == self._player
        merits = self._merits[self.explorer.state.player]
        worst = i64(NEVER) if attacks else i64(1)
        moves: list[tuple[int, ...]] = []
        for move in self.explorer.legal_moves():  # first what takes no search
            verdict = self.verdict_after(move, 0)
            if verdict == UNKNOWN:
                moves.append(move)
            elif (verdict >= 0) == attacks:
                return verdict + 1 if attacks else verdict
            elif not attacks:
                worst = max(worst, verdict + 1)
        while moves:
            if depth == 1 or self._clock.stopped:
                return UNKNOWN
            move = _take_best(moves, merits)
            verdict = self.verdict_after(move, depth - 1)
            if (verdict >= 0) == attacks:
                merits[move] = merits.get(move, 0) + depth * depth
                return verdict + 1 if attacks else verdict
            worst = max(worst, verdict if attacks else verdict + 1)
        return worst

    def _at_the_end(self) -> i64:
        outcome = self.explorer.state.outcome
        return 0 if outcome is not None and outcome.winner == self._player else NEVER

    def _assume(self, digest: Digest) -> i64:
        place = self._count
        if 2 * place == len(self._assumed):
            self._assumed = append(append(self._assumed, 0), 0)
        self._assumed[2 * place], self._assumed[2 * place + 1] = digest
        self._count += 1
        self._note(digest, _ASSUMED + 4 * place)
        return place

    def _settle(self, first: i64, entry: i64) -> None:
        for place in range(first, self._count):
            self._note((self._assumed[2 * place], self._assumed[2 * place + 1]), entry)
        self._count = first

    def _note(self, digest: Digest, entry: i64) -> None:
        if not self._table.has_room():
            self._table.clear()  # that costs time, never the truth
        self._table.put(digest, entry)


def _take_best(moves: list[tuple[int, ...]], merits: dict[tuple[int, ...], int]) -> tuple[int, ...]:
    best, most = 0, -1
    for index, move in enumerate(moves):
        merit = merits.get(move, 0)
        if merit > most:
            best, most = index, merit
    return moves.pop(best)
