"""Forced results, against published values and against plain retrograde analysis."""

import json
import random

import pytest

import rules_engine
from rules_engine import RulesEngineError
from rules_engine.solver import forced, solve

from support import COMPILED, outside_data, rules, run

GRID = {"board.width": 3, "board.height": 3}
SMALL_GAMES = {
    "noughts and crosses": ("tictactoe", {}),
    "a line loses": ("tictactoe", {"endings.0.outcome": "lose"}),
    "dropping": ("connect-four", {"board.width": 4, "board.height": 3, "detectors.0.min": 3}),
    "by points": ("ox-evolution", GRID),
    "some move twice": ("tictactoe", {"turns.again": "number(0) == 0"}),
    "play goes round": (
        "tictactoe",
        {"board.layout": "XO./OX./XO.", "detectors.0.directions": ["horizontal", "vertical"]}
        | {"move": {"type": "swap", "free": True, "gaps": True, "where": "mine or empty"}},
    ),
}


def played(game, moves):
    game = game.copy()
    for move in moves:
        game.play(move)
    return game


def connect_four(columns):
    return played(rules("connect-four").new_game(0), [(int(c) - 1,) for c in columns])


def winners(start):
    """Each position's game, and who can force a win from it: spread back from the ends."""
    games, following, waiting = {start.key(): start}, {}, [start]
    for game in waiting:
        afters = [played(game, [move]) for move in game.legal_moves()]
        following[game.key()] = [after.key() for after in afters]
        waiting += [a for a in afters if games.setdefault(a.key(), a) is a]
    known, grew = {key: game.winner for key, game in games.items()}, True
    while grew:
        grew = False
        for key, game in games.items():
            results = {known[after] for after in following[key]}
            if known[key] is None and (game.player in results or results == {1 - game.player}):
                known[key], grew = game.player if game.player in results else 1 - game.player, True
    return games, known


def status_of(winner, game):
    return "draw" if winner is None else "win" if winner == game.player else "loss"


@pytest.mark.parametrize("name", SMALL_GAMES)
def test_it_agrees_with_retrograde_analysis(name, monkeypatch):
    base, overrides = SMALL_GAMES[name]
    start = rules_engine.load(base, overrides=overrides).new_game(0, events=False)
    if not COMPILED:
        start.autoplay(max_moves=3)
    if not COMPILED and name == "play goes round":
        pytest.skip("it needs a deeper stack")
    games, known = winners(start)
    keys = [start.key(), *random.Random(0).choices([*games], k=150 if COMPILED else 6)]
    for index, key in enumerate(keys):
        cramped = index % 3 == 2 and name != "play goes round"
        monkeypatch.setattr(forced, "TABLE_BYTES", 0 if cramped else 10**8)
        game = games[key]
        answer = solve(game, forced=True, jobs=1)
        assert (answer.status, answer.complete) == (status_of(known[key], game), True), game.moves
        ahead = [played(game, answer.best[:n]) for n in range(len(answer.best) + 1)]
        assert {known[each.key()] for each in ahead} == {known[key]}
        assert ahead[-1].over or ahead[-1].key() in [each.key() for each in ahead[:-1]]
    assert len({known[key] for key in keys}) > COMPILED


def test_published_end_games():
    cases = [case for case in outside_data("connect_four_values.json") if case["stage"] == "end"]
    for case in cases if COMPILED else [case for case in cases if len(case["columns"]) > 35]:
        assert solve(connect_four(case["columns"]), forced=True).status == case["result"], case


def test_a_short_win_is_the_shortest_and_the_loser_holds_out():
    assert solve(connect_four("445"), forced=True, max_moves=2).status == "gave up"
    win = solve(connect_four("4455"), forced=True)
    assert (win.status, len(win.best), win.solutions) == ("win", 3, [win.best])
    loss = solve(rules("tictactoe").new_game(0, "XO./.X./...", player=1), forced=True)
    assert (loss.status, loss.best[0], len(loss.best)) == ("loss", (2, 2), 4)


def test_it_gives_up_in_time():
    answer = solve(rules("gomoku").new_game(0), forced=True, seconds=0.05)
    assert (answer.status, answer.solutions, answer.complete) == ("gave up", [], False)


def test_a_fixed_queue_is_no_chance():
    game = rules("puyo-versus").new_game(0, pieces=["RG"])
    assert solve(game, forced=True).status == "draw"


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("puyo", {}, "two players, and this game has 1"),
        ("puyo-versus", {}, "chance.*deals its pieces at random"),
        ("duel", {}, "chance.*random draws"),
        ("tictactoe", {"all": True}, "neither all nor best"),
    ],
)
def test_it_refuses_with_the_reason(name, options, cause):
    with pytest.raises(RulesEngineError, match=cause):
        solve(rules(name).new_game(0), forced=True, **options)


def test_the_command():
    done = run("solve", "tictactoe", "XO./.../...", "--forced")
    assert done.returncode == 0 and done.stdout.startswith("The player to move wins")
    done = run("solve", "tictactoe", "XO./.X./...", "--player", "auto", "--forced", "--json")
    assert (done.returncode, json.loads(done.stdout)["status"]) == (0, "loss")
    done = run("solve", "duel", "--forced")
    assert done.returncode == 2 and "chance" in done.stderr
