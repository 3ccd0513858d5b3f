"""`play` with no screen, and `replay`."""

import io
import json
import os
import select
import signal
import subprocess
import sys

import pytest

import rules_engine
from rules_engine.cli.main import main

import support

X_WINS = "0,0 0,1 1,0 1,1 2,0"
LINK = "https://ips.karou.jp/simu/pn.html?100310p30p10pp0Sb8_01o1__u05"


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*args, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        try:
            code = main(args)
        except SystemExit as stop:
            code = stop.code
        out, err = capsys.readouterr()
        return code, json.loads(out) if "--json" in args and out else out, err

    return run


@pytest.mark.parametrize(
    "moves",
    [X_WINS, "0,0\n0,1\r\n1, 0\n1,1;2,0\n", "[(0, 0), (0, 1), (1, 0), (1, 1), (2, 0)]"],
)
def test_moves_as_an_argument_or_on_standard_input(cli, moves):
    code, state, _ = cli("play", "tictactoe", "--seed", "1", "--json", "--moves", moves)
    assert (code, state["over"], state["winner"], state["scores"]) == (0, True, 0, [3, 0])
    assert state["board"] == ["XXX", "OO.", "..."]
    assert cli("play", "tictactoe", "--seed", "1", "--json", stdin=moves)[1] == state


@pytest.mark.parametrize("name", [*support.PLAYABLE, *support.LEVELS])
def test_a_game_saved_halfway_resumes_and_replays_to_the_same_end(cli, name):
    game = support.rules(name).new_game(5)
    game.autoplay(max_moves=4)
    moves = [",".join(map(str, move)) for move in game.moves]
    cli("play", name, "--seed", "5", "--moves", " ".join(moves[:2]), "--save", "a")
    _, state, _ = cli("play", "a", "--moves", " ".join(moves[2:]), "--save", "b", "--json")
    assert (state["board"], state["scores"]) == (game.board.rows(), game.scores)
    assert cli("replay", "b", "--json")[1] == state | {
        "name": game.rules.name,
        "verified": True,
        "given": [],
    }
    assert len(cli("replay", "a", "--json")[1]["moves"]) == 2


def test_text_says_how_it_ended(cli):
    _, played, _ = cli("play", "tictactoe", "--moves", X_WINS, "--save", "won.json")
    _, replayed, _ = cli("replay", "won.json")
    assert " X  X  X" in played and "Player 1 (X) wins: line" in played
    assert all(text in replayed for text in ("Start", "5. 2,0  +3", "wins: line", "Verified"))


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ("0,0 0,0", "move 2: cannot play (0, 0): that cell is taken"),
        ("0,0 9,9", "move 2: cannot play (9, 9): there is no such move"),
        ("1", "move 1: cannot play (1,): there is no such move"),
        ("0,0 a,\x1b", "move 2: a move is whole numbers joined by commas, like 2,0, not 'a,\\x1b'"),
        ("9" * 5000, "move 1: a move is whole numbers"),
        (X_WINS + " 2,2", "move 6: the game is over (line)"),
    ],
    ids=["taken", "off the board", "too short", "words", "huge", "too late"],
)
def test_a_bad_move_is_named_and_the_save_is_left(cli, tmp_path, moves, message):
    (tmp_path / "old.json").touch()
    code, out, err = cli("play", "tictactoe", "--moves", moves, "--save", "old.json")
    assert (code, out) == (2, "") and message in err
    assert (tmp_path / "old.json").read_text() == ""


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["tictactoe", "--bot", "gredy"], "did you mean 'greedy'"),
        (["tictactoe", "--bot", "beam:name=1"], "name"),
        (["tictactoe", "--pieces", "XO"], "this game has no pieces"),
        (["tictactoe", "--timer", "nan"], "seconds above 0"),
        (["tictactoe", "--save", "gone/a.json"], "no such folder"),
        (["match-n"], "move"),
        (["saved.json", "--seed", "0"], "--seed cannot change a saved game"),
        (["saved.json", "--set", "name=x"], "--set cannot change a saved game"),
        (["rules.json", "--save", "./rules.json"], "not a saved game"),
    ],
)
def test_bad_options(cli, tmp_path, args, message):
    support.rules("tictactoe").new_game().save("saved.json")
    (tmp_path / "rules.json").write_text('{"extends": "tictactoe"}')
    code, _, err = cli("play", *args)
    assert code == 2 and message in err


@pytest.mark.parametrize("verb", ["play", "replay"])
@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:200], "cut short"),
        (lambda text: text.replace('"winner": 0', '"winner": 1'), "edited"),
        (lambda text: text.replace('"saved_game": 3', '"saved_game": 99'), "newer format 99"),
    ],
)
def test_a_damaged_save_is_refused_with_the_cause(cli, tmp_path, verb, damage, message):
    cli("play", "tictactoe", "--moves", X_WINS, "--save", "a.json")
    (tmp_path / "a.json").write_text(damage((tmp_path / "a.json").read_text()))
    code, _, err = cli(verb, "a.json")
    assert code == 2 and message in err


def test_a_json_file_may_be_a_ruleset(cli, tmp_path):
    (tmp_path / "rules.json").write_text('{"extends": "tictactoe", "name": "saved_game"}')
    assert cli("play", "rules.json", "--moves", X_WINS, "--json")[1]["winner"] == 0


@pytest.mark.parametrize("pieces", ["RR,GB", "RR GB", "R R, G B"])
def test_a_board_and_pieces(cli, pieces):
    args = ["--board", "-", "--pieces", pieces, "--moves", "2,1", "--json"]
    _, state, _ = cli("play", "puyo", *args, stdin="RR....")
    assert (state["scores"], state["preview"]) == ([40], ["GB"])


def test_a_link_brings_its_pieces_and_goal_and_the_save_keeps_them(cli):
    cli("play", "puyo", "--board", LINK, "--moves", "3,0", "--save", "a.json")
    assert cli("play", "a.json", "--moves", "4,0", "--json")[1]["winner"] == 0
    assert cli("play", "a.json", "--moves", "0,0", "--json")[1]["winner"] is None


def test_a_bot_answers_each_move_alike_in_a_resumed_game(cli):
    start = ["play", "connect-four", "--seed", "1", "--bot", "random"]
    _, whole, _ = cli(*start, "--moves", "0 6 0", "--json")
    assert whole["moves"][::2] == [[0], [6], [0]] and len(whole["moves"]) == 6
    cli(*start, "--moves", "0", "--save", "a.json")
    assert cli("play", "a.json", "--bot", "random", "--moves", "6 0", "--json")[1] == whole


def test_no_screen_means_no_textual():
    done = support.run("play", "connect-four", stdin="3 3", PYTHONPROFILEIMPORTTIME="1")
    assert done.returncode == 0 and "rules_engine.terminal.session" in done.stderr
    assert "textual" not in done.stderr


def test_the_screen_says_how_to_install_it(monkeypatch, capsys):
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setitem(sys.modules, "textual", None)
    assert main(["play", "tictactoe"]) == 2
    assert "grid-match-engine[play] @" in capsys.readouterr().err


def on_a_real_terminal(args, script):
    """Send each step's keys once its cue is on the screen, and return the final JSON."""
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    command = [*support.COMMAND, "play", *args, "--json"]
    environment = support.child_environment(TERM="xterm-256color", COLUMNS="80", LINES="24")
    child = subprocess.Popen(
        command, stdin=theirs, stderr=theirs, stdout=subprocess.PIPE, env=environment
    )
    try:
        for cue, keys in script:
            seen = b""
            while cue not in seen:
                assert select.select([ours], [], [], 60)[0], seen
                seen += os.read(ours, 65536)
            os.write(ours, keys)
        while not select.select([child.stdout], [], [], 0)[0]:
            if ours in select.select([ours, child.stdout], [], [], 60)[0]:
                os.read(ours, 65536)
        return json.loads(child.communicate(timeout=60)[0])
    finally:
        child.kill()
        os.close(ours)
        os.close(theirs)


def test_a_real_terminal(tmp_path):
    script = [(b"? help", b"\x1b[D "), (b"(O) to move", b"q")]
    end = on_a_real_terminal(["connect-four", "--save", tmp_path / "a.json"], script)
    assert end["moves"] == [[2]]
    assert rules_engine.load_game(tmp_path / "a.json").moves == [(2,)]


def test_a_hangup_during_a_frame_ends_the_program_and_saves(tmp_path):
    pty = pytest.importorskip("pty")
    program = """if True:
        import signal
        from rules_engine.cli.main import run
        from rules_engine.terminal.screens.live import LiveApp
        LiveApp.take_a_frame = lambda self: signal.raise_signal(signal.SIGHUP)
        run()
    """
    ours, theirs = pty.openpty()
    command = [*support.PYTHON, "-c", program, "play", "puyo", "--save", tmp_path / "a.json"]
    environment = support.child_environment(TERM="xterm")
    child = subprocess.Popen(command, stdin=theirs, stderr=theirs, env=environment)
    for _ in range(600):
        if child.poll() is None and select.select([ours], [], [], 0.05)[0]:
            os.read(ours, 65536)
    child.kill()
    os.close(ours)
    os.close(theirs)
    assert child.returncode == -signal.SIGHUP
    assert rules_engine.load_game(tmp_path / "a.json").frame == 0


def test_a_won_level_leads_to_the_next_on_screen(tmp_path):
    for name in ("First", "Second"):
        (tmp_path / f"{name}.toml").write_text("""
            extends = "samegame"
            board = { width = 3, height = 1, layout = "000" }
            level = { moves = 1, goals = [{ clear = "0" }] }
        """)
    script = [(b"? help", b" "), (b"next level", b"n"), (b"Second", b"q")]
    assert on_a_real_terminal([tmp_path], script)["file"] == "Second.toml"
