"""Actions, rewards and the ends of episodes."""

import subprocess
from dataclasses import dataclass

import numpy as np
import pytest
from gymnasium.error import ResetNeeded

import rules_engine
from rules_engine import IllegalMoveError, RulesEngineError
from rules_engine.rl import gymnasium_env, pettingzoo_env

from support import LEVELS, PYTHON, ROOT, child_environment, rules


def play(env, moves):
    """Each player's rewards, move by move."""
    env.reset(seed=0)
    rewards = []
    for move in moves:
        env.step(env.rules.moves.index(move))
        rewards.append(list(env.rewards.values()))
    return rewards


def one_tap(layout, *endings, plugins=()):
    """The reward and termination for tapping the left end of a row, at a point a cell."""
    data = {
        "tiles": "AB",
        "board": {"width": len(layout), "height": 1, "layout": layout},
        "loop": {"scan": "touched"},
        "detectors": [{"type": "cluster", "min": 2}],
        "move": {"type": "tap"},
        "endings": list(endings),
    }
    env = gymnasium_env(rules_engine.load(data, plugins=plugins))
    env.reset()
    return env.step(0)[1:3]


@pytest.mark.parametrize("name", ["puyo", "columns", "candy", "pad", "samegame"])
def test_an_episode_is_the_game_with_that_seed(name):
    env, game = gymnasium_env(name), rules(name).new_game(seed=3)
    seen, info = env.reset(seed=3)
    env.action_space.seed(0)
    for _ in range(8):
        for mask in (seen["action_mask"], info["action_mask"], env.action_masks()):
            assert mask.dtype == np.int8
            assert [env.rules.moves[action] for action in mask.nonzero()[0]] == game.legal_moves()
        action = env.action_space.sample(seen["action_mask"])
        seen, reward, _, _, info = env.step(action)
        assert reward == game.play(game.rules.moves[action]).score
        assert env.game.key() == game.key()
        assert not info["illegal"]


@pytest.mark.parametrize("make", [gymnasium_env, pettingzoo_env])
def test_later_episodes_differ_but_follow_from_the_seed(make):
    def seeds(seed):
        env = make("puyo")
        env.reset(seed=seed)
        found = []
        for _ in range(3):
            env.reset()
            found.append(env.game.seed)
        return found

    assert seeds(1) == seeds(np.int64(1)) != seeds(2)
    assert len(set(seeds(1))) == 3


def test_a_ruleset_is_a_name_a_path_a_dict_or_loaded():
    path = ROOT / "rulesets" / "puyo.toml"
    for source in ("puyo", path, str(path), rules("puyo").as_dict(), rules("puyo")):
        assert gymnasium_env(source).rules == pettingzoo_env(source).rules == rules("puyo")


@pytest.mark.parametrize(
    ("layout", "outcome", "expected"),
    [
        ("AAABB", None, (3, False)),
        ("AAABB", "win", (4, True)),
        ("AAABB", "lose", (2, True)),
        ("AAABB", "draw", (3, True)),
        ("AAAB", None, (2, True)),
    ],
)
@pytest.mark.parametrize("name", [{}, {"name": "the end"}])
def test_a_lone_player_gets_points_and_one_more_or_less(layout, outcome, name, expected):
    endings = [{"when": " score  > 0 ", "outcome": outcome, **name}] if outcome else []
    assert one_tap(layout, *endings) == expected


def test_a_plugin_can_fail_a_lone_player():
    @dataclass
    class Doom(rules_engine.Ending):
        def judge(self, turn):
            turn.end(None, "doomed")

    class Plugin:
        @rules_engine.hookimpl
        def register_endings(self):
            return {"doom": Doom}

    assert one_tap("AAABB", {"type": "doom"}, plugins=[Plugin()]) == (2, True)


def test_the_deciding_move_is_worth_one_and_minus_one():
    env = pettingzoo_env("connect-four")
    assert play(env, [(0,), (1,)] * 3 + [(6,), (1,)]) == [[0, 0]] * 7 + [[-1, 1]]
    last = {}
    for agent in env.agent_iter():
        last[agent] = env.last()[1:4]
        env.step(None)
    assert last == {"player_0": (-1, True, False), "player_1": (1, True, False)}


def test_a_draw_is_worth_nothing():
    env = pettingzoo_env("tictactoe")
    moves = [(cell % 3, cell // 3) for cell in (0, 1, 2, 4, 3, 5, 7, 6, 8)]
    assert play(env, moves) == [[0, 0]] * 9
    assert all(env.terminations.values())


def test_points_go_to_whoever_gained_them():
    overrides = {"board.height": 1, "board.layout": "OO..XX.."}
    env = pettingzoo_env(rules_engine.load("ox-evolution", overrides=overrides))
    assert play(env, [(2, 0)]) == [[3, 3]]


def test_an_illegal_action_changes_nothing_but_counts_toward_the_limit():
    env = gymnasium_env(LEVELS[0], max_moves=2)
    seen, _ = env.reset(seed=0)
    before, illegal = env.game.key(), seen["action_mask"].argmin()
    for truncated in (False, True):
        seen, *outcome, info = env.step(illegal)
        assert (outcome, info["illegal"]) == ([0, False, truncated], True)
    assert env.step(seen["action_mask"].argmax())[1:4] == (0, False, True)
    assert env.game.key() == before


def test_after_an_illegal_action_the_same_agent_moves_again():
    env = pettingzoo_env("tictactoe", max_moves=3)
    assert play(env, [(1, 1), (1, 1)]) == [[0, 0]] * 2
    assert env.agent_selection == "player_1"
    assert env.infos == {"player_0": {"illegal": False}, "player_1": {"illegal": True}}
    env.step(0)
    assert env.game.moves == [(1, 1), (0, 0)]
    assert all(env.truncations.values()) and not any(env.terminations.values())


def test_the_default_limit_is_a_thousand_actions_and_none_lifts_it():
    for options, expected in (({}, [999, 1000]), ({"max_moves": None}, [])):
        env = gymnasium_env("match3", **options)
        illegal = env.reset(seed=0)[1]["action_mask"].argmin()
        assert [n for n in range(1001) if env.step(illegal)[3]] == expected


def test_a_game_that_starts_over_ends_at_once():
    stuck = rules_engine.load("tictactoe", overrides={"board.layout": "XOX/XOO/OXX"})
    env = pettingzoo_env(stuck)
    env.reset()
    assert env.last()[1:3] == (0, True)


def test_changing_what_was_returned_does_not_change_the_episode():
    env = gymnasium_env("puyo")
    seen, info = env.reset(seed=0)
    seen["action_mask"][:] = info["action_mask"][:] = env.action_masks()[:] = 0
    env.game.play((0, 0))
    assert not env.step(5)[4]["illegal"]
    assert env.game.moves == [env.rules.moves[5]]


@pytest.mark.parametrize("make", [gymnasium_env, pettingzoo_env])
class TestBadInput:
    @pytest.mark.parametrize("action", [-1, 22, 1.0, "3", None, (2, 0)])
    def test_what_is_no_action_at_all_is_an_error(self, make, action):
        env = make(rules("puyo"))
        env.reset()
        with pytest.raises(IllegalMoveError, match="an action is a number from 0 to 21"):
            env.step(action)
        assert env.game.moves == []

    @pytest.mark.parametrize(
        ("name", "options", "message"),
        [
            ("match-n", {}, r"\[move\]"),
            ("puyo", {"max_moves": 0}, "max_moves is 1 or more"),
            ("puyo", {"max_moves": "9"}, "max_moves is 1 or more"),
            ("puyo", {"render_mode": "rgb"}, "Allowed: ansi, rgb_array"),
        ],
    )
    def test_options(self, make, name, options, message):
        with pytest.raises(RulesEngineError, match=message):
            make(rules(name), **options)

    @pytest.mark.parametrize("seed", [-1, 0.5])
    def test_seeds(self, make, seed):
        with pytest.raises(RulesEngineError, match="a seed is a whole number from 0"):
            make(rules("puyo")).reset(seed=seed)

    def test_a_step_before_reset(self, make):
        with pytest.raises(ResetNeeded):
            make(rules("puyo")).step(0)


def test_gymnasium_refuses_several_players():
    with pytest.raises(rules_engine.RulesetError, match="2 players: use pettingzoo_env"):
        gymnasium_env("tictactoe")


@pytest.mark.parametrize(
    ("missing", "maker"),
    [("gymnasium numpy", "gymnasium_env"), ("pettingzoo", "pettingzoo_env")],
)
def test_a_missing_extra_gives_the_install_command(missing, maker):
    script = f"""
import sys
sys.modules.update(dict.fromkeys({missing.split()}))
import rules_engine.rl
try:
    rules_engine.rl.{maker}("puyo")
except rules_engine.RulesEngineError as error:
    print(error)
"""
    said = subprocess.check_output([*PYTHON, "-c", script], env=child_environment(), text=True)
    assert 'pip install "grid-match-engine[rl] @ ' in said
