"""`solve`: sharing the time between the searches, and saying what they came to."""

from __future__ import annotations

from dataclasses import dataclass
from math import inf
from typing import Literal

from rules_engine import Game, Random, RulesEngineError
from rules_engine.solver.beam import Beam
from rules_engine.solver.crew import Crew
from rules_engine.solver.exhaustive import Exhaustive
from rules_engine.solver.forced import Forced
from rules_engine.solver.forced import check as check_forced
from rules_engine.solver.playouts import Playouts
from rules_engine.solver.record import Deadline, Move, Record, Search
from rules_engine.toolkit import STUCK, quote

SECONDS = 60
MAX_MOVES = 1000
SMALL_TREE = 10**10  # lines of play: with no more, exhaustive search gets most of the time
PROBES = 5
ROUNDS = 20
WORTH_SHARING = 2  # seconds of beam search

Status = Literal["solved", "no solution", "gave up", "best score", "win", "loss", "draw"]


@dataclass(frozen=True)
class Answer:
    """What `solve` found."""

    status: Status
    """"solved", "no solution" (proved), "gave up" (unknown), or "best score"; and for a forced
    result, "win", "loss" or "draw"."""
    solutions: list[list[Move]]
    """Lists of moves that win, shortest first; for other answers, the one best line."""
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
    forced: bool = False,
    jobs: int | None = None,
) -> Answer:
    """Search for moves that win `game` for player 0, or for the best score if it has no goal.

    `all` asks for every solution, and `best` for the best score whatever the goal. The search
    moves for every player, and knows the pieces and refills that the game's seed will bring.
    `game` is left as it is.

    `forced` asks instead whether the mover wins, loses or draws against best play, in a game of
    two players without chance. A long search uses `jobs` processes: by default one a core where
    they can be forked, and otherwise one.
    """
    _check(game, seconds, max_moves, jobs)
    deadline = Deadline.after(seconds)
    if forced:
        if all or best:
            raise RulesEngineError("a forced result has one line, so it takes neither all nor best")
        return _forced(Record(game, max_moves, wants_win=True), jobs, deadline)
    record = Record(game, max_moves, wants_win=not best and game.rules.winnable)
    if all and not record.wants_win:
        why = "a search for the best score" if best else "this game has no goal, so it"
        raise RulesEngineError(f"cannot list all solutions: {why} gives just one line")
    if game.over:
        won, _ = record.offer(record.start)
        return _answer(record, [[]] if won else [], complete=True)

    random = Random(game.seed)
    share = 1 if all else 0.9 if _looks_small(record, random) else 0.05
    with Crew(game, jobs) as crew:
        exhaustive = Exhaustive(record, all, crew, Deadline(deadline.time - (1 - share) * seconds))
        exhaustive.run()
        if not (all or exhaustive.solutions or exhaustive.complete):
            del exhaustive  # its table is large
            _race_on_every_core(record, random, crew, deadline)
            return _answer(record, [], complete=False)
    solutions = sorted(map(list, exhaustive.solutions), key=lambda moves: (len(moves), moves))
    return _answer(record, solutions, exhaustive.complete)


def _forced(record: Record, jobs: int | None, deadline: Deadline) -> Answer:
    game = record.start
    check_forced(game)
    with Crew(game, jobs) as crew:
        proof = Forced(game, record.max_moves, crew, deadline).run()
    if proof is None:
        return Answer("gave up", [], False, [], game.scores[0])
    score = record.after(proof.line).scores[0]
    return Answer(proof.status(game.player), [proof.line], True, proof.line, score)


def _check(game: object, seconds: object, max_moves: object, jobs: object) -> None:
    if not isinstance(game, Game):
        raise RulesEngineError(f"solve takes a game, from rules.new_game(), not {quote(game)}")
    if not (isinstance(seconds, int | float) and 0 < seconds < inf):
        raise RulesEngineError(
            f"the time limit is a number of seconds above 0, not {quote(seconds)}"
        )
    if not (isinstance(max_moves, int) and max_moves > 0):
        raise RulesEngineError(f"the move limit is a whole number above 0, not {quote(max_moves)}")
    if not (jobs is None or (isinstance(jobs, int) and jobs > 0)):
        raise RulesEngineError(f"jobs is a whole number above 0, not {quote(jobs)}")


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


def _race_on_every_core(record: Record, random: Random, crew: Crew, deadline: Deadline) -> None:
    helpers = crew.size if deadline.left() > WORTH_SHARING else 0
    aim = record.max_moves, record.wants_win, deadline
    tasks = [crew.start(_help, random.seed(), *aim) for _ in range(helpers)]
    _race(record, random, deadline)
    for task in deadline.finishing(tasks):
        if line := task.result():
            record.offer(record.after(line))


def _help(game: Game, seed: int, max_moves: int, wants_win: bool, deadline: Deadline) -> list[Move]:
    record = Record(game, max_moves, wants_win)
    _race(record, Random(seed), deadline)
    return record.moves(record.best) if record.best else []


def _race(record: Record, random: Random, deadline: Deadline) -> None:
    """Points in hand guide some games best and playouts others, so the leader gets more time."""
    beams = [Beam(record, random, None), Beam(record, random, Playouts(record, random))]
    runners = [(beam, beam.run()) for beam in beams]
    lap = deadline.left() / ROUNDS
    while not deadline.passed():
        for (_, search), share in zip(runners, (0.9, 0.1), strict=True):
            _run(search, Deadline.after(min(deadline.left(), share * lap)))
        runners.sort(key=lambda runner: (runner[0].best is not None, runner[0].best), reverse=True)


def _run(search: Search, deadline: Deadline) -> None:
    for _ in search:
        if deadline.passed():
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
