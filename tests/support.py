"""What the tests share."""

import json
import os
import re
import subprocess
import sys
import types
from functools import cache
from pathlib import Path

import pytest

import rules_engine
from rules_engine.toolkit import COMPILED as COMPILED

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "docs" / "examples"
BUNDLED = sorted(path.stem for path in (ROOT / "rulesets").glob("*.toml"))
PLAYABLE = [name for name in BUNDLED if name != "match-n"]
LEVELS = sorted(str(path) for path in EXAMPLES.glob("level-*.toml"))

SLOW_NOTE = r"note: the engine is not compiled.*\n"

# -P keeps the working directory off sys.path, so a child runs the same build as the tests.
PYTHON = [sys.executable, "-P"]
IN_BOTH_BROWSERS = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)
COMMAND = [*PYTHON, "-m", "rules_engine"]


@cache
def rules(name):
    return rules_engine.load(name)


def outside_data(name):
    """Cases with known answers that are not part of the project: see docs/credits.md."""
    path = ROOT.parent / "shared" / "data" / name
    if not path.is_file():
        pytest.skip(f"{name} is outside data, and is absent")
    return json.loads(path.read_text("utf-8"))


def child_environment(**changes):
    environment = {k: v for k, v in os.environ.items() if k not in ("FORCE_COLOR", "NO_COLOR")}
    if Path(rules_engine.__file__).parent.parent == ROOT:
        changes["PYTHONPATH"] = os.pathsep.join([str(ROOT), changes.get("PYTHONPATH", "")])
    return environment | changes


def run(*args, stdin=b"", cwd=None, **environment):
    """Run the real command in another process."""
    done = subprocess.run(
        [*COMMAND, *map(str, args)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        cwd=cwd,
        env=child_environment(**environment),
        timeout=300,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr, done.stderr
    done.notes = re.findall(SLOW_NOTE, done.stderr)
    done.stderr = re.sub(SLOW_NOTE, "", done.stderr)
    return done


def tiny(rows, detector=None, plugins=(), **more):
    """A ruleset that fits a board, and that board. By default it clears lines of 3."""
    split = rows.split("/")
    width = len(split[0].split()) if " " in split[0] else len(split[0])
    data = {"tiles": "ABCD", "detectors": [detector or {"type": "line", "min": 3}], **more}
    data["board"] = {"width": width, "height": len(split), **more.get("board", {})}
    loaded = rules_engine.load(data, plugins=plugins)
    return loaded, loaded.board(rows)


def text(board):
    return "/".join(board.rows())


def events_of(result):
    return [*result.opening, *(event for step in result.steps for event in step.events)]


def offering(hook, **parts):
    """A plugin with one hook: offering("moves", hop=Hop)."""
    offer = {f"register_{hook}": rules_engine.hookimpl(lambda: parts)}
    return types.SimpleNamespace(__name__="mine", **offer)
