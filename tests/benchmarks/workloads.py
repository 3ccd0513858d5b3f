"""Work that every release can do. It does the named piece for each line of input, and times it."""

import random
import subprocess
import sys
import time
from functools import partial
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


def from_python(name, games, most=1000, **options):
    rules = rules_engine.load(name, **options)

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


def with_square():
    overrides = {"detectors": [{"type": "square"}]}
    return from_python("match3", 4, 30, plugins=[EXAMPLES / "square.py"], overrides=overrides)


def stepping(name, steps, games=256):
    """Random legal actions are chosen beforehand, so that just the environment is timed."""
    import numpy as np

    from rules_engine import rl

    env = rl.vector_env(name, games)
    seen, rng, script = env.reset(seed=0)[0], np.random.default_rng(0), []
    for _ in range(steps):
        mask = seen["action_mask"]
        script.append((mask * (1 + rng.random(mask.shape))).argmax(1))
        seen = env.step(script[-1])[0]

    def play():
        env.reset(seed=0)
        start = time.perf_counter()
        for actions in script:
            env.step(actions)
        return Timed(time.perf_counter() - start)

    return play


class Timed(float):
    """Seconds, from work that times only part of itself."""


def hosting(work):
    game = rules_engine.load("candy").new_game(seed=0)
    game.autoplay(max_moves=6)
    call = {
        "resume": partial(game.rules.resume, game.snapshot()),
        "load_game": partial(rules_engine.load_game, game.as_dict()),
        "load": partial(rules_engine.load, "candy"),
    }[work]
    return lambda: [call() for _ in range({"resume": 2000, "load_game": 50, "load": 4}[work])]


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
    "`pattern`, lettered, 700×700": partial(
        detecting, {"type": "pattern", "shape": "aa/ab/.b", "rotations": True}, range(1, 5)
    ),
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
    "`simulate pills`": partial(simulated, "pills", 200),
    "`simulate bubbles`": partial(simulated, "bubbles", 100),
    "`mcts` at `connect-four`": partial(simulated, "connect-four", 2, 4, "mcts"),
    "`solve`, three pairs": solving,
    **{f"`{work}`, candy": partial(hosting, work) for work in ("resume", "load_game", "load")},
    "`rules-engine resolve`, start to finish": starting,
    "`match3` with the 2×2 detector in Python": with_square,
    "256 environments of `puyo`": partial(stepping, "puyo", 40),
    "256 environments of `match3`": partial(stepping, "match3", 40),
}


if __name__ == "__main__":
    work = WORK[sys.argv[1]]()
    for _ in sys.stdin:
        start = time.perf_counter()
        done = work()
        print(done if isinstance(done, Timed) else time.perf_counter() - start, flush=True)
