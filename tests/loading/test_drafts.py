"""The next save removes what a killed writer left, and nothing else."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from rules_engine.support import files

from support import PYTHON, child_environment, rules

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows tidies only after a minute")

STALLED_SAVE = """
import os, sys, rules_engine
os.fsync = lambda _: print(flush=True) or input()
rules_engine.load("tictactoe").new_game().save(sys.argv[1])
"""


def save(path):
    rules("tictactoe").new_game().save(path)


@pytest.mark.parametrize("killed", [True, False])
def test_a_draft_is_removed_only_if_its_writer_is_dead(tmp_path, killed):
    with subprocess.Popen(
        [*PYTHON, "-c", STALLED_SAVE, tmp_path / "theirs.json"],
        stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=child_environment(),
    ) as writer:  # fmt: skip
        writer.stdout.readline()
        assert len(os.listdir(tmp_path)) == 1
        if killed:
            writer.kill()
            writer.wait()
        save(tmp_path / "mine.json")
        writer.communicate(None if killed else b"\n")
    assert sorted(os.listdir(tmp_path)) == ["mine.json"] + ["theirs.json"] * (not killed)


def test_savers_do_not_harm_each_other(tmp_path):
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(save, [tmp_path / "game.json"] * 200))
    assert os.listdir(tmp_path) == ["game.json"]


def test_a_draft_that_is_tidied_before_it_is_locked_is_made_again(tmp_path, monkeypatch):
    def late(*args):
        monkeypatch.undo()
        save(tmp_path / "other.json")
        files.fcntl.flock(*args)

    monkeypatch.setattr("fcntl.flock", late)
    save(tmp_path / "game.json")
    assert sorted(os.listdir(tmp_path)) == ["game.json", "other.json"]


def test_a_crowded_folder_is_listed_once(tmp_path, monkeypatch):
    for number in range(1001):
        (tmp_path / str(number)).touch()
    save(tmp_path / "game.json")
    with monkeypatch.context() as patch:
        patch.setattr(os, "listdir", None)
        save(tmp_path / "game.json")
