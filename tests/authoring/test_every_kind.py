"""A plugin can offer every kind of part, and `list` shows what it offers."""

import json
from pathlib import Path

import pytest

import rules_engine
from rules_engine.cli.main import main
from rules_engine.loading.plugins import hooks
from rules_engine.loading.plugins.catalog import Catalog
from rules_engine.testing import check_part

PLUGIN = str(Path(__file__).parent / "fixtures" / "everything.py")


@pytest.fixture
def listed(capsys):
    def listed(*args, plugin=PLUGIN):
        assert main(["list", *args, "--plugin", str(plugin)]) == 0
        return capsys.readouterr().out

    return listed


def test_a_game_made_of_one_plugin_alone():
    game = rules_engine.load("all_mine", plugins=[PLUGIN]).new_game(board="<CABA")
    assert game.board.rows() == ["ABAC"]
    result = game.play(game.suggest("second"))
    assert result.board.rows() == ["AC##"]
    assert (game.scores, game.winner, game.reason) == ([7], 0, "target")


@pytest.mark.parametrize("kind", [kind for kind in hooks.KINDS if kind != "ruleset"])
def test_each_of_its_parts_passes_the_test_kit(kind):
    (offer,) = [o for o in Catalog([PLUGIN]).offers(kind) if o.plugin == "everything"]
    rules = rules_engine.load("all_mine", plugins=[PLUGIN])
    assert check_part(offer.value, rules, boards=15, texts=["<CABA"]) is None


def test_list_names_each_offer_s_source(listed):
    kinds = json.loads(listed("everything", "--json"))
    assert {kind: len(entries) for kind, entries in kinds.items()} == dict.fromkeys(hooks.KINDS, 1)
    assert kinds["move"][0]["file"] == PLUGIN
    assert kinds["ruleset"][0]["file"].endswith("all_mine.toml")
    assert kinds["move"][0]["summary"] == ""  # not the signature that dataclass makes up


def test_the_overview_has_a_line_for_an_offer_and_one_for_its_options(listed):
    lines = [" ".join(line.split()) for line in listed().split("\n")]
    assert lines[lines.index("prizes everything Points by tile.") + 1] == "(prizes, times)"
    assert "all_mine everything No part of this is built in" in lines
    assert any(line.startswith("cluster built-in ") for line in lines)


def test_a_name_shows_types_defaults_and_docs(listed):
    assert listed("prizes").split("\n") == [
        f"scoring prizes (everything: {PLUGIN})",
        "  Points by tile.",
        "  Others are worth nothing.",
        "  - prizes = {}  (a table)",
        "      Each tile's prize.",
        "      - points  (required; a whole number)",
        "          What it is worth.",
        "  - times = 1  (a whole number)",
        "",
    ]


def test_a_kind_shows_all_its_parts(listed):
    heads = [line.split()[:2] for line in listed("gravity").split("\n") if line[:1].isalpha()]
    assert heads == [["gravity", "none"], ["gravity", "fall"], ["gravity", "leftward"]]


def test_an_unknown_name_gets_a_suggestion(capsys):
    assert main(["list", "clustr"]) == 2
    assert "did you mean 'cluster'" in capsys.readouterr().err


def test_a_bad_offer_hides_no_other_and_cannot_drive_the_terminal(listed, tmp_path):
    source = Path(PLUGIN).read_text().replace("times: int", "times: 'Undefined'")
    (tmp_path / "odd.py").write_text(source.replace("Two equal", r"\x1b[2J"))
    out = listed(plugin=tmp_path / "odd.py")
    assert out.count("cannot be read") == 2  # the scoring, and the ruleset that was left behind
    assert r"\x1b[2J tiles side by side" in out
