"""What learners' libraries expect of an environment."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from rules_engine import RulesEngineError
from rules_engine.rl import gymnasium_env, pettingzoo_env

from support import rules


def play_out(env, seed, **options):
    env.action_space.seed(seed)
    _, info = env.reset(seed=seed, options=options)
    rewards, done = [], False
    while not done:
        _, reward, over, cut, info = env.step(env.action_space.sample(info["action_mask"]))
        rewards.append(reward)
        done = over or cut
    return rewards


@pytest.mark.parametrize("name", ["puyo", "2048", "connect-four", "puyo-versus"])
@pytest.mark.parametrize("flat", [False, True])
def test_an_id_makes_an_environment_that_passes_the_checker(name, flat):
    env = gymnasium.make(f"rules_engine.rl:rules_engine/{name}-v0", flat=flat, max_moves=5)
    check_env(env.unwrapped)
    assert len(play_out(env, 1)) <= 5
    assert env.get_wrapper_attr("action_masks")().shape == (env.action_space.n,)


def test_one_id_takes_any_ruleset():
    assert gymnasium.make("rules_engine/GridMatch-v0", ruleset="pad").unwrapped.rules == rules(
        "pad"
    )


def test_a_flat_observation_holds_all_but_the_mask_in_small_numbers():
    options = {"scores": [1_000_000]}
    parts, _ = gymnasium_env("puyo").reset(seed=1, options=options)
    flat, _ = gymnasium_env("puyo", flat=True).reset(seed=1, options=options)
    planes = [parts[key].ravel() for key in ("observation", "preview")]
    counters = np.arcsinh(parts.get("counters", []))
    assert flat.dtype == np.float32
    assert np.allclose(flat, np.concatenate([counters, *planes, [np.arcsinh(1e6)]]))


@pytest.mark.parametrize(
    "opponent", ["greedy", {"type": "beam", "width": 2}, rules("tictactoe").bot("random")]
)
@pytest.mark.parametrize(
    ("start", "learner"), [({}, 0), ({"board": "X../.../...", "player": "auto"}, 1)]
)
def test_an_opponent_replies_and_the_reward_is_the_learners(opponent, start, learner):
    env, ends = gymnasium_env("tictactoe", opponent=opponent), set()
    for seed in range(12):
        rewards = play_out(env, seed, **start)
        assert len(rewards) == (len(env.game.moves) + 1) // 2
        assert rewards[-1] == {learner: 1, None: 0}.get(env.game.winner, -1)
        assert play_out(env, seed, **start) == rewards
        ends.add(rewards[-1])
    assert -1 in ends


def test_reset_starts_from_a_position():
    env = gymnasium_env("puyo")
    seen, _ = env.reset(options={"board": "RRR...", "pieces": ["RG"], "scores": [7], "other": 1})
    assert seen in env.observation_space
    assert (env.game.preview, env.game.scores) == (["RG"], [7])
    env.reset(options={"snapshot": env.game.snapshot()})
    seen, reward, over, *_ = env.step(env.rules.moves.index((3, 0)))
    assert (reward, over, seen in env.observation_space) == (39, True, True)
    table = pettingzoo_env("tictactoe")
    table.reset(options={"player": 1})
    assert table.agent_selection == "player_1"


def test_the_scale_is_of_points_only():
    raw, scaled = (
        play_out(gymnasium_env("candy", reward_scale=s, max_moves=3), 1) for s in (1, 0.01)
    )
    assert scaled == pytest.approx([reward / 100 for reward in raw])
    assert min(raw) > 0
    assert play_out(gymnasium_env("puyo", reward_scale=0), 1)[-1] == -1


def test_human_mode_prints_each_position(capsys):
    env = gymnasium_env("2048", render_mode="human", max_moves=2)
    play_out(env, 1)
    assert capsys.readouterr().out.count("score") == 3
    assert env.render() is None


def test_bad_options_are_refused():
    for name, given, why in [
        ("puyo", {"opponent": "random"}, "one player"),
        ("tictactoe", {"opponent": 3}, "an opponent is"),
        ("tictactoe", {"opponent": "gredy"}, "greedy"),
        ("puyo", {"reward_scale": "1"}, "reward_scale"),
    ]:
        with pytest.raises(RulesEngineError, match=why):
            gymnasium_env(name, **given)
    env = gymnasium_env("tictactoe", opponent="random")
    env.reset(seed=1)
    for options, why in [
        ({"board": "XXX/OO./..."}, "over"),
        ({"snapshot": {}, "player": 1}, "whole"),
    ]:
        with pytest.raises(RulesEngineError, match=why):
            env.reset(options=options)
    assert env.game.seed == 1
