"""A host for CI to freeze. It uses what the engine imports late, and any named rulesets."""

import multiprocessing
import sys

import rules_engine
from rules_engine.simulation import simulate

if __name__ == "__main__":
    multiprocessing.freeze_support()
    multiprocessing.set_start_method("spawn")
    assert rules_engine.load("puyo").resolve("https://www.puyop.com/s/99").score == 40
    assert simulate("candy", 3000, seed=1, jobs=2).games == 3000
    for name in ["tetrominoes", "2048", *sys.argv[1:]]:
        game = rules_engine.load(name).new_game(seed=1)
        game.autoplay("greedy", 3)
        resumed = game.rules.resume(game.snapshot())
        assert rules_engine.load_game(resumed.as_dict()).key() == game.key()
        print("played", name)
