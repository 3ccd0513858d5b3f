"""Adding an example to a ruleset's text."""

import pytest

import rules_engine
from rules_engine.loading.examples import run_examples
from rules_engine.studio.examples import add_example, example_of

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


def test_an_inline_list_is_refused_with_advice(tmp_path):
    with pytest.raises(rules_engine.RulesEngineError, match=r"as \[\[examples\]\] tables"):
        add(tmp_path / "game.toml", 'extends = "puyo"\nexamples = []\n', "R.....")
