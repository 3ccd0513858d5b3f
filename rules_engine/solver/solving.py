"""`solve`: sharing the time between the searches, and saying what they came to."""

from __future__ import annotations

from dataclasses import dataclass
from math import inf
from time import monotonic
from typing import Literal

from rules_engine import Game, Random, RulesEngineError
from rules_engine.solver.beam import Beam
from rules_engine.solver.exhaustive import Exhaustive
from rules_engine.solver.playouts import Playouts
from rules_engine.solver.record import Move, Record, Search
from rules_engine.toolkit import STUCK, quote

SECONDS = 60
MAX_MOVES = 1000
SMALL_TREE = 10**9  # lines of play: with no more, exhaustive search gets most of the time
PROBES = 5
ROUNDS = 20

Status = Literal["solved", "no solution", "gave up", "best score"]


@dataclass(frozen=True)
class Answer:
    """What `solve` found."""

    status: Status
    """"solved", "no solution" (proved), "gave up" (unknown), or "best score"."""
    solutions: list[list[Move]]
    """Lists of moves that win, shortest first; for "best score", the one best line."""
    complete: bool
    """Whether every line was searched: there is no other solution, or no better score."""
    best: list[Move]
    """The best line seen, even when it is no solution."""
    score: int
    """The first player's score after `best`."""


def solve(
    game: Game,
    *,
    all: bool = False,
    best: bool = False,
    seconds: float = SECONDS,
    max_moves: int = MAX_MOVES,
) -> Answer:
    """Search for moves that win `game` for player 0, or for the best score if it has no goal.

    `all` asks for every solution, and `best` for the best score whatever the goal. The search
    moves for every player, and knows the pieces and refills that the game's seed will bring.
    `game` is left as it is.
    """
    _check(game, seconds, max_moves)
    record = Record(game, max_moves, wants_win=not best and game.rules.winnable)
    if all and not record.wants_win:
        why = "a search for the best score" if best else "this game has no goal, so it"
        raise RulesEngineError(f"cannot list all solutions: {why} gives just one line")
    if game.over:
        won, _ = record.offer(record.start)
        return _answer(record, [[]] if won else [], complete=True)

    deadline = monotonic() + seconds
    random = Random(game.seed)
    exhaustive = Exhaustive(record, every=all)
    share = 1 if all else 0.9 if _looks_small(record, random) else 0.05
    _run(exhaustive.run(), deadline - (1 - share) * seconds)
    if not (all or exhaustive.solutions or exhaustive.complete):
        del exhaustive  # its table is large
        _race(record, random, deadline)
        return _answer(record, [], complete=False)
    solutions = sorted(map(list, exhaustive.solutions), key=lambda moves: (len(moves), moves))
    return _answer(record, solutions, exhaustive.complete)


def _check(game: object, seconds: object, max_moves: object) -> None:
    if not isinstance(game, Game):
        raise RulesEngineError(f"solve takes a game, from rules.new_game(), not {quote(game)}")
    if not (isinstance(seconds, int | float) and 0 < seconds < inf):
        raise RulesEngineError(
            f"the time limit is a number of seconds above 0, not {quote(seconds)}"
        )
    if not (isinstance(max_moves, int) and max_moves > 0):
        raise RulesEngineError(f"the move limit is a whole number above 0, not {quote(max_moves)}")


def _looks_small(record: Record, random: Random) -> bool:
    """Knuth's estimate of a tree's size: the product of the choices along a random line."""
    for _ in range(PROBES):
        game, lines = record.start.copy(), 1
        for _ in range(min(record.max_moves, MAX_MOVES)):
            moves = game.legal_moves()
            if not moves:
                break
            lines *= len(moves)
            if lines > SMALL_TREE:
                return False
            game.play(random.choice(moves))
    return True


def _race(record: Record, random: Random, deadline: float) -> None:
    """Points in hand guide some games best and playouts others, so the leader gets more time."""
    beams = [Beam(record, random, None), Beam(record, random, Playouts(record, random))]
    runners = [(beam, beam.run()) for beam in beams]
    lap = (deadline - monotonic()) / ROUNDS
    while monotonic() < deadline:
        for (_, search), share in zip(runners, (0.9, 0.1), strict=True):
            _run(search, min(deadline, monotonic() + share * lap))
        runners.sort(key=lambda runner: (runner[0].best is not None, runner[0].best), reverse=True)


def _run(search: Search, deadline: float) -> None:
    for _ in search:
        if monotonic() >= deadline:
            return


def _answer(record: Record, solutions: list[list[Move]], complete: bool) -> Answer:
    game = record.best or record.start
    line, score = record.moves(game), game.scores[0]
    if solutions or record.rank(game)[0]:
        return Answer("solved", solutions or [line], complete, line, score)
    # In a game too big to settle, a line that uses up every move is an answer, though not a win.
    played_out = game.reason == STUCK and game.rules.players == 1 and not complete
    if record.best is not None and (played_out or not record.wants_win):
        return Answer("best score", [line], complete, line, score)
    return Answer("no solution" if complete else "gave up", [], complete, line, score)
