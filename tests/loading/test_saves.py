import json
import os

import pytest

import rules_engine
from rules_engine import PluginError, SaveError, load_game
from rules_engine.core.play.saves import checksum

from support import EXAMPLES, rules


@pytest.fixture
def game():
    game = rules("puyo").new_game(seed=1)
    game.autoplay(max_moves=12)
    return game


def test_a_save_outlives_its_ruleset_file(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('extends = "tictactoe"\n[board]\nwidth = 4\n')
    game = rules_engine.load(path).new_game()
    game.play((3, 0))
    game.save(tmp_path / "game.json")
    path.unlink()
    opened = load_game(tmp_path / "game.json")
    assert (opened.board, opened.rules, opened.rules.name) == (game.board, game.rules, "mine")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_may_be_reformatted(game, tmp_path, encoding):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(game.as_dict(), indent=4, sort_keys=True), encoding, newline="\r\n")
    assert load_game(path).key() == game.key()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: "", "cut short"),
        (lambda text: "[" * 100_000, "not a saved game"),
        (lambda text: "[]", "not a saved game"),
        (lambda text: text.replace('"seed": 1', '"seed": 2'), "edited"),
        (lambda text: text.replace('"saved_game": 3', '"saved_game": 9'), "newer format 9"),
    ],
)
def test_a_damaged_save_is_refused_with_the_cause(game, tmp_path, damage, cause):
    path = tmp_path / "game.json"
    game.save(path)
    path.write_text(damage(path.read_text()))
    with pytest.raises(SaveError, match=f"game.json.*{cause}"):
        load_game(path)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"moves": [[9, 9]]}, "move 1 does not replay"),
        ({"moves": []}, "it replays to"),
        ({"moves": ["x"]}, "not a valid saved game"),
        ({"rules": {"extends": "puyo"}}, "must not extend"),
        ({"start": {"board": ["Z"]}}, "not valid"),
    ],
)
def test_a_forged_checksum_does_not_help(game, change, cause):
    save = game.as_dict() | change
    with pytest.raises(SaveError, match=cause):
        load_game(save | {"checksum": checksum(save)})


def test_a_failed_save_leaves_the_old_file_whole(game, tmp_path, monkeypatch):
    path = tmp_path / "game.json"
    game.rules.new_game().save(path)
    old = path.read_text()

    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(SaveError, match="No space left"):
        game.save(path)
    assert (path.read_text(), os.listdir(tmp_path)) == (old, ["game.json"])


def test_a_save_names_its_plugins_but_never_imports_them():
    plugins = [EXAMPLES / "square.py"]
    save = (
        rules_engine.load("match3", plugins, {"detectors.1.type": "square"})
        .new_game(seed=1)
        .as_dict()
    )
    assert save["plugins"] == ["square"]
    with pytest.raises(PluginError, match="needs the plugin 'square'"):
        load_game(save)
    assert load_game(save, plugins).seed == 1
