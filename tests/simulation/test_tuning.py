"""Simulating and tuning levels, alone and in packs."""

import json
import math
from itertools import pairwise

import pytest

import rules_engine
from rules_engine.simulation import Rate, play_game, simulate

from support import COMPILED, EXAMPLES, run

GAMES = 200 if COMPILED else 6
SMALL = """\
# A comment at the top
extends = "match3"

[board]
width = 5
height = 5

[level]
moves = 4  # a first guess
goals = [
    { collect = "R", count = 9 },  # reds
]

[tiles]  # the last table
P = { weight = 0 }
"""
YAML = """\
extends: match3  # a comment
level:
  moves: 4  # a first guess
  goals:
  - {collect: R, count: 9}
# before the board
board: {width: 5, height: 5}
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "a.toml").write_text(SMALL)
    return tmp_path


def tune(folder, *args, level="a.toml"):
    return run("tune", level, "--games", GAMES, "--seed", 1, *args, cwd=folder)


def load(folder, moves=None):
    return rules_engine.load(folder / "a.toml", overrides=moves and {"level.moves": moves})


@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_the_curve_agrees_with_a_run_at_each_budget(folder, bot):
    summary = simulate(load(folder), GAMES, bots=bot, seed=1)
    curve = summary.pass_rate_by_moves
    assert (len(curve), curve[0], curve[4]) == (9, 0, summary.wins[0].rate)
    for moves in (2, 3, 6, 8):
        rate = simulate(load(folder, moves), GAMES, bots=bot, seed=1).wins[0]
        if moves < 4 and bot == "random":
            assert rate.rate == curve[moves]
        assert rate.interval[0] <= curve[moves] <= rate.interval[1]


def test_a_budget_counts_turns_and_any_moves_that_are_won_back():
    level = {"moves": 3, "goals": [{"collect": "R", "count": 4}]}
    bonus = {"moves_left": {"turn": "moves_left - played + (cleared > 2)"}}
    for counters in ({}, bonus):
        data = {"extends": "dots", "level": level, "counters": counters}
        curve = simulate(data, GAMES, seed=1).pass_rate_by_moves
        tight = simulate(data | {"level": level | {"moves": 2}}, GAMES, seed=1)
        assert curve[2] == tight.wins[0].rate


def test_the_report_adds_up_to_the_games_themselves():
    rules = rules_engine.load(EXAMPLES / "level-2-jelly.toml", overrides={"level.moves": 8})
    count, games = min(GAMES, 40), []
    summary = simulate(
        rules, count, seed=2, on_game=lambda r: games.append(play_game(rules, r.seed))
    )
    lost = [game.counters["goal_0"] for game in games if game.winner is None]
    left = summary.near_misses["clear the jelly"]
    assert (left.count, left.total) == (len(lost), sum(lost))
    stars = [game.counters["stars"] for game in games if game.winner == 0]
    assert [rate.count for rate in summary.stars] == [stars.count(n) for n in range(4)]
    jelly = [game.board.layers["jelly"] for game in games]
    assert summary.heat["stays"][3] == [sum(j[3][x] > 0 for j in jelly) / count for x in range(8)]
    events = [e for g in games for *_, r in g.replay() for s in r.steps for e in s.events]
    assert summary.made["row"] * count == pytest.approx(
        sum(event.type == "create" and event.tile.endswith("-") for event in events)
    )
    gone = [e for e in events if e.cell == (4, 5) and (e.type == "clear" or e.cause)]
    assert summary.heat["cleared"][5][4] == len(gone) / count


def test_workers_change_nothing(folder):
    args = ["simulate", "a.toml", "--games", 8 * GAMES, "--seed", 3, "--bot", "greedy", "--json"]
    one, two = (json.loads(run(*args, "--jobs", n, cwd=folder).stdout) for n in (1, 2))
    assert one | {"seconds": 0} == two | {"seconds": 0} and one["pass_rate_by_moves"][-1] > 0


def test_the_page_has_the_levels_charts(folder):
    done = run("simulate", "a.toml", "--games", 6, "--html", "r.html", cwd=folder)
    page = (folder / "r.html").read_text()
    assert "pass rate by budget" in page and "cleared in a game, by cell" in page
    assert "left in lost games: collect 9 red" in done.stdout


@pytest.mark.skipif(not COMPILED, reason="it takes many games")
@pytest.mark.parametrize("percent", [10, 85])
def test_a_tuned_budget_gives_its_rate_on_fresh_seeds(folder, percent):
    (folder / "a.toml").write_text(SMALL.replace("moves = 4", "moves = 2").replace("= 5", "= 6"))
    tuned = json.loads(tune(folder, "--pass-rate", percent, "--games", 1000, "--json").stdout)
    fresh = simulate(load(folder, tuned["value"]), 1000, bots="greedy", seed=99)
    assert math.isclose(fresh.wins[0].rate, tuned["rate"], abs_tol=0.06)
    misses = [abs(rate - percent / 100) for rate in fresh.pass_rate_by_moves]
    assert misses[tuned["value"]] < min(misses) + 0.05
    assert tuned["interval"][0] <= tuned["value"] <= tuned["interval"][1]
    assert tuned["rate_interval"] == [*Rate(round(tuned["rate"] * 1000), 1000).interval]
    assert len(tuned["stars"]) == 3 and all(a < b for a, b in pairwise(tuned["stars"]))


def test_write_changes_only_those_values(folder):
    (folder / "a.toml").write_bytes(SMALL.replace("\n", "\r\n").encode())
    tuned = json.loads(tune(folder, "--pass-rate", 60, "--write", "--json").stdout)
    expected = SMALL.replace("moves = 4", f"moves = {tuned['value']}")
    expected = expected.replace("]\n\n[tiles]", f"]\nstars = {tuned['stars']}\n\n[tiles]")
    assert (folder / "a.toml").read_bytes() == expected.replace("\n", "\r\n").encode()


def test_write_keeps_the_comments_of_yaml(folder):
    (folder / "b.yaml").write_text(YAML)
    tuned = json.loads(tune(folder, "--pass-rate", 50, "--write", "--json", level="b.yaml").stdout)
    expected = YAML.replace("moves: 4", f"moves: {tuned['value']}")
    expected = expected.replace("9}\n", f"9}}\n  stars: {tuned['stars']}\n")
    assert (folder / "b.yaml").read_text() == expected


def test_another_key_is_tuned_and_an_inherited_one_is_overridden(folder):
    (folder / "b.toml").write_text('extends = "a.toml"  # mine\n')
    key = "level.goals.0.count"
    done = tune(folder, "--pass-rate", 50, "--key", key, "--write", "--json", level="b.toml")
    tuned, rules = json.loads(done.stdout), rules_engine.load(folder / "b.toml")
    assert rules.as_dict()["level"]["goals"][0]["count"] == tuned["value"]
    assert simulate(rules, GAMES, bots="greedy", seed=1).wins[0].rate == tuned["rate"]
    assert abs(tuned["rate"] - 0.5) < 0.2 and (folder / "a.toml").read_text() == SMALL
    assert (folder / "b.toml").read_text().startswith('extends = "a.toml"  # mine\n')


def test_it_says_when_no_value_reaches_the_rate(folder):
    (folder / "b.toml").write_text(SMALL.replace("count = 9", "count = 9999"))
    done = tune(folder, "--pass-rate", 50, "--games", 5, "--write", level="b.toml")
    assert done.returncode == 1 and done.stdout.startswith("No budget reaches 50%")
    assert "moves = 4" in (folder / "b.toml").read_text()
    done = tune(
        folder, "--pass-rate", 50, "--key", "level.goals.0.count", "--range", "90,99", "--json"
    )
    assert (done.returncode, json.loads(done.stdout)["value"]) == (1, None)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["candy"], "has no [level]"),
        (["candy", "--write"], "a file of your own"),
        (["a.toml", "--write", "--set", "board.width=6"], "only with --set"),
        (["a.toml", "--key", "level.nothing"], "give --range"),
        (["a.toml", "--key", "move.type"], "not a whole number"),
        (["a.toml", "--pass-rate", "0.35"], "from 1 to 100"),
        (["a.toml", "--pass-rate", "90,30"], "for a folder"),
        (["a.toml", "--write"], "read-only"),
    ],
)
def test_bad_input_leaves_the_file_whole(folder, args, cause):
    (folder / "a.toml").chmod(0o444)
    done = run("tune", "--pass-rate", 50, "--games", 6, "--seed", 1, *args, cwd=folder)
    assert done.returncode == 2 and cause in done.stderr
    assert [path.read_text() for path in folder.iterdir()] == [SMALL]


@pytest.fixture
def pack(folder):
    (folder / "a.toml").rename(folder / "_base.toml")
    easy = 'extends = "_base.toml"\nlevel.goals = [{ score = 1 }]\n'
    (folder / "2-easy.toml").write_text(easy)
    (folder / "10-hard.toml").write_text('extends = "_base.toml"\n')
    (folder / "3-broken.toml").write_text('extends = "_base.toml"\nlevel.moves = "x"\n')
    return folder


def test_one_broken_level_does_not_stop_a_packs_report(pack):
    names = ["2-easy.toml", "3-broken.toml", "10-hard.toml"]
    for verb in (["simulate"], ["tune", "--pass-rate", "100,40"]):
        args = [*verb, ".", "--games", GAMES, "--seed", 1]
        done, levels = (
            run(*args, cwd=pack),
            json.loads(run(*args, "--json", cwd=pack).stdout)["levels"],
        )
        assert done.returncode == 2 and "3-broken.toml:2: level.moves" in done.stderr
        assert "pass rate, by level" in done.stdout and all(name in done.stdout for name in names)
        assert [(each["file"], "error" in each) for each in levels] == [
            (n, "3" in n) for n in names
        ]
    assert (levels[0]["value"], levels[0]["rate"]) == (1, 1)
    run("simulate", ".", "--games", 2, "--html", "r.html", "--csv", "r.csv", cwd=pack)
    assert "pass rate by level" in (pack / "r.html").read_text()
    assert (pack / "r.csv").read_text().count("10-hard.toml") == 2
    done = run("check", ".", cwd=pack)
    assert (done.returncode, done.stdout.count(": ok")) == (2, 2)


def test_play_goes_from_level_to_level(pack):
    (pack / "3-broken.toml").unlink()
    move = ",".join(map(str, rules_engine.load(pack / "2-easy.toml").new_game(1).legal_moves()[0]))
    for moves, name, played in (("", "2-easy.toml", 0), (f"{move} {move}", "10-hard.toml", 1)):
        end = json.loads(run("play", pack, "--seed", 1, "--moves", moves, "--json").stdout)
        assert (end["file"], len(end["moves"])) == (name, played)
    assert "one level" in run("play", pack, "--save", "x.json").stderr


@pytest.mark.skipif(not COMPILED, reason="it takes many games")
def test_the_shipped_pack_gets_harder():
    done = run(
        "simulate", EXAMPLES / "pack", "--bot", "greedy", "--games", 60, "--seed", 5, "--json"
    )
    rates = [level["wins"][0]["rate"] for level in json.loads(done.stdout)["levels"]]
    assert len(rates) == 12 and rates[0] > 0.85 and rates[-1] < 0.45
    assert all(early > late for early, late in zip(rates, rates[4:], strict=False))
