"""Levels that are generated, furnished and reordered."""

import tomllib

import pytest

import rules_engine
from rules_engine import Random, RulesEngineError
from rules_engine.authoring import numbering
from rules_engine.authoring.editing import with_value, with_values
from rules_engine.authoring.furniture import new_tile
from rules_engine.authoring.packs import levels_of
from rules_engine.generation.layouts import LevelMaker
from rules_engine.simulation import simulate
from rules_engine.toolkit import layout_of

from support import COMPILED, EXAMPLES, LEVELS, run

LEVEL = """extends = "match3"
tiles = { P = { weight = 0 }, "#" = { matches = false, fixed = true } }
board = { width = 7, height = 6, layout = "......./......./......./..#.#../......./......." }
layers.jelly = "......./......./..121../...1.../..111../......."
gravity.slide = true
effects = [{ type = "clear_adjacent", tiles = "#" }]
level = { moves = 20, goals = [{ clear = "jelly" }, { clear = "#" }] }
"""


@pytest.mark.skipif(not COMPILED, reason="it plays thousands of games")
def test_layouts_vary_and_hold_their_rates_on_fresh_seeds(tmp_path):
    (tmp_path / "_model.toml").write_text(LEVEL)
    order = ["--count", 2, "--pass-rate", "80,40", "--seed", 1]
    assert run("generate", tmp_path / "_model.toml", tmp_path, *order).returncode == 0
    levels = [rules_engine.load(path) for path in levels_of(str(tmp_path))]
    for level, wanted in zip(levels, [0.8, 0.4], strict=True):
        assert abs(simulate(level, 400, seed=99, jobs=1).wins[0].rate - wanted) < 0.1
        for grid in (layout_of(level), level.board().layers["jelly"]):
            assert grid == [row[::-1] for row in grid]
    assert len({str(layout_of(level)) for level in levels}) == 2
    assert any("_" in str(level.board()) for level in levels)
    assert run("check", tmp_path).returncode == 0


@pytest.mark.parametrize("path", LEVELS[2:], ids=lambda path: path.rpartition("-")[2])
def test_ingredients_exits_and_portals_stay_where_they_are(path):
    model = rules_engine.load(path)
    maker = LevelMaker(model, [0.5])
    for seed in range(5):
        level = rules_engine.load(path, overrides=maker._drawn(Random(seed)))
        assert str(level.board()).count("c") == str(model.board()).count("c")
        assert level.board().layers.get("exit") == model.board().layers.get("exit")
        for x1, y1, x2, y2 in model.as_dict()["gravity"].get("portals", []):
            assert level.board()[x1, y1] == level.board()[x2, y2] == "."


def test_a_level_is_simulated_as_it_is_tuned():
    level = EXAMPLES / "level-2-jelly.toml"
    assert simulate(level, 2, jobs=1).as_dict()["bots"] == ["greedy"]
    assert simulate("match3", 2, max_moves=3, jobs=1).as_dict()["bots"] == ["random"]


def test_a_goal_sees_this_turns_counters():
    goal = {"moves": 1, "goals": [{"when": "jewels >= 3"}]}
    game = rules_engine.load("columns", overrides={"level": goal}).new_game(0, pieces=["RRR"])
    game.play((0, 0))
    assert game.reason == "goals met"


def furnished(text, *names):
    for name in names:
        rules = rules_engine.load(tomllib.loads(text))
        text = with_values(rules, text, "level.toml", new_tile(rules, name)[1])
    return rules_engine.load(tomllib.loads(text))


def test_a_blocker_breaks_beside_a_match_and_shelters_no_cell():
    level = furnished('extends = "match3"\n', "blocker", "blocker")
    assert not {"#", "%"} & set(str(level.resolve("#%....../RRR.....", seed=1).board))
    assert "." not in str(level.resolve(["...#....", *["........"] * 7], seed=1, steps=1).board)


def test_an_ingredient_can_be_brought_down():
    data = furnished('extends = "candy"\n', "ingredient").as_dict()
    level = rules_engine.load(data, overrides={"level": {"moves": 9, "goals": [{"bring": "c"}]}})
    assert (
        level.resolve("c  .  .  .  .  .  .  .\nR  R| R  .  .  .  .  .", seed=1).counters["goal_0"]
        == 0
    )


@pytest.mark.parametrize(
    ("text", "key", "value", "wanted"),
    [
        ('a: "1./.." # why\nb: 1\n', ("a",), "11\n..\n", "a: | # why\n  11\n  ..\nb: 1\n"),
        ("a:\n  - x  # 1\n  - y  # 2\n", ("a",), "x\nz\n", 'a:\n  - x  # 1\n  - "z"  # 2\n'),
        (
            "a:\n  # first\n  - n: 1  # one\n  - m: 2  # two\n", ("a",),
            [{"n": 5}, {"m": 2}, {"k": 3}],
            'a:\n  # first\n  - n: 5  # one\n  - m: 2  # two\n  - {"k": 3}\n',
        ),
        ("a:\n- n: 1  # one\n- m: 2  # two\n", ("a",), [{"m": 2}], "a:\n- m: 2  # two\n"),
    ],
)  # fmt: skip
def test_yaml_keeps_its_lines_and_their_comments(text, key, value, wanted):
    assert with_value(text, "level.yaml", key, value) == wanted


@pytest.mark.parametrize(
    ("names", "wanted"),
    [
        (["01-a", "02-b", "03-c"], ["01-c", "02-a", "03-b"]),
        (["Level 9", "Level 10", "Level 11"], ["Level 9", "Level 10", "Level 11"]),
        (["match3-1", "match3-2", "match3-3"], ["match3-1", "match3-2", "match3-3"]),
        (["1-1", "1-2", "2"], ["01-2", "02-1-1", "03-1-2"]),
        (["2048-a", "2048-b", "2048-c"], ["01-2048-c", "02-2048-a", "03-2048-b"]),
        (["apple", "berry", "cherry"], ["01-cherry", "02-apple", "03-berry"]),
    ],
)
def test_reordering_renames_and_heirs_follow(names, wanted, tmp_path):
    for place, name in enumerate(names):
        parent = ["match3", f"{names[0]}.toml", "_between.toml"][place]
        (tmp_path / f"{name}.toml").write_text(f'name = "was {place}"\nextends = "{parent}"\n')
    (tmp_path / "_between.toml").write_text(f'extends = "./{names[0]}.toml"\n')
    a, b, c = levels_of(str(tmp_path))
    numbering.reorder([c, a, b])
    paths = levels_of(str(tmp_path))
    assert paths == [str(tmp_path / f"{name}.toml") for name in wanted]
    assert [rules_engine.load(path).name for path in paths] == ["was 2", "was 0", "was 1"]
    _, later = next(numbering.names_after(paths, "level"))
    (tmp_path / f"{later}.toml").write_text("")
    assert levels_of(str(tmp_path))[:3] == paths


def test_a_failed_reordering_changes_nothing(tmp_path):
    for name, parent in [("1-a", "match3"), ("2-b", "1-a.toml"), ("3-c", "1-a.toml")]:
        (tmp_path / f"{name}.toml").write_text(f'extends = "{parent}"\n')
    (tmp_path / "3-c.toml").chmod(0o444)
    before = {path.name: path.read_text() for path in tmp_path.iterdir()}
    a, b, c = levels_of(str(tmp_path))
    with pytest.raises(RulesEngineError, match="read-only"):
        numbering.reorder([b, a, c])
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == before
