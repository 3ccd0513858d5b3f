"""The part of the public surface that shows only by running: keys, codes and members."""

import contextlib
import dataclasses
import io
import json
import os
import subprocess
import tempfile
from pathlib import Path
from unittest import mock

import pytest

import rules_engine
from rules_engine import rl
from rules_engine.cli.main import main

from support import COMMAND, EXAMPLES, child_environment, run

JELLY = str(EXAMPLES / "level-2-jelly.toml")
SMALL_PUZZLE = ["RRR...", "--pieces", "RG"]
# The keys under these are a ruleset's own names.
OPEN_TABLES = ("counters", "layers", "endings", "data", "set", "rules", "order", "default")

JSON_RUNS = [
    ["detect", "puyo", "RRRR.."],
    ["resolve", "puyo", "G...../RRRR.."],
    ["resolve", JELLY, "RRR.....", "--set=refill.type=none", "--hit=3,7", "--hit=3,3", "--hit=0,0"],
    ["play", JELLY, "--seed=1", "--moves=", "--save=game.json"],
    ["replay", "game.json"],
    ["simulate", "candy", "--games=3", "--seed=1", "--jobs=1", "--max-moves=31", "--csv=games.csv"],
    ["simulate", "tictactoe", "--games=3", "--jobs=1", "--vary=board.width=3,4"],
    ["simulate", "tictactoe", "--save-game", "1", "one.json"],
    ["solve", "puyo", *SMALL_PUZZLE],
    ["check", "tictactoe", "missing"],
    ["list"],
]
EXITS = {
    "done": ["check", "tictactoe"],
    "an example fails": ["check", "tictactoe", "--set=detectors.0.min=2"],
    "no solution": ["solve", "tictactoe", "XOX/XOO/OX."],
    "a bad ruleset": ["check", "missing"],
    "a bad board": ["resolve", "puyo", "?"],
    "an illegal move": ["play", "tictactoe", "--moves=9,9"],
    "a bad flag": ["list", "--no-such-flag"],
}
REQUESTS = [
    ("version", {}),
    ("load", {"ruleset": JELLY}),
    ("load", {"ruleset": "puyo"}),
    ("detect", {"rules": 2, "board": "RRRR.."}),
    ("resolve", {"rules": 2, "board": "G...../RRRR.."}),
    ("new_game", {"rules": 2, "seed": 1, "board": "G...../RRR...", "pieces": ["RR", "GG"]}),
    ("state", {"game": 3}),
    ("legal_moves", {"game": 3}),
    ("cells", {"game": 3, "move": [3, 0]}),
    ("suggest", {"game": 3, "bot": "greedy"}),
    ("play", {"game": 3, "move": [3, 0]}),
    ("apply", {"game": 3, "put": [[x, 5, "B"] for x in range(1, 5)]}),
    ("undo", {"game": 3}),
    ("save", {"game": 3}),
    ("close", {"handle": 3}),
]
REFUSALS = {
    "an unknown method": ("nothing", {}),
    "a bad parameter": ("state", {"game": "one"}),
    "a bad ruleset": ("load", {"text": "tiles = 1"}),
    "a bad board": ("detect", {"rules": 2, "board": "?"}),
    "an illegal move": ("play", {"game": 4, "move": [9]}),
    "a bad save": ("load_game", {"save": "{}"}),
    "a limit": ("load", {"text": "a = " + "[" * 99 + "]" * 99}),
    "a missing plugin": ("load", {"text": 'extends = "puyo"\nplugins = ["x"]\nmove.type = "x"'}),
}


def keys(prefix, data, named_freely=False):
    if isinstance(data, list):
        for item in data:
            yield from keys(f"{prefix}[]", item)
    elif isinstance(data, dict):
        for key, value in data.items():
            path = f"{prefix}.{'*' if named_freely else key}"
            yield path
            if key not in OPEN_TABLES or key == "endings":
                yield from keys(path, value, key in OPEN_TABLES)


def command(*args):
    printed = io.StringIO()
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(io.StringIO()):
        try:
            return main(args), printed.getvalue()
        except SystemExit as stop:
            return stop.code, printed.getvalue()


def verbs():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for args in JSON_RUNS:
            yield from keys(f"json {args[0]} ", json.loads(command(*args, "--json")[1]))
        yield from keys("save ", json.loads(Path("game.json").read_text("utf-8")))
        header = Path("games.csv").read_text("utf-8").splitlines()[0]
        yield from (f"csv column {i} is {name}" for i, name in enumerate(header.split(",")))
    for case, args in EXITS.items():
        yield f"exit {command(*args)[0]} for {case}"
    with mock.patch("rules_engine.load", side_effect=KeyboardInterrupt):
        yield f"exit {command('export', 'puyo')[0]} for Ctrl-C"
    reading, writing = os.pipe()
    os.close(reading)
    closed = subprocess.run([*COMMAND, "list"], stdout=writing, env=child_environment())
    os.close(writing)
    yield f"exit {closed.returncode} for a closed pipe"


def serve():
    game = rules_engine.load("puyo").new_game(1)
    calls = [*REQUESTS[:-1], ("new_game", {"rules": 2}), *REFUSALS.values(), REQUESTS[-1]]
    calls.append(("load_game", {"save": json.dumps(game.as_dict())}))
    requests = [{"jsonrpc": "2.0", "id": 1, "method": m, "params": p} for m, p in calls]
    replies = run("serve", stdin="\n".join(map(json.dumps, requests))).stdout.splitlines()
    cases = iter(REFUSALS)
    for (method, _), reply in zip(calls, map(json.loads, replies), strict=True):
        if "error" in reply:
            yield f"serve error {reply['error']['code']} for {next(cases)}"
            yield from keys("serve error ", reply["error"])
            yield from keys("serve error data.", reply["error"].get("data"))
        else:
            yield from keys(f"serve {method} ", reply["result"])


def own_members(value):
    """Those that the engine defines, and not the library whose class it extends."""
    ours = [cls for cls in type(value).__mro__ if cls.__module__.startswith("rules_engine")]
    names = {*vars(value), *(name for cls in ours for name in vars(cls))}
    return [name for name in names if not name.startswith("_")]


def environments():
    pytest.importorskip("pettingzoo", reason="the rl extra is not installed")
    alone, several = rl.gymnasium_env("puyo"), rl.pettingzoo_env("tictactoe")
    observation, info = alone.reset(seed=1)
    several.reset(seed=1)
    for name, env, seen, told in (
        ("gymnasium_env", alone, observation, info),
        ("pettingzoo_env", several, several.observe("player_0"), several.infos["player_0"]),
    ):
        yield from (f"rl {name}().{member}" for member in own_members(env))
        yield from (f"rl {name} sees {k}: {v.dtype}{list(v.shape)}" for k, v in seen.items())
        yield from (f"rl {name} tells {key}" for key in told)
        yield from (f"rl {name} renders {mode}" for mode in env.metadata["render_modes"])


def results():
    with pytest.raises(rules_engine.RulesetError) as raised:
        rules_engine.load({})
    for field in dataclasses.fields(raised.value.problems[0]):
        yield f"python rules_engine.RulesetError.problems[].{field.name}"
    jelly = rules_engine.load(JELLY, overrides={"refill.type": "none"})
    cells = [(x, y) for x in range(jelly.width) for y in range(2, jelly.height)]
    yield from keys("json Result ", jelly.new_game(1).apply(hit=cells).as_dict())


def outputs():
    lines = [*verbs(), *serve(), *environments(), *results()]
    return {line.replace(" .", " ").replace("..", ".") for line in lines}
