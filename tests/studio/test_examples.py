"""Adding an example to a ruleset's text."""

import pytest

import rules_engine
from rules_engine.authoring.editing import with_value
from rules_engine.loading.examples import run_examples
from rules_engine.studio.examples import accept_example, add_example, example_of

import support

NAME = 'a "name" \\ with: # all ○ sorts'


def add(path, text, board):
    """The new text, once its examples have passed and every old line is found in order."""
    path.write_text(text, "utf-8")
    rules = rules_engine.load(path)
    added = add_example(text, str(path), example_of(rules, rules.board(board), NAME))
    path.write_text(added, "utf-8")
    verdicts = run_examples(rules_engine.load(path))
    assert (verdicts[-1].name, verdicts[-1].failures) == (NAME, [])
    lines = iter(added.splitlines())
    assert all(line in lines for line in text.splitlines())
    return added


@pytest.mark.parametrize("name", support.BUNDLED)
def test_every_bundled_ruleset_takes_one(tmp_path, name):
    rules = support.rules(name)
    board = rules.board()
    board[0, rules.height - 1] = [tile for tile in rules.tiles if not tile.links][-1].symbol
    text = (support.ROOT / "rulesets" / f"{name}.toml").read_text("utf-8")
    assert add(tmp_path / "game.toml", text, board).startswith(text)


@pytest.mark.parametrize(
    "text",
    [
        "extends: puyo  # no final line end",
        "examples:\n- board: R.....\n  chains: 0\n\n# about the parent\nextends: puyo\n",
        "extends: puyo\nexamples:  # mine\n    - {board: R....., chains: 0}\n",
    ],
)
def test_yaml_takes_one_wherever_its_list_is(tmp_path, text):
    assert "score: 40" in add(tmp_path / "game.yaml", text, "#...../RRRR..")


def test_symbols_that_need_escapes(tmp_path):
    text = "tiles = ['\"', '\\']\nboard = { width = 4, height = 1 }\n"
    assert "chains = 0" in add(tmp_path / "game.toml", text, '"""\\')


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("game.toml", 'extends = "puyo"\nexamples = []  # none yet\n'),
        (
            "game.toml",
            'extends = "puyo"\nexamples = [\n  {board = "R.....", chains = 0},  # none yet\n]\n',
        ),
        ("game.yaml", "examples: []  # none yet\nextends: puyo\n"),
        ("game.yaml", "---\n  extends: puyo  # none yet\n...\n"),
        ("game.yaml", "{extends: puyo}  # none yet\n"),
    ],
)
def test_a_list_of_any_form_takes_one(tmp_path, file, text):
    puyo, path = support.rules("puyo"), tmp_path / file
    path.write_text(add_example(text, file, example_of(puyo, "RRRR..", NAME)), "utf-8")
    verdict = run_examples(rules_engine.load(path))[-1]
    assert (verdict.name, verdict.failures) == (NAME, [])
    assert "# none yet" in path.read_text("utf-8")


def test_accepting_mends_every_sort_of_expectation(tmp_path):
    path = tmp_path / "game.toml"
    path.write_text("""
        tiles = "AB"
        board = { width = 3, height = 1 }
        layers.ice = "111"
        detectors = [{ type = "line", min = 3 }]
        effects = [{ type = "clear" }, { type = "wear", layer = "ice" }]
        counters.steps = { step = "steps + 1" }
        [[examples]]
        board = "AAA"
        score = 99  # a guess
        after = "BBB"
        counters = { steps = 7 }
        layers = { ice = "111" }
    """)
    rules = rules_engine.load(path)
    assert len(run_examples(rules)[0].failures) == 4
    path.write_text(accept_example(rules, path.read_text(), str(path), 0))
    assert run_examples(rules_engine.load(path))[0].failures == []
    assert "score = 3  # a guess" in path.read_text()


def test_a_bad_row_of_a_layer_is_reported_at_its_line(tmp_path):
    path = tmp_path / "game.toml"
    for row in ("1x1", "11"):
        path.write_text(f'extends = "tictactoe"\nlayers.j = """\n111\n111\n{row}\n"""')
        with pytest.raises(rules_engine.RulesetError, match="game.toml:5: layers.j"):
            rules_engine.load(path)


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.toml", "goals = [\n  { a = 1 },  # one\n  { b = 2 },  # two\n]\n"),
        ("a.toml", "[[goals]]\na = 1  # one\n[[goals]]\nb = 2  # two\n"),
        ("a.yaml", "goals:\n  - a: 1  # one\n  - b: 2  # two\n"),
    ],
)
def test_a_list_that_changes_keeps_its_comments(file, text):
    for goals in ([{"a": 5}, {"b": 2}], [{"a": 1}, {"b": 2}, {"c": 3}]):
        edited = with_value(text, file, ("goals",), goals)
        assert "# one" in edited
        assert "# two" in edited
    assert "# two" in with_value(text, file, ("goals",), [{"b": 2}])


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.yaml", "layout: |  # one\n  .#\n  ..\n"),
        ("a.toml", 'layout = [\n".#",  # one\n"..",\n]'),
    ],
)
def test_a_drawing_keeps_its_comments(file, text):
    assert with_value(text, file, ("layout",), "R.\n..\n").count("#") == 1
