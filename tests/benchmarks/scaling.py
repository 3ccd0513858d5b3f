"""`simulate` on two cores against one, and its peak memory at 10,000 and 1,000,000 games."""

import json
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from timing import report

import support

ROUNDS = 3
WORK = [
    ["connect-four", "--games", 2_000_000],
    ["connect-four", "--games", 100, "--bot", "mcts"],
]

# A child's peak starts from its parent's, so the parent must be smaller than this script.
WATCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def output(launcher, args):
    command = [*launcher, *support.COMMAND, "simulate", *map(str, args), "--seed", "1", "--json"]
    return json.loads(subprocess.check_output(command, env=support.child_environment()))


def timed(*args):
    start = time.perf_counter()
    return output([], args) | {"seconds": 0}, time.perf_counter() - start


def two_at_once(*args):
    """What the machine's second core is worth when nothing has to be shared out."""
    with ThreadPoolExecutor(2) as threads:
        return max(seconds for _, seconds in threads.map(lambda _: timed(*args), range(2)))


def megabytes(*args):
    peak = output([sys.executable, "-S", "-c", WATCHER], args)
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def two_cores_against_one():
    """The whole command, start-up included."""
    for work in WORK:
        runs = [timed(*work, "--jobs", jobs) for _ in range(ROUNDS) for jobs in (1, 2)]
        assert all(findings == runs[0][0] for findings, _ in runs)
        one, two = (min(seconds for _, seconds in runs[first::2]) for first in (0, 1))
        name = f"`simulate {' '.join(map(str, work))}`, two cores against one"
        ceiling = 2 * one / min(two_at_once(*work, "--jobs", 1) for _ in range(ROUNDS))
        figures = f"{two:.2f} s, {one:.2f} s; two unrelated runs at once gain {ceiling:.2f}×"
        report(name, figures, f"{one / two:.2f}×", "≥ 1.8×", one / two >= 1.8)


def peak_memory():
    with tempfile.TemporaryDirectory() as folder:
        for name, flags in {
            "one core": ["--jobs", 1],
            "two cores": ["--jobs", 2],
            "two cores, with a CSV": ["--jobs", 2, "--csv", Path(folder, "games.csv")],
        }.items():
            few, many = (megabytes("connect-four", "--games", n, *flags) for n in (10**4, 10**6))
            work = f"peak memory of a process, 1,000,000 games against 10,000, {name}"
            figures, ratio = f"{many:.1f} MB, {few:.1f} MB", many / few
            report(work, figures, f"{ratio:.2f}×", "at most 1.25×", ratio <= 1.25)


def main():
    assert support.COMPILED
    two_cores_against_one()
    peak_memory()


if __name__ == "__main__":
    main()
