"""The engine is a quiet, light guest in another program."""

import json
import subprocess
import sys

from support import BUNDLED, PYTHON, child_environment

LIGHT = {"rules_engine", "librt", "mypy_extensions", "msgspec", "pluggy", "typing_extensions"}
LIGHT |= {"wcwidth", "webcolors", "webencodings"}
UI_AND_WEB = {"curses", "tkinter", "http", "asyncio", "webbrowser", "ssl"}

SCRIPT = """
import json, sys
before = set(sys.modules)
import rules_engine
for name in sys.argv[2:]:
    rules = rules_engine.load(name)
    rules.resolve(rules.board())
    if rules.moves:
        game = rules.new_game()
        game.play(game.legal_moves()[0])
new = [name for name in set(sys.modules) - before if hasattr(sys.modules[name], "__file__")]
with open(sys.argv[1], "w") as file:
    json.dump(new, file)
"""


def test_importing_loading_and_playing_are_silent_and_light(tmp_path):
    report = tmp_path / "modules.json"
    command = [*PYTHON, "-W", "error", "-c", SCRIPT, report, *BUNDLED]
    done = subprocess.run(command, env=child_environment(), capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    packages = {name.split(".")[0] for name in json.loads(report.read_text())}
    outside = {name for name in packages - sys.stdlib_module_names if not name.startswith("_")}
    assert "rules_engine" in outside
    assert outside - LIGHT == set()
    assert packages & UI_AND_WEB == set()
