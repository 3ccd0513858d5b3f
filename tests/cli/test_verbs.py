import json
import subprocess

import pytest
from wcwidth import wcswidth

import rules_engine

from support import BUNDLED, COMMAND, COMPILED, EXAMPLES, child_environment, rules, run


def test_the_version_names_the_build():
    assert run("--version").stdout.split()[-1] == ("compiled" if COMPILED else "interpreted")


def test_the_main_job():
    plain = run("resolve", "puyo", EXAMPLES / "chain.txt").stdout
    assert "6 steps, 8,680 points" in plain
    assert "[R][R] Y" in plain and "\x1b" not in plain
    assert (
        "\x1b[1;7;38;5;" in run("resolve", "puyo", EXAMPLES / "chain.txt", FORCE_COLOR="1").stdout
    )


def test_resolve_as_json_from_standard_input():
    done = run(
        "resolve",
        "puyo",
        "-",
        "--json",
        "--put",
        "3,12=R",
        stdin="#.....\r\nRRR...\r\n".encode("utf-16"),
    )
    result = json.loads(done.stdout)
    assert (result["chains"], result["score"], result["board"]) == (1, 40, ["......"] * 13)
    assert len(result["steps"]) == 1


def test_detect_at_a_cell_with_an_override():
    done = run("detect", "puyo", "RRRGGG", "--set", "detectors.0.min=3", "--at", "4,12", "--json")
    (match,) = json.loads(done.stdout)["matches"]
    assert (match["tile"], match["cells"]) == ("G", [[3, 12], [4, 12], [5, 12]])


def test_the_random_demo_is_half_full():
    found = json.loads(run("detect", "match-n", "--random", "--seed", 1, "--json").stdout)
    assert 100 < "".join(found["board"]).count("O") < 156
    assert found["matches"]


def test_wide_symbols_stay_aligned():
    done = run(
        "detect",
        "match3",
        "🟥Aあ🟥🟥🟥AA/AAあA🟥あ🟥A",
        "--set",
        "tiles=🟥Aあ",
        "--set",
        "board.height=2",
    )
    first, second = done.stdout.split("\n")[:2]
    assert wcswidth(first[: first.rindex("A")]) == wcswidth(second[: second.rindex("A")])


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["resolve", "puyo", "board.txt"], "board.txt:2: column 3: unknown symbol 'X'"),
        (["resolve", "puyo", "-"], "<stdin>:1: this is empty"),
        (["resolve", "puyo", "lost.txt"], "lost.txt: no such file"),
        (["resolve", "puyo", "R" * 5000], "5000 cells"),
        (["resolve", "puyoo", "......"], "did you mean 'puyo'"),
        (["resolve", "puyo", "......", "--set", "min"], "KEY=VALUE"),
        (["resolve", "puyo", "......", "--plugin", "lost.py"], "lost.py: No such file"),
        (["detect", "puyo", "......", "--at", "9,9"], "off the 6x13 board"),
        (["detect", "puyo"], "either a BOARD or --random"),
        (["check", "match3", "--set", "tiles=R"], "too few colours"),
        (["check", "puyo", "--set", "\x1b[2J=1"], "\\x1b[2J"),
    ],
)
def test_bad_input_exits_2(tmp_path, args, message):
    (tmp_path / "board.txt").write_text("RR....\nRRX...\n")
    done = run(*args, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr and "\x1b" not in done.stderr


@pytest.mark.parametrize(
    ("example", "code", "message"),
    [
        ('board = "RRRR.."\nscore = 41', 1, "g.toml:4: examples.0.score: expected 41, got 40"),
        ("moves = [[9, 9]]\nscore = 0", 1, "g.toml:3: examples.0.moves: cannot play"),
        ('board = "RRRZ.."\nscore = 0', 2, "g.toml:3: examples.0.board: column 4"),
        ('board = "RRRR.."', 2, "expects nothing"),
        ('board = "RRRR.."\nover = true', 2, "only an example with moves"),
    ],
)
def test_check_reports_examples(tmp_path, example, code, message):
    (tmp_path / "g.toml").write_text(f'extends = "puyo"\n[[examples]]\n{example}\n')
    done = run("check", "g.toml", "puyo", cwd=tmp_path)
    assert done.returncode == code
    assert message in done.stderr and "puyo: ok" in done.stdout


@pytest.mark.parametrize("verb", ["check", "play", "publish", "simulate", "studio", "tune"])
def test_a_verb_that_takes_a_folder_says_so(verb):
    assert "folder" in run(verb, "--help").stdout


def test_list_names_every_game():
    assert set(BUNDLED) <= set(run("list").stdout.split())


@pytest.mark.parametrize(
    ("flags", "name"), [([], "x.toml"), (["--yaml"], "x.yaml"), (["--json"], "x.json")]
)
def test_export(tmp_path, flags, name):
    (tmp_path / name).write_text(
        run("export", "puyo-simple", *flags, PYTHONIOENCODING="ascii").stdout, "utf-8"
    )
    assert rules_engine.load(tmp_path / name) == rules("puyo-simple")


def test_a_closed_pipe_is_quiet():
    args = ["detect", "match-n", "--random", "--set", "board.height=3000"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, *args], env=child_environment(), **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
