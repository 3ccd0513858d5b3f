"""`simulate` inside other people's programs."""

import subprocess
import sys

import pytest

from rules_engine.simulation import simulate

import support

START = """
import multiprocessing
from rules_engine.simulation import run, simulate

run._WORTH_A_POOL = run._LONG_ENOUGH_TO_JUDGE = 0

def wins():
    return simulate("tictactoe", 200, seed=1, jobs=2).wins[0].count
"""


def host(tmp_path, text):
    (tmp_path / "host.py").write_text(START + text)
    return subprocess.run(
        [*support.PYTHON, tmp_path / "host.py"],
        capture_output=True, text=True, timeout=120, env=support.child_environment(),
    )  # fmt: skip


@pytest.mark.parametrize(
    "call",
    ["multiprocessing.Pool(1).apply(wins)", 'multiprocessing.set_start_method("spawn") or wins()'],
)
def test_it_runs_in_a_daemonic_worker_and_with_spawned_ones(tmp_path, call):
    done = host(tmp_path, f'if __name__ == "__main__":\n    print({call})')
    assert done.stdout == f"{simulate('tictactoe', 200, seed=1, jobs=1).wins[0].count}\n", (
        done.stderr
    )


def test_a_missing_main_guard_is_explained(tmp_path):
    done = host(tmp_path, 'multiprocessing.set_start_method("spawn", force=True)\nwins()')
    last = done.stderr.splitlines()[-1]
    assert "RulesEngineError" in last
    assert 'if __name__ == "__main__":' in last
    assert done.stderr.count("Traceback") == 1


@pytest.mark.skipif(sys.platform == "win32", reason="there, os.kill would end the process")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_ctrl_c_stops_the_workers_and_reaches_the_caller(tmp_path, method):
    text = f"""
import os, signal

def interrupt(summary):
    if multiprocessing.active_children() and summary.games > 5:
        os.kill(os.getpid(), signal.SIGINT)

if __name__ == "__main__":
    multiprocessing.set_start_method("{method}")
    try:
        simulate("tictactoe", 10**12, jobs=2, progress=interrupt)
    except KeyboardInterrupt:
        print(multiprocessing.active_children())
"""
    done = host(tmp_path, text)
    assert (done.stdout, done.stderr) == ("[]\n", "")
