"""Text is UTF-8, or UTF-16 by its mark. No other encoding is guessed at."""

import pytest

from rules_engine.support.files import decode

from support import run

LEVEL = 'name = "{}"\nextends = "match3"\n[level]\nmoves = 4\ngoals = [{{ score = 1 }}]\n'
ADVICE = "this is not UTF-8 text; save it as UTF-8\n"


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")],
)
def test_these_read_the_same(mark, encoding):
    assert decode(f"{mark}○£🍒\r\n×□○\r".encode(encoding)) == "○£🍒\n×□○\n"


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Prize £5", "cp1252"),
        ("第一关", "gbk"),
        ("Уровень", "cp1251"),
        ("ぷよぷよ", "cp932"),
        ("Plain", "utf-16-le"),
        ("Plain", "utf-16-be"),
        ("Plain", "utf-32"),
    ],
)
def test_a_level_in_another_encoding_is_refused_and_left_alone(tmp_path, name, encoding):
    data = LEVEL.format(name).encode(encoding)
    (tmp_path / "a.toml").write_bytes(data)
    done = run("tune", "a.toml", "--pass-rate", 50, "--games", 2, "--write", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (2, f"a.toml: {ADVICE}")
    assert (tmp_path / "a.toml").read_bytes() == data


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("check a.toml", "a.toml"),
        ("check child.toml", "a.toml"),
        ("new ruleset b --from a.toml", "a.toml"),
        ("play a.toml", "a.toml"),
        ("replay a.toml", "a.toml"),
        ("detect puyo a.toml", "a.toml"),
        ("detect puyo -", "<stdin>"),
        ("play puyo", "<stdin>"),
    ],
)
def test_every_reader_names_the_file(tmp_path, command, name):
    data = LEVEL.format("Prize £5").encode("cp1252")
    (tmp_path / "a.toml").write_bytes(data)
    (tmp_path / "child.toml").write_text('extends = "a.toml"')
    done = run(*command.split(), stdin=data, cwd=tmp_path)
    assert done.returncode == 2 and f"{name}: {ADVICE}" in done.stdout + done.stderr
