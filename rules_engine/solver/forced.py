"""What best play by both of two players comes to."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import Future
from typing import Literal, NamedTuple

from rules_engine import Game, RulesEngineError
from rules_engine.solver.crew import Crew
from rules_engine.solver.record import Deadline, Move
from rules_engine.solver.workers.clock import Clock
from rules_engine.solver.workers.prover import NEVER, Prover
from rules_engine.toolkit import COMPILED, state_of

TABLE_BYTES = 200_000_000  # for each player
DEEPEST = 1000 if COMPILED else 250  # moves: the search calls itself, and stacks are small
SINGLE_STEPS = 9  # up to this depth it deepens a move at a time, so a short win is the shortest
WORTH_SHARING = 0.5  # seconds spent alone


class Proof(NamedTuple):
    winner: int | None
    line: list[Move]

    def status(self, mover: int) -> Literal["win", "loss", "draw"]:
        return "draw" if self.winner is None else "win" if self.winner == mover else "loss"


def check(game: Game) -> None:
    players, state = game.rules.players, state_of(game)
    if players != 2:
        raise RulesEngineError(f"a forced result needs two players, and this game has {players}")
    if state.book.dealer is not None and state.future.endless:
        raise RulesEngineError(
            "nothing is forced in a game of chance, and this one deals its pieces at random: "
            "give it a fixed queue"
        )


class Forced:
    """It searches the whole game, while any helpers each take one first move, from the last."""

    def __init__(self, game: Game, max_moves: int, crew: Crew, deadline: Deadline) -> None:
        self._game, self._max_moves, self._crew, self._deadline = game, max_moves, crew, deadline
        self._alone = Deadline.after(WORTH_SHARING)
        self._tasks: dict[Move, Future[Proof | None]] = {}

    def run(self) -> Proof | None:
        return _prove(self._game, self._max_moves, Clock(self._must_stop)) or self._from_helpers()

    def _must_stop(self) -> bool:
        if not self._tasks and self._alone.passed() and self._crew.size:
            for move in reversed(self._game.legal_moves()):
                self._tasks[move] = self._crew.start(_help, move, self._max_moves, self._deadline)
        return self._deadline.passed() or self._from_helpers() is not None

    def _from_helpers(self) -> Proof | None:
        done = [task.result() for task in self._tasks.values() if task.done()]
        proofs, mover = [proof for proof in done if proof], self._game.player
        if wins := [proof for proof in proofs if proof.winner == mover]:
            return min(wins, key=lambda proof: len(proof.line))
        if proofs and len(proofs) == len(self._tasks):
            return max(proofs, key=lambda proof: (proof.winner is None, len(proof.line)))
        return None


def _help(game: Game, move: Move, max_moves: int, deadline: Deadline) -> Proof | None:
    game.play(move)
    proof = _prove(game, max_moves - 1, Clock(deadline.passed))
    return proof and Proof(proof.winner, [move, *proof.line])


def _prove(game: Game, max_moves: int, clock: Clock) -> Proof | None:
    provers = [Prover(game, player, TABLE_BYTES, clock) for player in range(2)]
    hopeful = [game.player, 1 - game.player]
    for depth in _depths(min(max_moves, DEEPEST)):
        for player in list(hopeful):
            verdict = provers[player].verdict(depth)
            if verdict >= 0:
                return Proof(player, _winning_line(provers[player], player, verdict))
            if verdict == NEVER:
                hopeful.remove(player)
        if not hopeful:
            return Proof(None, _drawn_line(provers, depth))
        if clock.stopped:
            break
    return None


def _depths(deepest: int) -> Iterator[int]:
    depth = 0
    while depth < deepest:
        yield depth
        depth += 1 if depth < SINGLE_STEPS else depth // 2
    yield deepest


def _winning_line(prover: Prover, winner: int, length: int) -> list[Move]:
    """The winner hurries and the loser holds out, as far as the search has seen."""
    explorer = prover.explorer
    while explorer.state.outcome is None:
        moves, wins = explorer.legal_moves(), explorer.state.player == winner
        for depth in (0, length - 1) if wins else [length - 1]:  # the table has usually kept it
            lengths = {move: prover.verdict_after(move, depth) for move in moves}
            if lengths := {move: n for move, n in lengths.items() if 0 <= n < length}:
                break
        else:
            break  # out of time
        move = (min if wins else max)(lengths, key=lengths.__getitem__)
        length = lengths[move]
        prover.play(move)
    return explorer.line()


def _drawn_line(provers: list[Prover], depth: int) -> list[Move]:
    """To the end of the game, or until a position comes round again."""
    explorer, seen = provers[0].explorer, set()
    while explorer.state.outcome is None and explorer.state.key() not in seen:
        seen.add(explorer.state.key())
        rival, moves = provers[1 - explorer.state.player], explorer.legal_moves()
        safe = (m for ahead in (0, depth) for m in moves if rival.verdict_after(m, ahead) == NEVER)
        move = next(safe, None)
        if move is None:  # out of time
            break
        for prover in provers:
            prover.play(move)
    return explorer.line()
