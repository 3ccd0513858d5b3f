"""A game says how it ended, whatever its endings are called."""

import pickle

import pytest

from rules_engine import Ending
from rules_engine.rl import gymnasium_env

from support import offering, tiny


def ended(**more):
    rules, _ = tiny("..", move={"type": "place"}, **more)
    game = rules.new_game(1)
    assert game.outcome is None
    game.autoplay()
    assert pickle.loads(pickle.dumps(game.outcome)) == game.outcome
    return game


def reward(rules):
    env = gymnasium_env(rules)
    env.reset(seed=1)
    return env.step(0)[1]


@pytest.mark.parametrize("name", ["done", "no legal move"])
@pytest.mark.parametrize(
    ("outcome", "kind", "winner", "gain"),
    [("win", "win", 0, 1), ("lose", "loss", None, -1), ("draw", "draw", None, 0)],
)
def test_a_lone_player(outcome, kind, winner, gain, name):
    never = {"when": 0, "outcome": "draw", "name": name}
    game = ended(endings=[never, {"when": 1, "outcome": outcome, "name": name}])
    assert (game.outcome.kind, game.outcome.winner, game.outcome.reason) == (kind, winner, name)
    assert reward(game.rules) == gain


def test_with_no_move_left_or_no_one_ahead_several_players_draw():
    assert ended(players=2).outcome.kind == "draw"
    assert ended(players=2, endings=[{"when": 1, "outcome": "highest"}]).outcome.kind == "draw"


@pytest.mark.parametrize(("draw", "gain"), [(True, 0), (False, -1)])
def test_a_plugins_ending_can_draw(draw, gain):
    class Own(Ending):
        def judge(self, turn):
            turn.end(None, "enough", draw=draw)

    game = ended(endings=[{"type": "own"}], plugins=[offering("endings", own=Own)])
    assert reward(game.rules) == gain
