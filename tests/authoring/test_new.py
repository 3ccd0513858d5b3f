import tomllib
from pathlib import Path

import pytest

import rules_engine
from rules_engine.cli.main import main
from rules_engine.toolkit import extras

import support


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def files():
    return {str(path): path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize("name", ["mine", "mine.toml", 'my "game" $name', "ぷよ"])
def test_the_starter_ruleset_passes_check_and_plays(name):
    stem = name.removesuffix(".toml")
    assert main(["new", "ruleset", name]) == 0
    assert main(["check", f"{stem}.toml"]) == 0
    game = rules_engine.load(f"{stem}.toml").new_game(seed=0)
    assert game.rules.name == stem
    assert game.play(game.legal_moves()[0]).score >= 3


@pytest.mark.parametrize("game", support.BUNDLED)
def test_a_copy_has_the_rules_and_comments_of_its_source(game):
    assert main(["new", "ruleset", "mine", "--from", game]) == 0
    original = support.rules(game).as_dict()
    assert rules_engine.load("mine.toml").as_dict() == original | {"name": "mine"}
    source = (support.ROOT / "rulesets" / f"{game}.toml").read_text("utf-8").split("\n")
    lost = set(source) - set(Path("mine.toml").read_text("utf-8").split("\n"))
    assert lost == {f'name = "{original["name"]}"'}


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("child.toml", 'extends = "base.toml"'),
        ("child.yaml", "extends: base.toml"),
        ("child.toml", 'name = """two\nlines"""\nextends = "base.toml"'),
    ],
)
def test_a_source_that_cannot_be_copied_as_text_is_written_out(file, text):
    Path("far").mkdir()
    Path("far/base.toml").write_text('extends = "puyo"\nboard.width = 9')
    Path("base.toml").write_text('extends = "match3"')
    Path("far", file).write_text(text)
    assert main(["new", "ruleset", "mine", "--from", f"far/{file}"]) == 0
    rules = rules_engine.load("mine.toml")
    assert (rules.name, rules.width, rules.hidden_rows) == ("mine", 9, 1)


@pytest.mark.parametrize(
    ("args", "complaint"),
    [
        (["ruleset", "taken"], "taken.toml already exists"),
        (["ruleset", "taken", "--from", "puyo"], "taken.toml already exists"),
        (["ruleset", "dangling"], "already exists"),
        (["ruleset", "mine", "--from", "puyoo"], "did you mean 'puyo'"),
        (["ruleset", "nowhere/mine"], "cannot write nowhere/mine.toml"),
        (["ruleset", "mine.yaml"], "is TOML"),
        (["ruleset", ""], "cannot name"),
        (["ruleset", "a\nb"], "cannot name"),
        (["ruleset", "x" * 300], "cannot write"),
        (["plugin", "folder"], "folder already exists"),
        (["plugin", "nowhere/mine"], "cannot write"),
        (["plugin", ""], "use ASCII letters"),
        (["plugin", "3d"], "use ASCII letters"),
        (["plugin", 'a"b'], "use ASCII letters"),
        (["plugin", "line"], "already a detector"),
        (["plugin", "puyo"], "already a ruleset"),
        (["plugin", "class"], "Python already has"),
        (["plugin", "Random"], "Python already has"),
        (["plugin", "rules-engine"], "Python already has"),
        (["plugin", "grid-match-engine"], "replace the engine"),
        (["plugin", "x" * 250], "cannot write"),  # the folder fits, but its last file does not
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(args, complaint, capsys):
    Path("taken.toml").write_text("mine")
    Path("dangling.toml").symlink_to("absent")
    Path("folder").mkdir()
    before = files()
    assert main(["new", *args]) == 2
    assert complaint in capsys.readouterr().err
    assert files() == before


def test_a_package_never_asks_an_index_for_the_engine(capsys):
    assert main(["new", "plugin", "mine"]) == 0
    project = tomllib.loads(Path("mine/pyproject.toml").read_text("utf-8"))["project"]
    assert "dependencies" not in project
    assert project["optional-dependencies"] == {"engine": [extras.requirement()]}
    assert "-e ./mine" in capsys.readouterr().out


def test_a_new_plugin_also_works_as_a_file():
    assert main(["new", "plugin", "My_Game-2"]) == 0
    plugin = "My_Game-2/src/my_game_2/__init__.py"
    assert main(["check", "My_Game-2", "--plugin", plugin]) == 0
