"""The time to solve each published Puyo puzzle, and the score on the standard SameGame boards."""

import argparse
import json
import statistics
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

import rules_engine
from rules_engine.solver import solve

import support

DATA = support.ROOT.parent / "shared" / "data"


def played(game, moves):
    for move in moves:
        game.play(move)
    return game


def puyo(puzzles):
    rules = rules_engine.load("puyo")
    for pairs in sorted({len(puzzle["pieces"]) for puzzle in puzzles}):
        times, solved = [], 0
        for link in [puzzle["link"] for puzzle in puzzles if len(puzzle["pieces"]) == pairs]:
            start = time.perf_counter()
            game = rules.new_game(0, link)
            solutions = solve(game).solutions
            times.append(time.perf_counter() - start)
            solved += bool(solutions) and played(game, solutions[0]).winner == 0
        print(
            f"Puyo, {pairs} pairs: {solved} of {len(times)} solved, "
            f"median {statistics.median(times):.3f} s, longest {max(times):.3f} s",
            flush=True,
        )


def samegame(positions, seconds=10):
    rules = rules_engine.load("samegame")
    scores = []
    for position in positions:
        game = rules.new_game(0, position["rows"])
        scores.append(played(game, solve(game, seconds=seconds).best).scores[0])
    print(f"SameGame, {seconds} s a position: mean {statistics.mean(scores):,.0f} of {scores}")


def main(only=None):
    assert support.COMPILED, "benchmarks need the compiled build"
    for run, name in ((puyo, "puyo_puzzles.json"), (samegame, "samegame.json")):
        if only not in (None, run.__name__):
            continue
        if (DATA / name).is_file():
            run(json.loads((DATA / name).read_text("utf-8")))
        else:
            print(f"{run.__name__}: skipped, as ../shared/data/{name} is absent")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", choices=["puyo", "samegame"])
    main(parser.parse_args().only)
