"""Only an empty file, or a writable one of the same kind, is replaced."""

import json
import os
from pathlib import Path

import pytest

from rules_engine import SaveError, load_game
from rules_engine.cli.main import main
from rules_engine.support.files import replacing

from support import rules

LEVEL = 'extends = "match3"\n[level]\nmoves = 4\ngoals = [{ score = 1 }]\n'
WRITERS = {
    "save": "play tictactoe --moves 0,0 --save",
    "save-game": "simulate tictactoe --save-game 1",
    "csv": "simulate tictactoe --games 2 --csv",
    "varied": "simulate tictactoe --games 2 --vary name=a,b --csv",
    "html": "simulate tictactoe --games 2 --html",
}
OTHER_FILES = {
    "ruleset": LEVEL.encode(),
    "JSON ruleset": b'{"extends": "match3", "counters": {"saved_game": {}}}',
    "a host's file": b'{\n  "name": "Ann",\n  "game": {"saved_game": 2}\n}',
    "many saves": b'{"saved_game": 2}\n{"saved_game": 2}\n',
    "board": b"R,G,B\nR,G,B\n",
    "page": b"<!doctype html>\n<title>Mine</title>",
    "picture": b"\x89PNG\r\n\x1a\n\0\0",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(writer):
    if writer == "html":
        pytest.importorskip("matplotlib")
    return main([*WRITERS[writer].split(), "out"])


@pytest.fixture
def refused(monkeypatch, capsys):
    def contents():
        return {path: path.read_bytes() for path in Path().iterdir()}

    def refused(command):
        for work in ("simulate.simulate", "simulate.play_game", "tune.simulate", "play.Session"):
            monkeypatch.setattr(f"rules_engine.cli.{work}", None)
        before = contents()
        assert command() == 2 and contents() == before
        return capsys.readouterr().err

    return refused


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("other", OTHER_FILES)
def test_another_kind_is_refused_before_the_work(refused, writer, other):
    Path("out").write_bytes(OTHER_FILES[other])
    assert "out: cannot write: it is not a " in refused(lambda: write(writer))


@pytest.mark.parametrize(("first", "second"), [("save", "csv"), ("csv", "html"), ("html", "save")])
def test_our_own_kinds_are_told_apart(refused, first, second):
    write(first)
    assert "it is not a " in refused(lambda: write(second))


@pytest.mark.parametrize("writer", WRITERS)
def test_an_empty_or_earlier_file_is_replaced_unless_it_is_read_only(refused, writer):
    Path("out").touch()
    assert (write(writer), write(writer)) == (0, 0) and Path("out").read_bytes()
    Path("out").chmod(0o444)
    assert "out: cannot write: it is read-only" in refused(lambda: write(writer))


def test_one_read_only_level_stops_a_pack_from_being_tuned(refused):
    for name in ("1.toml", "2.toml"):
        Path(name).write_text(LEVEL)
    Path("2.toml").chmod(0o444)
    error = refused(lambda: main(["tune", ".", "--pass-rate", "50", "--write"]))
    assert "2.toml: cannot write: it is read-only" in error


def test_python_follows_the_rule_too():
    game = rules("tictactoe").new_game()
    Path("level.toml").write_text(LEVEL)
    with pytest.raises(SaveError, match="level.toml: cannot save: it is not a saved game"):
        game.save("level.toml")
    game.save("game.json")
    Path("game.json").chmod(0o444)
    with pytest.raises(SaveError, match="read-only"):
        game.save("game.json")
    assert sorted(os.listdir()) == ["game.json", "level.toml"]


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text[:50].encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: json.dumps(json.loads(text), sort_keys=True).encode(),
    ],
)
def test_a_save_that_is_damaged_or_laid_out_afresh_is_still_a_save(change):
    write("save")
    Path("out").write_bytes(change(Path("out").read_text()))
    rules("tictactoe").new_game(7).save("out")
    assert load_game("out").seed == 7


@pytest.mark.parametrize("change", [lambda p: p.write_text(LEVEL), lambda p: p.chmod(0o444)])
def test_a_file_that_changes_during_the_work_is_spared(change):
    Path("out").touch()
    with pytest.raises(OSError), replacing("out", "simulation report") as file:
        file.write("new")
        change(Path("out"))
    assert os.listdir() == ["out"] and Path("out").read_text() != "new"
