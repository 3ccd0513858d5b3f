import base64
import csv
import json
import os
import re
import signal
import subprocess
import sys
import time
from xml.etree import ElementTree

import pytest

import rules_engine
from rules_engine.cli.main import main
from rules_engine.simulation import simulate

import support

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and terminals")
HOSTILE = "=<script>$x^{$\x1b[2J日本"


@pytest.fixture
def verb(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(*args, code=0):
        try:
            exit_code = main(["simulate", "--jobs", "1", *map(str, args)])
        except SystemExit as refusal:
            exit_code = refusal.code
        out, err = capsys.readouterr()
        err = re.sub(support.SLOW_NOTE, "", err)
        assert exit_code == code, err
        assert not (out if code == 2 else err)
        return err if code == 2 else out

    return call


def rows_of(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_json_is_the_summary(verb):
    data = json.loads(verb("tictactoe", "--games", 50, "--seed", 4, "--bot", "greedy", "--json"))
    expected = simulate("tictactoe", 50, seed=4, bots="greedy", jobs=1).as_dict()
    assert data == expected | {"seconds": data["seconds"]}
    assert (data["games"], len(data["mean_score"])) == (50, 2)
    assert 250 <= data["moves"] <= 450


def test_the_text_report_has_rates_and_histograms(verb):
    text = verb("tictactoe", "--games", 200, "--seed", 4)
    summary = simulate("tictactoe", 200, seed=4, jobs=1)
    assert re.search(rf"player 2 wins +{summary.wins[1].count} +\d", text)
    assert str(summary.wins[0]) in text
    assert re.search(rf"no legal move \(stuck\) +{summary.stuck.count} ", text)
    assert re.search(rf"\n  9  █+ +{summary.length.histogram()[-1][2]}\n", text)


def test_only_a_game_that_can_be_won_has_a_pass_rate(verb):
    level = verb(support.LEVELS[0], "--games", 2, "--max-moves", 1)
    assert re.search(r"passed +0 ", level)
    assert "reshuffles" in level
    endless = verb("puyo", "--games", 2, "--max-moves", 1)
    assert "passed" not in endless
    assert "reshuffles" not in endless


def test_a_console_without_unicode_gets_plain_bars():
    done = support.run("simulate", "tictactoe", "--games", 50, PYTHONIOENCODING="ascii")
    assert "####" in done.stdout
    assert done.stderr == ""


def test_any_row_of_the_csv_can_be_saved_and_loaded(verb):
    run = ["connect-four", "--games", 5, "--bot", "greedy", "--bot", "random", "--max-moves", 12]
    verb(*run, "--csv", "games.csv")
    rows = rows_of("games.csv")
    assert len(rows) == 5
    for row in rows:
        assert "saved game.json" in verb(*run, "--save-game", row["seed"], "game.json")
        game = rules_engine.load_game("game.json")
        assert game.scores == [int(row["score_0"]), int(row["score_1"])]
        assert (len(game.moves), game.reason or "") == (int(row["moves"]), row["reason"])


def test_variants_play_the_same_seeds(verb):
    varied = ["--vary", "detectors.0.min=3,4", "--vary", "board.width=5,6"]
    data = json.loads(verb("connect-four", "--games", 8, *varied, "--json", "--csv", "games.csv"))
    assert [list(each["set"].values()) for each in data["variants"]] == [
        [3, 5], [3, 6], [4, 5], [4, 6],
    ]  # fmt: skip
    for variant in data["variants"]:
        rules = rules_engine.load("connect-four", overrides=variant["set"])
        alone = simulate(rules, 8, seed=data["variants"][0]["seed"])
        assert variant["length"] == alone.length.as_dict()
    rows = rows_of("games.csv")
    assert [row["seed"] for row in rows] == [row["seed"] for row in rows[:8]] * 4
    assert rows[-1]["variant"] == "detectors.0.min=4 board.width=6"


@pytest.mark.parametrize(
    ("listed", "values"),
    [
        ("tiles=RGBY,RGBYO", ["RGBY", "RGBYO"]),
        ("loop.cascade=true,false", [True, False]),
        ('name="a,b","c"', ["a,b", "c"]),
        ("name=a#1,b#2", ["a#1", "b#2"]),
        ('detectors.0.directions=["horizontal","vertical"],["vertical"]',
         [["horizontal", "vertical"], ["vertical"]]),
    ],
)  # fmt: skip
def test_varied_values_are_toml_or_else_text(verb, listed, values):
    data = json.loads(verb("match3", "--games", 1, "--max-moves", 1, "--vary", listed, "--json"))
    assert [value for each in data["variants"] for value in each["set"].values()] == values


def test_the_page_stands_alone_and_a_rulesets_words_stay_text(verb, tmp_path):
    words = json.dumps(HOSTILE)
    text = verb(
        "tictactoe", "--games", 20, "--seed", 1, "--set", f"endings.0.name={words}",
        "--vary", f'name={words},"plain"', "--html", "report.html", "--csv", "games.csv",
    )  # fmt: skip
    shown = HOSTILE.replace("\x1b", r"\x1b")
    assert shown in text
    assert "\x1b" not in text
    assert {row["reason"] for row in rows_of("games.csv")} <= {f"'{shown}", "no legal move"}
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "&lt;script&gt;" in page
    assert not re.search(r"<script|<link|https?://", page)
    charts = re.findall(r'src="data:image/svg\+xml;base64,([^"]+)"', page)
    assert len(charts) == page.count("<img") == 6
    for chart in charts:
        svg = ElementTree.fromstring(base64.b64decode(chart))
        assert f"name={shown}" in "".join(svg.itertext())


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("--games 0", "--games: expected a whole number"),
        ("--jobs -1", "--jobs: expected a whole number"),
        ("--bot gredy", "did you mean 'greedy'"),
        ("--bot beam:width=0", "width"),
        ("--bot beam:width", "expected KEY=VALUE"),
        ("--vary detectors.0.mim=3,4", "did you mean 'min'"),
        ("--vary detectors.0.min=3,1", "--vary detectors.0.min=1: "),
        ("--vary detectors.0.min", "expected KEY=VALUE,VALUE"),
        ("--vary detectors.0.min=3,,4", "expected KEY=VALUE,VALUE"),
        ("--vary detectors.0.min=3,3", "twice"),
        ("--vary name=a --vary name=b", "twice"),
        ("--vary name=" + ",".join(map(str, range(101))), "limit of 100"),
        ("--csv absent/games.csv", "absent/games.csv: cannot write"),
        ("--csv report.html --html .", "not a regular file"),
        ("--csv same --html ./same", "the same file"),
        ("--save-game one game.json", "a seed is a whole number"),
        ("--save-game 1 game.json --vary name=a", "pick a variant with --set"),
        ("--scheduler 127.0.0.1 --csv games.csv", "tcp://HOST:PORT"),
        ("--scheduler 127.0.0.1:99999", "tcp://HOST:PORT"),
    ],
)
def test_bad_input_is_refused_before_any_work(verb, tmp_path, monkeypatch, args, message):
    monkeypatch.setattr("rules_engine.cli.simulate.simulate", None)
    assert message in verb("tictactoe", *args.split(), code=2)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("flag", "module", "extra"),
    [
        ("--html=report.html", "matplotlib", "report"),
        ("--scheduler=127.0.0.1:1", "distributed", "dask"),
    ],
)
def test_a_missing_extra_is_named(verb, monkeypatch, flag, module, extra):
    monkeypatch.setitem(sys.modules, module, None)
    assert f"needs the {extra!r} extra" in verb("tictactoe", flag, code=2)


def test_a_failed_run_names_the_seed_and_leaves_old_files_alone(verb, tmp_path, trouble):
    (tmp_path / "games.csv").write_text(old := "seed,score_0,winner\n")
    args = ["--plugin", trouble, "--bot", "trouble:how=raise", "--seed", 1, "--csv", "games.csv"]
    error = verb("tictactoe", *args, code=2)
    assert re.search(r"seed \d+: bot 'Trouble' failed: ZeroDivisionError.*trouble.py:\d+", error)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"games.csv": old}


def start(*args, **streams):
    return subprocess.Popen(
        [*support.COMMAND, "simulate", "tictactoe", "--games", str(10**12), *map(str, args)],
        stdout=subprocess.PIPE,
        env=support.child_environment(),
        start_new_session=True,
        **{"stderr": subprocess.PIPE, **streams},
    )


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@posix_only
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_reports_the_finished_games(tmp_path, jobs):
    table = tmp_path / "games.csv"
    with start("--jobs", jobs, "--vary", "name=a,b", "--json", "--csv", table) as process:
        try:
            wait_for(lambda: any(path.stat().st_size > 200_000 for path in tmp_path.iterdir()))
        finally:
            os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=60)
    data = json.loads(out)
    err = re.sub(support.SLOW_NOTE, "", err.decode())
    assert (process.returncode, err, data["partial"]) == (130, "", True)
    assert [each["games"] for each in data["variants"]] == [len(rows_of(table)), 0]


@posix_only
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_workers_end_with_the_command_even_in_mid_game(tmp_path, trouble, stop):
    bots = ["--bot", "trouble:pause=0.05", "--bot", f"trouble:pause=100,trail={tmp_path}"]
    with start("--jobs", 2, "--plugin", trouble, *bots) as process:
        try:
            wait_for(lambda: len(list(tmp_path.iterdir())) == 2)
        finally:
            process.send_signal(stop)
        out, err = process.communicate(timeout=60)  # the workers hold these pipes too
    assert b"Traceback" not in err
    assert (b"PARTIAL: stopped after 0 of" in out) == (stop == signal.SIGINT)


@posix_only
def test_a_terminal_shows_progress():
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    with start("--jobs", 1, stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        try:
            while not re.search(rb"[1-9]\d*/1000000000000", shown):
                shown += os.read(screen, 1000)
        finally:
            process.send_signal(signal.SIGINT)
        assert b"PARTIAL" in process.communicate(timeout=60)[0]
    os.close(screen)
