"""Timing two things side by side."""

import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from support import COMPILED

assert COMPILED, "benchmarks need the compiled build: install the project, and run its Python"


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def side_by_side(*works, rounds=15):
    """Each one's best time. They take turns, so that a busy moment slows them alike."""
    times = [[seconds(work) for work in works] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


@contextmanager
def timer(*command):
    """A process of its own, which answers each line of input with the time that its work took."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:

        def ask():
            print(file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield ask


def report(work, figures, ratio, target, met):
    print(f"| {work} | {figures} | {ratio} | {target} | {'yes' if met else 'NO'} |", flush=True)
