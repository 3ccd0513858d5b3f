"""The three ways to load a plugin, and what happens when one is faulty."""

import json
import pickle
import types

import pytest

import rules_engine
from rules_engine import PluginError, RulesetError

from support import EXAMPLES, ROOT, offering, run, tiny

SQUARE = (ROOT / "tests" / "fixtures" / "plugins" / "square.py").read_text()
USE_SQUARE = ["--set", "detectors.0.type=square", "--json"]


@pytest.fixture
def plugin(tmp_path):
    def write(source, name="mine"):
        (tmp_path / f"{name}.py").write_text(source)
        return tmp_path / f"{name}.py"

    return write


@pytest.fixture
def install(tmp_path, plugin):
    def install(name, source):
        plugin(source, name)
        info = tmp_path / f"{name}-1.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[rules_engine]\n{name} = {name}\n")
        return {"PYTHONPATH": str(tmp_path)}

    return install


def test_as_a_module():
    module = types.ModuleType("mine")
    exec(SQUARE.replace("@dataclass", "__name__ = 'builtins'\n@dataclass"), vars(module))
    rules, board = tiny("AAB/AAB", {"type": "square"}, plugins=[module])
    assert [match.cells for match in rules.detect(board)] == [[(0, 0), (1, 0), (0, 1), (1, 1)]]
    with pytest.raises(RulesetError, match="unknown detector 'square'"):
        tiny("AAB/AAB", {"type": "square"})  # nothing was registered globally


def test_a_hook_that_returns_none_offers_nothing(plugin):
    path = plugin(SQUARE + "\n@hookimpl\ndef register_bots():\n    return None\n")
    rules, board = tiny("AA/AA", {"type": "square"}, plugins=[path])
    assert rules.resolve(board).score == 4


def test_as_a_file_which_travels_in_a_pickle(plugin):
    path = plugin(SQUARE)
    assert (
        json.loads(run("resolve", "puyo", "RR..../RR....", "--plugin", path, *USE_SQUARE).stdout)[
            "chains"
        ]
        == 1
    )
    rules, board = tiny("AA/AA", {"type": "square"}, plugins=[path])
    sent = pickle.dumps(rules)
    path.unlink()
    assert pickle.loads(sent).resolve(board).score == 4


def test_by_entry_point_despite_a_broken_one(install, tmp_path):
    install("a_broken", "import no_such_module")
    site = install("squares", SQUARE)
    for again in [[], ["--plugin", tmp_path / "squares.py"]]:
        done = run("detect", "puyo", "RR..../RR....", *USE_SQUARE, *again, **site)
        assert (len(json.loads(done.stdout)["matches"]), done.stderr) == (1, "")
    missing = run("detect", "puyo", "......", "--set", "detectors.0.type=lost", **site)
    assert missing.returncode == 2
    assert "plugin 'a_broken' failed: ModuleNotFoundError" in missing.stderr


def test_installed_plugins_that_clash_stop_only_rulesets_that_use_the_name(install):
    install("one", SQUARE)
    site = install("two", SQUARE)
    assert run("check", "puyo", **site).returncode == 0
    stderr = run("detect", "puyo", "......", *USE_SQUARE, **site).stderr
    assert "'one'" in stderr and "'two'" in stderr


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "from dataclasses",
            "from nowhere",
            r"importing plugin .*mine.py failed: ModuleNotFoundError",
        ),
        ("@dataclass", "raise SystemExit(1)\n@dataclass", "mine.py failed: SystemExit"),
        ("class Square", "clas Square", "SyntaxError"),
        ("register_detectors", "register_detector", "did you mean 'register_detectors'"),
        ("@hookimpl\n", "", "lacks the @hookimpl decorator"),
        ("register_detectors()", "register_detectors(x)", "plugin 'mine'"),
        ('{"square": Square}', "[Square]", "must return a dict"),
        ('{"square": Square}', "False", "must return a dict"),
        ('{"square": Square}', '{"square": Square()}', "a subclass of Detector"),
        (
            "board.match(block)",
            "1 // 0",
            r"detector 'square' of plugin 'mine' failed: ZeroDivisionError.*mine.py:\d+",
        ),
        (
            "board.match(block)",
            "board.match([(0, 9)])",
            r"'square' .*\(0, 9\) is off the 2x2 board",
        ),
        ("board.match(block)", "board.match([(-1, 0)])", "off the 2x2 board"),
        ("board.match(block)", "board.match([])", "at least one cell"),
        ("board.match(block)", "block", r"did not come from board.match\(\)"),
        ("yield board.match(block)", "board[0, 0] = '.'", "changed through the turn"),
        ("def detect(", "def detcet(", "must define detect"),
        ("size: int", "size: 'Nope'", "options of Square"),
    ],
)
def test_a_faulty_plugin_is_named(plugin, old, new, message):
    assert old in SQUARE
    with pytest.raises(PluginError, match=message):
        rules, board = tiny("AA/AA", {"type": "square"}, plugins=[plugin(SQUARE.replace(old, new))])
        rules.resolve(board)


def test_a_plugin_s_options_are_checked_like_any_other():
    with pytest.raises(RulesetError, match=r"(?s)did you mean 'size'.*size: expected a whole"):
        tiny("A", {"type": "square", "sise": 2, "size": "x"}, plugins=[EXAMPLES / "square.py"])


def test_every_detector_has_tiles_and_a_single_cell_check():
    rules, board = tiny(
        "AABBB/AABBB", {"type": "square", "tiles": "B"}, plugins=[EXAMPLES / "square.py"]
    )
    matches = rules.detect(board)
    assert [match.cells[0] for match in matches] == [(2, 0), (3, 0)]
    assert (rules.detect(board, at=(4, 1)), rules.detect(board, at=(3, 0))) == (
        matches[1:],
        matches,
    )


def test_a_detector_s_values_reach_formulas(plugin):
    source = SQUARE.replace("match(block)", "match(block, values={'x': x})")
    source = source.replace("    @property", "    values = ('x',)\n\n    @property")
    rules, board = tiny(
        ".AA/.AA", {"type": "square"}, plugins=[plugin(source)], scoring={"match": "x + 10"}
    )
    assert rules.resolve(board).score == 11


def test_a_missing_plugin_gets_an_install_hint():
    data = {
        "extends": "puyo",
        "plugins": {"squares": "../squares"},
        "detectors": [{"type": "square"}],
    }
    with pytest.raises(PluginError, match=r"needs the plugin 'squares'.*pip install \.\./squares"):
        rules_engine.load(data)


def test_a_match_that_is_yielded_twice_counts_once(plugin):
    source = SQUARE.replace("yield board.match(block)", "yield from [board.match(block)] * 2")
    rules, board = tiny("AA/AA", {"type": "square"}, plugins=[plugin(source)])
    assert len(rules.detect(board)) == 1


def test_values_must_be_both_named_and_given(plugin):
    more = {"detector": {"type": "square"}, "scoring": {"match": "x"}}
    with pytest.raises(RulesetError, match="names its own in a class attribute"):
        tiny("AA/AA", plugins=[plugin(SQUARE)], **more | {"scoring": {"match": "side"}})
    named = SQUARE.replace("    @property", "    values = ('x',)\n\n    @property")
    rules, board = tiny("AA/AA", plugins=[plugin(named)], **more)
    with pytest.raises(PluginError, match="without the value 'x'"):
        rules.resolve(board)


LINE = SQUARE.replace('{"square": Square}', '{"line": Square}')
BLOCK = "RR....../RR......"


def test_a_plugins_part_wins_over_a_built_in_one(plugin):
    rules = rules_engine.load("match3", [plugin(LINE)], {"detectors": [{"type": "line"}]})
    assert (len(rules.detect(BLOCK)), rules.plugins) == (1, ["mine"])
    assert rules_engine.load("match3").detect(BLOCK) == []
    listed = json.loads(run("list", "line", "--json", "--plugin", plugin(LINE)).stdout)
    assert [entry["plugin"] for entry in listed["detector"]] == ["mine"]


def test_installing_such_a_plugin_changes_no_bundled_or_saved_game(install, tmp_path):
    site = install("squares", LINE)
    (tmp_path / "own.toml").write_text('extends = "match3"\ndetectors = [{ type = "line" }]')

    def matches(ruleset):
        return len(json.loads(run("detect", ruleset, BLOCK, "--json", **site).stdout)["matches"])

    assert (matches(tmp_path / "own.toml"), matches("match3")) == (1, 0)
    assert run("replay", ROOT / "tests/fixtures/saves/candy.json", **site).returncode == 0
    assert run("check", "candy", **site).returncode == 0


def test_a_plugins_ruleset_wins_and_can_extend_the_one_that_it_replaces(tmp_path):
    (tmp_path / "wide.toml").write_text('extends = "puyo"\nboard.width = 9')
    assert rules_engine.load("puyo", [offering("rulesets", puyo=tmp_path / "wide.toml")]).width == 9


def test_a_part_that_is_taken_for_a_built_in_one_names_its_missing_plugin():
    with pytest.raises(PluginError, match=r"(?s)unknown key 'size'.*needs the plugin 'squares'"):
        rules_engine.load(
            {
                "extends": "match3",
                "plugins": ["squares"],
                "detectors": [{"type": "line", "size": 2}],
            }
        )
