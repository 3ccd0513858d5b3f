"""Whole games against answers that were found elsewhere."""

from collections import Counter

import pytest

import rules_engine

from support import COMPILED, outside_data, rules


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
