"""A user's own mypy, run in their own folder, finds the package through `sys.path`."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from support import PYTHON, child_environment

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return shutil.copytree(FIXTURES, tmp_path_factory.mktemp("user") / "project")


def python(project, *args):
    environment = child_environment(PYTHONPATH=str(project))
    return subprocess.run(
        [*PYTHON, *args], cwd=project, env=environment, capture_output=True, text=True
    )


def mypy(project, *files):
    return python(project, "-m", "mypy", "--strict", "--config-file=", *files).stdout


def test_a_right_program_passes(project):
    assert mypy(project, "typed_host.py", "typed_plugin.py").startswith("Success")


def test_that_program_runs(project):
    done = python(project, "typed_host.py")
    assert (done.returncode, done.stderr) == (0, "")


def test_each_mistake_is_caught(project):
    said = mypy(project, "mistyped.py")
    lines = enumerate((project / "mistyped.py").read_text().splitlines(), 1)
    expected = [(f"mistyped.py:{n}", line.split("# ")[1]) for n, line in lines if "# " in line]
    assert re.findall(r"^(\S+): error: .*\[(.+)\]$", said, re.MULTILINE) == expected, said
