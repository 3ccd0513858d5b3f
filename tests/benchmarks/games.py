"""Whole games, against engines that were each written for one."""

import random
import subprocess
import sys
from operator import truediv

import pyspiel
from tetris_gymnasium.envs import Tetris
from tetris_gymnasium.wrappers.grouped import GroupedActionsObservations
from timing import report, seconds, side_by_side, timer
from workloads import from_python, simulated, stepping

from support import ROOT

# It pins old releases of NumPy and Numba, so it gets an environment of its own.
GYM_ENVIRONMENT = ROOT / ".venv-tile-match-gym"
GYM_GAMES = """
import random, sys, time
from tile_match_gym.tile_match_env import TileMatchEnv
specials = ["cookie"], ["vertical_laser", "horizontal_laser", "bomb"]
env = TileMatchEnv(8, 8, 6, 30, *(specials if sys.argv[1] == "candy" else ([], [])))
def play(games):
    start = time.perf_counter()
    for seed in range(1, games + 1):
        info, done = env.reset(seed=seed)[1], False
        while not done:
            _, _, done, _, info = env.step(random.choice(info["effective_actions"]))
    return (time.perf_counter() - start) / (30 * games)
play(5)  # Numba compiles here
for _ in sys.stdin:
    print(play(20), flush=True)
"""


def open_spiel(name, games):
    rules = pyspiel.load_game(name)

    def play():
        random.seed(0)
        moves = 0
        for _ in range(games):
            state, last = rules.new_initial_state(), moves + 1000
            while moves < last and not state.is_terminal():
                state.apply_action(random.choice(state.legal_actions()))
                moves += 1
        return moves

    return play


def tetris_gymnasium(games):
    """Each step is a whole placement, as here."""
    env = GroupedActionsObservations(Tetris())

    def play():
        random.seed(0)
        moves = 0
        for seed in range(games):
            info, done = env.reset(seed=seed)[1], False
            while not done:
                _, _, done, _, info = env.step(random.choice(info["action_mask"].nonzero()[0]))
                moves += 1
        return moves

    return play


def beside_tile_match_gym(name, *plays):
    """The time of a move: its own first, then each of ours."""
    python = GYM_ENVIRONMENT / "bin" / "python"
    if not list(GYM_ENVIRONMENT.glob("lib/*/site-packages/tile_match_gym")):
        subprocess.run([sys.executable, "-m", "venv", GYM_ENVIRONMENT], check=True)
        subprocess.run([python, "-m", "pip", "install", "-q", "tile-match-gym"], check=True)
    moves = [play() for play in plays]
    with timer(python, "-c", GYM_GAMES, name) as theirs:
        rounds = [[theirs(), *map(truediv, map(seconds, plays), moves)] for _ in range(15)]
    return map(min, zip(*rounds, strict=True))


def time_a_move(*plays):
    return [time / play() for time, play in zip(side_by_side(*plays), plays, strict=True)]


def compare(work, ours, rival, theirs, target):
    figures = f"{ours * 1e6:.2f} µs a move; {rival} {theirs * 1e6:.2f} µs"
    report(
        work, figures, f"{theirs / ours:.1f}× the speed", f"≥ {target}×", theirs / ours >= target
    )


def open_spiel_for_learning(name, games):
    """Moves are chosen beforehand, as they are for the vector environment."""
    rules, scripts = pyspiel.load_game(name), []
    for _ in range(games):
        state = rules.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
        scripts.append(state.history())

    def play():
        for script in scripts:
            state = rules.new_initial_state()
            for action in script:
                state.observation_tensor()
                state.legal_actions_mask()
                state.apply_action(action)
        return sum(map(len, scripts))

    return play


def learning():
    ours, theirs = stepping("connect-four", 200), open_spiel_for_learning("connect_four", 500)
    rounds = [(ours() / (200 * 256), seconds(theirs) / theirs()) for _ in range(15)]
    vector, spiel = map(min, zip(*rounds, strict=True))
    compare("`vector_env`, 256 games of `connect-four`", vector, "OpenSpiel", spiel, 8)


def main():
    loop, batch, spiel = time_a_move(
        from_python("connect-four", 3000),
        simulated("connect-four", 15_000),
        open_spiel("connect_four", 3000),
    )
    compare("Connect Four, random, from a Python loop", loop, "OpenSpiel", spiel, 1)
    compare("`simulate connect-four`", batch, "OpenSpiel", spiel, 5)
    loop, spiel = time_a_move(from_python("gomoku", 1000), open_spiel("gomoku", 1000))
    compare("Gomoku, random, from a Python loop", loop, "OpenSpiel", spiel, 1)

    gym, loop, batch = beside_tile_match_gym(
        "match3", from_python("match3", 500, 30), simulated("match3", 1000, max_moves=30)
    )
    compare("`match3`, 30 random moves, from a Python loop", loop, "tile-match-gym", gym, 120)
    compare("`simulate match3`, 30 moves", batch, "tile-match-gym", gym, 200)
    gym, loop = beside_tile_match_gym("candy", from_python("candy", 500, 30))
    compare("`candy`, 30 random moves, from a Python loop", loop, "tile-match-gym", gym, 20)
    learning()

    puyo, versus, shaped, gym = time_a_move(
        *(simulated(name, 400) for name in ("puyo", "puyo-versus", "tetrominoes")),
        tetris_gymnasium(3),
    )
    compare("`simulate puyo-versus`", versus, "`puyo`", puyo, 0.77)
    compare("`simulate tetrominoes`", shaped, "tetris-gymnasium", gym, 1)


if __name__ == "__main__":
    main()
