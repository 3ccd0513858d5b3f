"""`simulate` on two cores against one, and its peak memory at 10,000 and 1,000,000 games."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))
import support

ROUNDS = 3
WORK = [
    ["connect-four", "--games", 1_000_000],
    ["match3", "--games", 20_000, "--max-moves", 100],
    ["connect-four", "--games", 400, "--bot", "mcts"],
]


def measure(*args):
    """The command's findings, its seconds with start-up, and its largest process in MB."""
    command = [*support.COMMAND, "simulate", *map(str, args), "--seed", "1", "--json"]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=support.child_environment()) as run:
        findings = json.load(run.stdout)
        _, status, usage = os.wait4(run.pid, 0)
    assert status == 0
    del findings["seconds"]
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return findings, time.perf_counter() - start, megabytes


def two_cores_against_one():
    print(f"Two cores against one, start-up included, best of {ROUNDS} (target: 1.8x)")
    for work in WORK:
        runs = [measure(*work, "--jobs", jobs) for _ in range(ROUNDS) for jobs in (1, 2)]
        assert all(findings == runs[0][0] for findings, _, _ in runs)
        one, two = (min(seconds for _, seconds, _ in runs[first::2]) for first in (0, 1))
        print(f"  {' '.join(map(str, work)):42} {one:5.2f} s {two:5.2f} s {one / two:5.2f}x")


def peak_memory():
    print("Peak memory of the largest process, at 10,000 and 1,000,000 games of connect-four")
    with tempfile.TemporaryDirectory() as folder:
        for name, flags in {
            "one core": ["--jobs", 1],
            "two cores": ["--jobs", 2],
            "two cores, with a CSV": ["--jobs", 2, "--csv", Path(folder, "games.csv")],
        }.items():
            few, many = (measure("connect-four", "--games", n, *flags)[2] for n in (10**4, 10**6))
            print(f"  {name:42} {few:5.1f} MB {many:5.1f} MB")


def main():
    assert support.COMPILED
    two_cores_against_one()
    peak_memory()


if __name__ == "__main__":
    main()
