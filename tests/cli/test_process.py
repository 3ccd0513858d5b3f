"""The command as a process: its arguments, its signals and its output."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

from support import COMMAND, PYTHON, child_environment, run


@pytest.mark.parametrize(
    ("before", "option", "after"),
    [
        (["solve", "puyo"], ["--pieces", "RG,RG"], ["RRGG.."]),
        (["detect", "puyo"], ["--at", "0,12"], ["RRRR.."]),
        (["resolve", "puyo"], ["--seed", "1"], ["RRRR.."]),
        (["check", "puyo"], ["--set", "name=a"], ["gomoku"]),
        (["list"], ["--json"], ["line"]),
    ],
)
def test_an_option_may_come_before_a_positional(before, option, after):
    early, late = run(*before, *option, *after), run(*before, *after, *option)
    assert (early.returncode, early.stdout) == (0, late.stdout)


def test_a_board_can_be_resolved_without_events():
    result = json.loads(run("resolve", "puyo", "RRRR..", "--no-events", "--json").stdout)
    assert (result["score"], result["steps"]) == (40, [])
    assert "R" not in run("resolve", "puyo", "RRRR..", "--no-events").stdout.replace("Result", "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
@pytest.mark.parametrize("args", [["list"], ["export", "puyo"], ["schema"], ["serve"]])
def test_a_full_disk_gets_a_message(args):
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [*COMMAND, *args], input="{}", stdout=full, stderr=subprocess.PIPE, text=True,
            env=child_environment(),
        )  # fmt: skip
    assert (done.returncode, done.stderr) == (
        2,
        "cannot write the output: No space left on device\n",
    )


@pytest.mark.parametrize(
    ("platform", "file", "code"),
    [("win32", None, 141), ("win32", "a?.toml", 2), ("linux", None, 2)],
)
def test_on_windows_a_closed_pipe_is_an_invalid_argument(platform, file, code):
    script = f"""if True:
        import errno, sys
        from rules_engine.cli import main
        def fail(argv):
            sys.platform = {platform!r}
            raise OSError(errno.EINVAL, "Invalid argument", {file!r})
        main.main = fail
        main.run()"""
    done = subprocess.run([*PYTHON, "-c", script], capture_output=True, env=child_environment())
    assert (done.returncode, bool(done.stderr)) == (code, code == 2)


def last_words(process):
    try:
        return process.communicate(timeout=30)[1]
    finally:
        process.kill()


@pytest.mark.skipif(os.name != "posix", reason="it sends POSIX signals")
@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_being_terminated_leaves_no_file(tmp_path, jobs, name):
    command = [*COMMAND, "simulate", "puyo", "--games=100000000", "--jobs", jobs, "--csv=games.csv"]
    with subprocess.Popen(
        command, cwd=tmp_path, env=child_environment(), stderr=subprocess.PIPE
    ) as process:
        while process.poll() is None and not any(p.stat().st_size for p in tmp_path.iterdir()):
            time.sleep(0.05)
        process.send_signal(getattr(signal, name))
        assert b"Traceback" not in last_words(process)
    assert (process.returncode, list(tmp_path.iterdir())) == (-getattr(signal, name), [])


AWKWARD_MOMENTS = {
    "in a finalizer": "weakref.finalize(set(), os.kill, os.getpid(), signal.{})",
    "while it forks": "os.register_at_fork(before=lambda: os.kill(os.getpid(), signal.{}))",
}


@pytest.mark.skipif(sys.platform != "linux", reason="workers are forked only on Linux")
@pytest.mark.parametrize("moment", AWKWARD_MOMENTS)
@pytest.mark.parametrize(("name", "code"), [("SIGTERM", -15), ("SIGINT", 130)])
def test_a_signal_is_not_lost_where_python_drops_exceptions(tmp_path, moment, name, code):
    plugin = tmp_path / "awkward.py"
    plugin.write_text(
        "import os, signal, weakref\n"
        "from rules_engine import hookimpl\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "@hookimpl\n"
        "def register_detectors(): return {}\n" + AWKWARD_MOMENTS[moment].format(name)
    )
    command = [*COMMAND, "simulate", "puyo", "--games=100000000", "--jobs=2", "--plugin", plugin]
    with subprocess.Popen(command, env=child_environment(), stderr=subprocess.PIPE) as process:
        assert b"Traceback" not in last_words(process)
    assert process.returncode == code
