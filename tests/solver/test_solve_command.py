import json

import pytest

from support import run

LINK = "https://ips.karou.jp/simu/pn.html?2p3j9_g1c1__"


def test_a_printed_solution_can_be_played():
    done = run("solve", "puyo", LINK + "200")
    verdict, moves = done.stdout.splitlines()
    assert done.returncode == 0
    assert verdict.startswith("Solved in 2 moves")
    game = run("play", "puyo", "--board", LINK + "200", "--moves", moves, "--json")
    assert json.loads(game.stdout)["winner"] == 0


def test_all_solutions_as_json():
    done = run("solve", "samegame", "0011...........", "--all", "--json")
    answer = json.loads(done.stdout)
    assert answer["solutions"] == [[[0, 14], [0, 14]], [[2, 14], [0, 14]]]
    assert (answer["status"], answer["complete"], answer["score"]) == ("solved", True, 1000)


@pytest.mark.parametrize(
    ("arguments", "code", "verdict"),
    [
        ([LINK + "u09"], 1, "No solution: every line"),
        ([LINK + "200", "--max-moves", 1], 1, "No solution in 1 move:"),
        ([LINK + "u0j", "--pieces", "RG " * 40, "--seconds", 0.1], 1, "Gave up"),
        (["RRR...", "--pieces", "RG,GG"], 0, "Best possible: 40 points"),
        (["--seconds", 0.5, "--max-moves", 8], 0, "Best found"),
    ],
)
def test_verdicts(arguments, code, verdict):
    done = run("solve", "puyo", *arguments)
    assert done.returncode == code
    assert done.stdout.startswith(verdict)


def test_the_seed_fixes_the_deal():
    small = ["--set", "board.width=4", "--set", "board.height=3", "--best", "--json"]
    answers = [json.loads(run("solve", "samegame", "--seed", n, *small).stdout) for n in (1, 1, 2)]
    assert answers[0] == answers[1]
    assert answers[0]["best"] != answers[2]["best"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["puyo", LINK + "9"], "three characters"),
        (["puyo", "--pieces", "RZ"], "'Z'"),
        (["samegame", "--pieces", "01"], "no pieces"),
        (["puyo", "--seconds", "-1"], "time limit"),
        (["puyo", "--all"], "no goal"),
        (["match-n"], "[move]"),
    ],
)
def test_bad_input_is_refused(arguments, cause):
    done = run("solve", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
