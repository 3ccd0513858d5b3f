"""What learners' libraries expect of an environment."""

import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env

from rules_engine import RulesEngineError, load
from rules_engine.rl import gymnasium_env, pettingzoo_env

from support import EXAMPLES, rules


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


@pytest.mark.parametrize("mode", ["rgb_array_list", "ansi_list"])
def test_gymnasium_collects_frames(mode):
    env = gymnasium.make("rules_engine/puyo-v0", render_mode=mode)
    env.reset(seed=0)
    env.step(0)
    assert len(env.render()) == 2


@pytest.mark.parametrize("mode", ["sync", "vector_entry_point"])
@pytest.mark.parametrize(("steps", "moves"), [(3, 1000), (3, None), (5, 3), (-1, 3), (None, 3)])
def test_make_vec_takes_a_time_limit(mode, steps, moves):
    envs = gymnasium.make_vec(
        "rules_engine/puyo-v0", 2, mode, max_episode_steps=steps, max_moves=moves
    )
    envs = gymnasium.make_vec(EnvSpec.from_json(envs.spec.to_json()))
    envs.reset(seed=0)
    assert [envs.step(np.array([0, 1]))[3].all() for _ in range(3)] == [False, False, True]


def test_a_spec_goes_through_json(tmp_path):
    (tmp_path / "mine.toml").write_text('extends = "puyo"\nboard.width = 5')
    for source in ("puyo", tmp_path / "mine.toml", rules("candy"), {"extends": "dots"}):
        env = gymnasium_env(source, max_moves=np.int64(5), reward_scale=np.float32(2))
        again = gymnasium.make(EnvSpec.from_json(env.spec.to_json()))
        assert again.unwrapped.rules == env.rules
        assert play_out(again, 1) == play_out(env, 1)


def test_a_spec_keeps_a_given_plugin():
    renju = load(EXAMPLES / "renju.toml", [EXAMPLES / "renju.py"])
    assert gymnasium.make(gymnasium_env(renju, opponent="random").spec).unwrapped.rules == renju


def test_a_pettingzoo_environment_pickles():
    env = pettingzoo_env("tictactoe")
    env.reset(seed=0)
    env.step(4)
    assert pickle.loads(pickle.dumps(env)).game.key() == env.game.key()
