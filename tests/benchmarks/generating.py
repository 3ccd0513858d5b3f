"""Unique three-move, three-chain Puyo puzzles, against dealing at random and solving."""

import random
import time
from collections import Counter

from timing import report

import rules_engine
from rules_engine.generation.order import Made
from rules_engine.generation.puzzles import PuzzleMaker
from rules_engine.generation.workers.lines import Lines
from rules_engine.solver import solve
from rules_engine.solver.workers.clock import Clock
from rules_engine.toolkit import Explorer

LEVEL = {"level": {"moves": 3, "goals": [{"when": "chain >= 3"}]}}
ROUNDS, SECONDS = 100, 1

puyo, level = rules_engine.load("puyo"), rules_engine.load("puyo", overrides=LEVEL)
maker, rng = PuzzleMaker(puyo, 3, "chain >= 3", True), random.Random(0)


def built():
    return isinstance(maker.attempt(0, rng.getrandbits(48)), Made)


def any_puzzle():
    """On a board with no match, and from 8 to 30 tiles."""
    board = puyo.board()
    for _ in range(rng.randint(8, 30)):
        x = rng.randrange(6)
        y = max((y for y in range(3, 13) if board[x, y] == "."), default=None)
        if y is not None:
            board[x, y] = rng.choice("RGBY")
            board[x, y] = "." if puyo.detect(board) else board[x, y]
    return level.new_game(
        0, board.rows(), ["".join(rng.choices("RGBY", k=2)) for _ in range(3)], False
    )


def solved():
    game, lines = any_puzzle(), set()
    for solution in solve(game, all=True, jobs=1).solutions:
        trial = game.copy()
        lines.add(tuple((trial.play(move), trial.key())[1] for move in solution))
    return [*map(len, lines)] == [3]


def counted():
    """With the generator's own prover, which stops at a second solution."""
    game = any_puzzle()
    lines = Lines(game, Explorer(game), Clock(lambda: False))
    return not lines.count(1, 1) and not lines.count(2, 1) and lines.count(3, 2) == 1


found, spent = dict.fromkeys([built, solved, counted], 0), Counter()
for _ in range(ROUNDS):
    for way in found:
        start = time.perf_counter()
        while time.perf_counter() - start < SECONDS * (1 if way is solved else 0.3):
            found[way] += way()
        spent[way] += time.perf_counter() - start
ours = spent[built] / found[built]
for way, name in [(solved, "`solve`"), (counted, "its own prover")]:
    theirs = spent[way] / max(1, found[way])
    figures = f"{ours:.3f} s each, of {found[built]}; {theirs:.2f} s, of {found[way]}"
    work = f"`generate`, against random deals and {name}, with their clutter left in"
    if way is solved:
        report(work, figures, f"{theirs / ours:.1f}× the speed", "≥ 20×", theirs >= 20 * ours)
    else:
        print(f"| {work} | {figures} | {theirs / ours:.1f}× the speed |")
