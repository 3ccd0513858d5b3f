"""Whole games against answers that were found elsewhere."""

import random
from collections import Counter

import pytest

import rules_engine
from rules_engine import IllegalMoveError
from rules_engine.solver import solve

from support import COMPILED, EXAMPLES, outside_data, rules


def test_tic_tac_toe_has_255168_games():
    known = {}

    def endings(game):
        if game.over:
            return Counter([game.winner])
        key = game.key()
        if key not in known:
            total = Counter()
            for move in game.legal_moves():
                game.play(move)
                total += endings(game)
                game.undo()
            known[key] = total
        return known[key]

    assert endings(rules("tictactoe").new_game(events=False)) == {
        0: 131_184,
        1: 77_904,
        None: 46_080,
    }


def test_connect_four_positions_by_ply():
    games = [rules("connect-four").new_game(events=False)]
    for count in [7, 49, 238, 1120, 4263, 16422, 54859][: 7 if COMPILED else 5]:
        following = {}
        for game in games:
            for move in game.legal_moves():
                child = game.copy()
                child.play(move)
                following[child.key()] = child
        games = list(following.values())
        assert len(games) == count


def test_gomocup_games():
    for case in outside_data("gomoku_games.json"):
        size = {"board.width": case["size"], "board.height": case["size"]}
        game = rules_engine.load(case["ruleset"], overrides=size).new_game()
        for move in case["moves"]:
            game.play(move)
        assert (game.over, game.winner) == (True, case["winner"])


def test_samegame_solutions():
    for case in outside_data("samegame.json"):
        assert not rules("samegame").new_game(board=case["rows"]).over
        for solution in case["solutions"]:
            game = rules("samegame").new_game(board=case["rows"])
            for move in solution["moves"]:
                game.play(move)
            assert (game.over, game.scores) == (True, [solution["score"]])


def test_puyo_puzzle_solutions():
    for case in outside_data("puyo_puzzles.json"):
        game = rules("puyo").new_game(board=case["rows"], pieces=case["pieces"])
        assert [game.play(move).chains for move in case["solution"]][-1] == case["last_chain"]


@pytest.mark.parametrize(
    "changes",
    [
        {"extends": "columns", "detectors": [{"type": "cluster", "min": 4}]},
        {
            "extends": "connect-four",
            "tiles": "XOZ",
            "players": "XOZ",
            "effects": [{"type": "clear"}],
            "endings": [{"when": "stuck", "outcome": "highest"}],
        },
    ],
)
def test_games_compose(changes):
    games = [rules_engine.load(changes).new_game(seed=seed) for seed in range(8)]
    chains = [chain for game in games for chain in game.autoplay()]
    assert all(game.over for game in games)
    assert max(chains) >= 1
    assert all(sum(scores) > 0 for scores in zip(*(game.scores for game in games), strict=True))


def test_panel_puzzles_are_won_and_solved_within_their_moves():
    for case in outside_data("panel_puzzles.json"):
        game = rules("panels").new_game(board=case["rows"])
        if COMPILED or case["moves"] <= 2:
            answer = solve(game, max_moves=case["moves"])
            assert len(answer.solutions[0]) == len(case["solution"]) <= case["moves"]
        for move in case["solution"]:
            game.play(move)
        assert game.winner == 0


def test_push_puzzles_are_won():
    for case in outside_data("push_puzzles.json"):
        game = rules("push-match").new_game(board=case["rows"])
        for move in case["solution"]:
            game.play(move)
        assert game.winner == 0


@pytest.mark.parametrize("name", ["panels", "push-match"])
def test_a_bundled_puzzle_can_be_solved(name):
    assert solve(rules(name).new_game(), max_moves=3 if name == "panels" else 6).status == "solved"


def test_renju_fouls():
    renju = rules_engine.load(EXAMPLES / "renju.toml", plugins=[EXAMPLES / "renju.py"])
    for case in outside_data("renju_fouls.json"):
        game = renju.new_game(board=case["rows"], player=0)
        if case["forbidden"] is None:
            game.play(case["cell"])
        else:
            with pytest.raises(IllegalMoveError, match=case["forbidden"].replace("_", " ")):
                game.play(case["cell"])


def test_2048_slides_as_open_spiel_does():
    pyspiel = pytest.importorskip("pyspiel", reason="it comes with the benchmark extra")
    ours, rng = rules_engine.load("2048", overrides={"after": []}), random.Random(0)

    # Its list of legal moves is not compared: that leaves out merging a tile which just merged.
    def rows(state):
        return [["." if n == "0" else n for n in line.split()] for line in str(state).splitlines()]

    for _ in range(20):
        state = pyspiel.load_game("2048").new_initial_state()
        while not state.is_terminal():
            action = rng.choice(state.legal_actions())
            game = None if state.is_chance_node() else ours.new_game(board=rows(state))
            before = state.returns()[0]
            state.apply_action(action)
            if game is not None:
                result = game.play((action,))
                assert result.board == ours.board(rows(state))
                assert result.score == state.returns()[0] - before
