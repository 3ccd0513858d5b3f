"""This build against an earlier commit's, side by side. By default that is the latest release."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from timing import report, timer
from workloads import WORK

from support import ROOT

RELEASE = "87707d3"
PAIRS, ROUNDS = 4, 10
MOST_SECONDS = 4  # for one pair of processes
LEAST = 1 / 1.1  # of the release's speed
FASTER = {"`simulate pills`": 4, "`simulate bubbles`": 3}


def python_of(commit):
    """An environment with that commit compiled in it. It is kept for the next run."""
    folder = ROOT / f".venv-{commit}"
    python = folder / "bin" / "python"
    if not (folder / "bin" / "rules-engine").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        wanted = [f"git+{ROOT.as_uri()}@{commit}", "gymnasium", "pettingzoo"]
        subprocess.run([python, "-m", "pip", "install", "-q", *wanted], check=True)
    version = subprocess.check_output([python, "-P", "-m", "rules_engine", "--version"], text=True)
    assert "compiled" in version, version
    return python


def rounds_of(name, earlier):
    """In fresh processes, since where memory happens to lie can slow one by a tenth."""
    rounds, script = [], Path(__file__).with_name("workloads.py")
    with timer(sys.executable, script, name) as ours, timer(earlier, script, name) as theirs:
        while len(rounds) < ROUNDS and sum(map(sum, rounds)) < MOST_SECONDS:
            rounds.append([ours(), theirs()])
    return rounds


def main(commit, only):
    earlier = python_of(commit)
    if hasattr(os, "sched_setaffinity"):  # so that neither build gets a quieter core
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    for name in (name for name in WORK if only in name):
        rounds = [each for _ in range(PAIRS) for each in rounds_of(name, earlier)]
        now, then = map(min, zip(*rounds, strict=True))
        figures = f"{now * 1e3:.1f} ms; {commit} {then * 1e3:.1f} ms"
        least = FASTER.get(name, LEAST)
        report(
            name, figures, f"{then / now:.2f}× the speed", f"≥ {least:.2f}×", then / now >= least
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", default=RELEASE)
    parser.add_argument("--only", default="", help="just the work with this in its name")
    main(**vars(parser.parse_args()))
