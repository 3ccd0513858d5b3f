"""The solver on published puzzles and positions, on one core. It needs the outside data."""

import json
import statistics
import subprocess
import sys
import time

from release import RELEASE, python_of
from timing import report

from rules_engine.solver import solve

from support import ROOT, rules

DATA = ROOT.parent / "shared" / "data"
ALL_SOLUTIONS = """
import sys, time, rules_engine
from rules_engine.solver import solve
game = rules_engine.load("puyo").new_game(0, sys.argv[1])
start = time.perf_counter()
answer = solve(game, all=True, seconds=600, jobs=1)
print([time.perf_counter() - start, answer.solutions])
"""


def played(game, moves):
    for move in moves:
        game.play(move)
    return game


def timed(game, **options):
    start = time.perf_counter()
    return solve(game, jobs=1, **options), time.perf_counter() - start


def spread(times):
    return f"median {statistics.median(times):.3f} s, longest {max(times):.3f} s"


def every(puzzles):
    totals, builds = [0, 0], [sys.executable, python_of(RELEASE)]
    links = [puzzle["link"] for puzzle in puzzles if len(puzzle["pieces"]) == 4]
    for link in links:
        commands = [[python, "-P", "-c", ALL_SOLUTIONS, link] for python in builds]
        (now, ours), (then, theirs) = (eval(subprocess.check_output(each)) for each in commands)
        assert ours == theirs, link
        totals = [totals[0] + now, totals[1] + then]
    figures, ratio = f"{totals[0]:.1f} s; {RELEASE} {totals[1]:.1f} s", totals[1] / totals[0]
    work = f"all solutions of {len(links)} puzzles of four pairs"
    report(work, figures, f"{ratio:.1f}× the speed", "≥ 2.5×", ratio >= 2.5)


def six(puzzles):
    times = []
    for puzzle in puzzles:
        game = rules("puyo").new_game(0, puzzle["link"])
        answer, seconds = timed(game, seconds=20)
        if answer.solutions and played(game, answer.solutions[0]).winner == 0:
            times.append(seconds)
    solved = f"{len(times)} of {len(puzzles)} solved"
    report("six pairs, 20 s each", spread(times), solved, "all", len(times) == len(puzzles))


def forced(cases):
    for stage in dict.fromkeys(case["stage"] for case in cases):
        times, chosen = [], [case for case in cases if case["stage"] == stage]
        for case in chosen:
            game = played(
                rules("connect-four").new_game(0), [[int(c) - 1] for c in case["columns"]]
            )
            answer, seconds = timed(game, forced=True, seconds=5)
            assert answer.status in (case["result"], "gave up"), case
            times += [seconds] * answer.complete
        proved = f"{len(times)} of {len(chosen)} proved"
        print(
            f"| Connect Four, {stage}, 5 s each | {spread(times or [0])} | {proved} |", flush=True
        )


def samegame(positions):
    games = [rules("samegame").new_game(0, position["rows"]) for position in positions]
    scores = [played(game, timed(game, seconds=10)[0].best).scores[0] for game in games]
    print(f"SameGame, 10 s a position: mean {statistics.mean(scores):,.0f} of {scores}")


WORK = {
    every: "puyo_puzzles.json",
    six: "puyo_six_pairs.json",
    forced: "connect_four_values.json",
    samegame: "samegame.json",
}

for work, name in WORK.items():
    if work.__name__ in (sys.argv[1:] or [work.__name__]):
        if (DATA / name).is_file():
            work(json.loads((DATA / name).read_text("utf-8")))
        else:
            print(f"{work.__name__}: skipped, as the outside data {name} is absent")
