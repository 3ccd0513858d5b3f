"""Work that every release can do. Each line of input names a piece, and the answer is its time."""

import random
import subprocess
import sys
import time
from functools import cache, partial
from pathlib import Path

import rules_engine
from rules_engine.simulation import simulate
from rules_engine.solver import solve

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
ALL_WAYS = ["horizontal", "vertical", "diagonal"]


def random_board(rules, codes, rng):
    return rules.board([rng.choices(codes, k=rules.width) for _ in range(rules.height)])


def resolving(events):
    rules, rng = rules_engine.load("puyo"), random.Random(0)
    boards = [random_board(rules, [1, 2, 3, 4], rng) for _ in range(1000 if events else 4000)]
    return lambda: sum(rules.resolve(board, events=events).score for board in boards)


def detecting(detector, codes):
    board = {"width": 700, "height": 700}
    rules = rules_engine.load({"tiles": "ABCD", "board": board, "detectors": [detector]})
    return partial(rules.detect, random_board(rules, codes, random.Random(0)))


def lettered():
    """Where letters are unknown, a shape of one colour that matches about as often."""
    try:
        return detecting({"type": "pattern", "shape": "aa/ab/.b", "rotations": True}, range(1, 5))
    except rules_engine.RulesetError:
        return detecting({"type": "pattern", "shape": "##/#./#.", "rotations": True}, range(1, 5))


def from_python(name, games, most=1000):
    rules = rules_engine.load(name)

    def play():
        random.seed(0)
        moves = 0
        for seed in range(games):
            game, last = rules.new_game(seed=seed, events=False), moves + most
            while moves < last and not game.over:
                game.play(random.choice(game.legal_moves()))
                moves += 1
        return moves

    return play


def simulated(name, games, max_moves=1000, bots=()):
    rules = rules_engine.load(name)
    return lambda: simulate(rules, games, seed=0, jobs=1, max_moves=max_moves, bots=bots).moves


def solving():
    game = rules_engine.load("puyo").new_game(0, "GB..../RRG...", ["RG", "BB", "GR"])
    return partial(solve, game, best=True)


def starting():
    script = Path(sys.executable).with_name("rules-engine")
    command = [script, "resolve", "puyo", EXAMPLES / "chain.txt"]
    return partial(subprocess.run, command, check=True, stdout=subprocess.DEVNULL)


WORK = {
    "`resolve`, Puyo boards": partial(resolving, False),
    "`resolve`, with events": partial(resolving, True),
    "`line`, 700×700": partial(
        detecting, {"type": "line", "min": 5, "directions": ALL_WAYS}, [0, 1]
    ),
    "`cluster`, 700×700": partial(detecting, {"type": "cluster"}, [1, 2, 3, 4]),
    "`pattern`, lettered, 700×700": lettered,
    "`connect-four` from Python": partial(from_python, "connect-four", 1000),
    "`gomoku` from Python": partial(from_python, "gomoku", 100),
    "`match3` from Python": partial(from_python, "match3", 60, 30),
    "`candy` from Python": partial(from_python, "candy", 50),
    "`puyo` from Python": partial(from_python, "puyo", 200),
    "`simulate connect-four`": partial(simulated, "connect-four", 4000),
    "`simulate match3`": partial(simulated, "match3", 150, 30),
    "`simulate candy`": partial(simulated, "candy", 100),
    "`simulate puyo`": partial(simulated, "puyo", 400),
    "`simulate samegame`": partial(simulated, "samegame", 40),
    "`simulate pad`": partial(simulated, "pad", 20),
    "`mcts` at `connect-four`": partial(simulated, "connect-four", 2, 4, "mcts"),
    "`solve`, three pairs": solving,
    "`rules-engine resolve`, start to finish": starting,
}


if __name__ == "__main__":
    prepare = cache(lambda name: WORK[name]())
    for line in sys.stdin:
        work = prepare(line.strip())
        start = time.perf_counter()
        work()
        print(time.perf_counter() - start, flush=True)
