"""The schema, as judged by a JSON Schema validator and by tombi, a TOML editor tool."""

import enum
import json
import shutil
import subprocess
import sysconfig
import tomllib
from dataclasses import dataclass, field, make_dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Annotated, Any, Literal

import jsonschema
import pytest
from msgspec import Meta

import rules_engine
from rules_engine.authoring.schema import ruleset_schema
from rules_engine.loading.plugins.catalog import Catalog

import support

FIXTURES = Path(__file__).parent / "fixtures"
PLUGINS = [FIXTURES / "everything.py", support.EXAMPLES / "square.py"]
BASE = 'tiles = "AB"\nboard = { width = 4, height = 4 }\n'
PUYO = 'extends = "puyo"\n'

FILES = [*support.ROOT.glob("rulesets/*.toml"), *map(Path, support.LEVELS)]
GOOD = {path.stem: path.read_text("utf-8") for path in [*FILES, FIXTURES / "all_mine.toml"]} | {
    "a plugin's option": BASE + 'detectors = [{ type = "square", size = 3, tiles = "A" }]',
    "part of a board": PUYO + "board = { width = 8 }",
    "an inherited type": PUYO + "move = { preview = 1 }",
    "part of a kind": 'extends = "candy"\nkinds = { wrapped = { fixed = true } }',
    "default types": BASE + 'scoring = { match = 1 }\nendings = [{ when = 1, outcome = "win" }]',
}
BAD = {
    "no board": 'tiles = "AB"',
    "no width": 'tiles = "AB"\nboard = { height = 4 }',
    "no type": BASE + 'gravity = { direction = "up" }',
    "no suffix": BASE + "kinds = { big = { fixed = true } }",
    "no required option": BASE + 'refill = { type = "constant" }',
    "an unknown key": BASE + "gravty = {}",
    "an unknown tile key": PUYO + 'tiles = { R = { colour = "red" } }',
    "an unknown type": BASE + 'detectors = [{ type = "lines" }]',
    "another type's option": BASE + 'detectors = [{ type = "cluster", max = 5 }]',
    "too small": BASE + 'detectors = [{ type = "line", min = 1 }]',
    "an empty list": BASE + 'detectors = [{ type = "line", directions = [] }]',
    "a wrong word": PUYO + 'gravity = { direction = "sideways" }',
    "a plugin's option mistyped": BASE + 'detectors = [{ type = "square", size = "big" }]',
    "a nested option": BASE + 'scoring = { type = "prizes", prizes = { A = { point = 1 } } }',
    "cascade outside after": BASE + 'effects = [{ type = "clear", cascade = false }]',
    "a partial array entry": PUYO + "detectors = [{ min = 5 }]",
    "a later format": BASE + "format = 3",
}


@pytest.fixture(scope="module")
def schema():
    done = support.run("schema", *(word for plugin in PLUGINS for word in ("--plugin", plugin)))
    assert done.returncode == 0
    return json.loads(done.stdout)


def test_it_is_draft_07_and_agrees_with_the_loader(schema):
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    for name, text in (GOOD | BAD).items():
        data = tomllib.loads(text)
        assert validator.is_valid(data) == loads(data, PLUGINS) == (name in GOOD), name


def test_tombi_accepts_the_good_and_refuses_the_bad(schema, tmp_path):
    tombi = shutil.which("tombi", path=sysconfig.get_path("scripts"))
    if tombi is None:
        pytest.skip("tombi is not installed")
    (tmp_path / "schema.json").write_text(json.dumps(schema))

    def lint(text):
        (tmp_path / "game.toml").write_text(f"#:schema ./schema.json\n{text}\n", "utf-8")
        command = [tombi, "lint", "--offline", "--no-cache", "--error-on-warnings", "game.toml"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)

    for name, text in (GOOD | BAD).items():
        done = lint(text)
        assert (done.returncode == 0) == (name in GOOD), (name, done.stderr)
    assert '"max" is not allowed' in lint(BAD["another type's option"]).stderr


def test_options_carry_their_docs_and_defaults(schema):
    detectors = {
        part["title"]: part for part in schema["properties"]["detectors"]["items"]["anyOf"]
    }
    assert detectors["square"]["description"].endswith("block.\n\nFrom the plugin square.")
    assert detectors["square"]["properties"]["size"] == {
        "type": "integer", "description": "The side of the square.", "default": 2,
    }  # fmt: skip


class Side(enum.Enum):
    LEFT = "left"


@dataclass
class Tree:
    branches: "list[Tree]" = field(default_factory=list)


@pytest.mark.parametrize(
    ("annotation", "good", "bad"),
    [
        (float, 0.5, "half"),
        (Side, "left", "right"),
        (Literal[1, "all"], "all", 2),
        (tuple[int, bool], [1, True], [1, 2]),
        (tuple[int, ...], [1, 2, 3], [True]),
        (frozenset[Side], ["left"], ["up"]),
        (list, [1, "a"], 1),
        (dict, {"a": 1}, 1),
        (dict[str, Any], {"a": [1]}, []),
        (Annotated[str, Meta(pattern="^a")], "ab", "ba"),
        (Annotated[float, Meta(gt=0)] | None, 1, 0),
        (Tree, {"branches": [{"branches": []}]}, {"branch": []}),
    ],
    ids=str,
)
def test_any_type_of_option(annotation, good, bad):
    part = make_dataclass("Odd", [("it", annotation)], bases=(rules_engine.Effect,))
    plugin = SimpleNamespace(register_effects=rules_engine.hookimpl(lambda: {"odd": part}))
    schema = ruleset_schema(Catalog([plugin]))
    jsonschema.Draft7Validator.check_schema(schema["properties"]["effects"]["items"]["anyOf"][-1])
    for value in (good, bad):
        data = tomllib.loads(BASE) | {"effects": [{"type": "odd", "it": value}]}
        valid = jsonschema.Draft7Validator(schema).is_valid(data)
        assert valid == loads(data, [plugin]) == (value is good)


def loads(data, plugins):
    try:
        rules_engine.load(data, plugins)
    except rules_engine.RulesetError:
        return False
    return True
