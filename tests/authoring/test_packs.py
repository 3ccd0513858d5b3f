"""Which files of a folder are its levels, and in what order."""

import json
import os
import tomllib

import pytest

import rules_engine
from rules_engine import RulesEngineError, RulesetError
from rules_engine.authoring.creating import write_new
from rules_engine.authoring.describe import as_toml
from rules_engine.authoring.packs import levels_in

from support import run

LEVEL = 'extends = "candy"\n'
JSON = '{"extends": "candy"}'


def pack(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return [os.path.basename(path) for path in levels_in(str(folder))]


def test_order_goes_by_words_and_numbers_alone(tmp_path):
    names = ["Level 01.toml", "LEVEL2.TOML", "Level_3.toml", "level 3b.yml", "level-4.yaml"]
    names += ["Level ５.toml", "level.6.toml", "Level (7).toml", "Level 11.toml"]
    assert pack(tmp_path, dict.fromkeys(names, LEVEL)) == names


def test_json_levels_count_even_broken_ones_but_saves_and_reports_do_not(tmp_path):
    files = {"1.toml": LEVEL, "2.json": JSON.encode("utf-16"), "3.JSON": JSON[:-1]}
    files |= {"4.json": f"// mine\n{JSON}", "5.json": "", "6.json": '{"extend": 1, "level": {}}'}
    save = json.dumps(rules_engine.load("candy").new_game(1).as_dict())
    others = {"save.json": save, "report.json": "[]", "schema.json": run("schema").stdout}
    assert pack(tmp_path, files | others) == list(files)
    assert "2.json: ok" in run("check", tmp_path).stdout


@pytest.mark.parametrize(
    "name",
    ["6.toml.txt", "6.json.txt", "6.txt", "Level 6", "6.tml", "6.toml (1)", "6.cfg", "w/6.toml"],
)
def test_what_looks_like_a_level_is_never_skipped(tmp_path, name):
    with pytest.raises(RulesetError) as refusal:
        pack(tmp_path, {"1.toml": LEVEL, name: JSON if "json" in name else LEVEL})
    assert str(refusal.value).startswith(f"{tmp_path / name.split('/')[0]}: ")


def test_the_rest_stays_quiet(tmp_path):
    files = {
        "1.toml": 'extends = "shared/base.toml"', "shared/base.toml": LEVEL, "_pack.toml": LEVEL,
        "_old/1.toml": LEVEL, "1.toml~": LEVEL, "1.toml.bak": LEVEL, "._1.toml": b"\0\5",
        ".DS_Store": b"\0", "README": LEVEL, "design.md": LEVEL, "notes.txt": "more jelly",
        "art/r.png": b"\x89PNG", "art/atlas.json": '{"tiles": []}', "sounds/pop.ogg": b"OggS",
        "sounds/credits.yaml": "pop: Ann", "runs.csv": "seed,score", "Thumbs.db": b"\xd0",
    }  # fmt: skip
    assert pack(tmp_path, files) == ["1.toml"]


def test_a_new_level_is_written_whole_or_not_at_all_and_replaces_nothing(tmp_path):
    resource, path = pytest.importorskip("resource"), tmp_path / "level-01.toml"
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(LEVEL) // 2, limits[1]))
    try:
        with pytest.raises(RulesEngineError, match=r"cannot write .*level-01\.toml"):
            write_new(path, LEVEL)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not path.exists()
    write_new(path, LEVEL)
    with pytest.raises(RulesEngineError, match="already exists"):
        write_new(path, JSON)
    assert path.read_text() == LEVEL


def test_a_key_that_is_not_ascii_is_quoted():
    weights = {"赤": 1, "R*": 2, "G": 3}
    assert tomllib.loads(f"weights = {as_toml(weights)}") == {"weights": weights}
