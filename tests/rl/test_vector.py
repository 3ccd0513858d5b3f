"""`vector_env`, against Gymnasium's own vector of single environments."""

import copy
import pickle
from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.wrappers import vector as wrappers

import rules_engine
from rules_engine import Effect, IllegalMoveError, PluginError, RulesEngineError
from rules_engine.rl import gymnasium_env, pettingzoo_env, vector_env

from support import COMPILED, LEVELS, PLAYABLE, offering, rules


def some_actions(mask, rng, mistakes=0.1):
    legal = (mask * (1 + rng.random(mask.shape))).argmax(1)
    return np.where(rng.random(len(mask)) < mistakes, rng.integers(mask.shape[1]), legal)


def both(name, count=3, **options):
    if rules(name).players > 1:
        options["opponent"] = "random"
    singles = SyncVectorEnv([partial(gymnasium_env, rules(name), **options)] * count)
    return vector_env(rules(name), count, **options), singles


def assert_same(ours, theirs):
    assert data_equivalence(ours, theirs, exact=True), (ours, theirs)


@pytest.mark.parametrize("name", [*PLAYABLE, LEVELS[1]])
def test_it_is_many_single_environments(name):
    ours, theirs = both(name, max_moves=9 if COMPILED else 3, reward_scale=0.5)
    assert ours.observation_space == theirs.observation_space
    assert ours.action_space == theirs.action_space
    assert_same(start := ours.reset(seed=7), theirs.reset(seed=7))
    info, rng = start[1], np.random.default_rng(0)
    for _ in range(32 if COMPILED else 5):
        actions = some_actions(info["action_mask"], rng)
        assert_same(step := ours.step(actions), theirs.step(actions))
        assert step[0] in ours.observation_space
        info = step[-1]


def test_every_way_to_reset():
    ours, theirs = both("puyo", flat=True, render_mode="ansi")
    for arguments in (
        lambda: {"seed": [5, 1, 5]},
        dict,
        lambda: {"seed": [None, 2, None]},
        lambda: {"options": {"reset_mask": np.array([True, False, True])}},
        lambda: {"seed": 3, "options": {"board": "RRR...", "pieces": ["RG"]}},
    ):
        assert_same(ours.reset(**arguments())[0], theirs.reset(**arguments())[0])
        for _ in range(3):
            assert_same(ours.step(np.array([0, 4, 9])), theirs.step(np.array([0, 4, 9])))
        assert ours.render() == theirs.render()


def test_with_no_opponent_the_learner_plays_every_side():
    env, turns = vector_env("connect-four", 1), pettingzoo_env("connect-four")
    seen, _ = env.reset(seed=0)
    turns.reset(seed=0)
    for action in [0, 1, 0, 1, 0, 1, 2, 1]:
        mover = turns.agent_selection
        assert_same({key: array[0] for key, array in seen.items()}, turns.observe(mover))
        seen, rewards, terminated, _, _ = env.step([action])
        turns.step(action)
        assert rewards[0] == turns.rewards[mover]
    assert (rewards[0], terminated[0]) == (1, True)


def test_an_illegal_action_leaves_its_game_and_the_others_whole():
    env = vector_env("tictactoe", 3)
    env.reset(seed=0)
    before = env.step([4, 4, 4])[0]["observation"]
    seen, rewards, terminated, _, info = env.step([0, 4, 1])
    assert [*info["illegal"]] == [False, True, False] and not (rewards.any() or terminated.any())
    assert [*(seen["observation"] == before).all((1, 2, 3))] == [False, True, False]
    for actions, cause in (
        ([2, 9, 2], r"0 to 8, not 9 \(in game 1\)"),
        ([2, 2, -1], "not -1"),
        ([2, 2], "3 whole numbers"),
        ([2.0, 2.0, 2.0], "3 whole numbers"),
        ([2, [2], 2], "3 whole numbers"),
    ):
        with pytest.raises(IllegalMoveError, match=cause):
            env.step(actions)
    assert_same(env.action_masks(), info["action_mask"])


def test_changing_what_was_returned_changes_no_game():
    env = vector_env("tictactoe", 2)
    seen, info = env.reset(seed=0)
    seen["action_mask"][:] = info["action_mask"][:] = 0
    assert not env.step([0, 1])[-1]["illegal"].any()
    assert seen["observation"][..., 0].all()


def test_a_plugins_fault_calls_for_a_reset():
    class Faulty(Effect):
        def apply(self, turn):
            raise KeyError

    overrides = {"effects": [{"type": "faulty"}]}
    env = vector_env(
        rules_engine.load("match3", [offering("effects", faulty=Faulty)], overrides), 2
    )
    with pytest.raises(ResetNeeded):
        env.step([0, 0])
    actions = env.reset(seed=0)[1]["action_mask"].argmax(1)
    with pytest.raises(PluginError):
        env.step(actions)
    with pytest.raises(ResetNeeded):
        env.step(actions)


def test_gymnasiums_wrappers_and_maker_take_it():
    env = gymnasium.make_vec("rules_engine/tictactoe-v0", 4, max_moves=3)
    assert isinstance(env, VectorEnv) and not isinstance(env, SyncVectorEnv)
    assert env.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
    env = wrappers.FlattenObservation(wrappers.RecordEpisodeStatistics(env))
    env.reset(seed=0)
    infos = [env.step(np.zeros(4, int))[-1] for _ in range(3)]
    assert [*infos[-1]["episode"]["l"]] == [3] * 4


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: vector_env("puyo", 0), "num_envs"),
        (lambda: vector_env("puyo", 2.0), "num_envs"),
        (lambda: vector_env("puyo", 2, opponent="random"), "one player"),
        (lambda: vector_env("puyo", 2).reset(seed=[1]), "1 seeds were given for 2"),
        (lambda: vector_env("puyo", 2).reset(seed=-1), "from 0"),
        (lambda: vector_env("puyo", 2).reset(options={"reset_mask": [1, 0]}), "booleans"),
    ],
)
def test_bad_options_are_refused(make, cause):
    with pytest.raises(RulesEngineError, match=cause):
        make()


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda e: pickle.loads(pickle.dumps(e))])
@pytest.mark.parametrize(
    ("name", "opponent"),
    [("puyo", None), ("dots", None), ("tictactoe", None), ("tictactoe", "random")],
)
def test_a_copy_plays_on_alike(name, opponent, duplicate):
    envs = duplicate(vector_env(name, 3, max_moves=6, opponent=opponent))
    envs.reset(seed=1)
    rng, twins = np.random.default_rng(0), []
    for step in range(16):
        if step in (0, 3, 6):
            twins.append(duplicate(envs))
        actions = some_actions(envs.action_masks(), rng)
        expected = envs.step(actions)
        for twin in twins:
            assert data_equivalence(twin.step(actions), expected, exact=True)
