"""The libraries' own checks, for every bundled game and level. A warning is a failure."""

import pickle
from functools import partial
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import api_test, seed_test
from pettingzoo.utils.wrappers import TerminateIllegalWrapper

from rules_engine.rl import gymnasium_env, pettingzoo_env

from support import COMPILED, LEVELS, PLAYABLE, rules

pytestmark = pytest.mark.filterwarnings("error", "ignore:.*fork.*:DeprecationWarning")

GAMES = [pytest.param(game, id=Path(game).stem) for game in PLAYABLE + LEVELS]
SOLO_GAMES = [game for game in GAMES if rules(*game.values).players == 1]
MOVES = 120 if COMPILED else 10


@pytest.mark.parametrize("game", SOLO_GAMES)
def test_check_env(game):
    check_env(gymnasium_env(rules(game)))


@pytest.mark.parametrize("game", GAMES)
def test_api_test(game):
    api_test(pettingzoo_env(rules(game), max_moves=MOVES), num_cycles=MOVES + 5)


@pytest.mark.parametrize("game", GAMES)
def test_seed_test(game):
    seed_test(partial(pettingzoo_env, rules(game)), num_cycles=MOVES // 4)


def rollout(envs):
    """All that two environments return over enough steps to reset themselves."""
    seen, _ = envs.reset(seed=5)
    envs.action_space.seed(5)
    history = []
    for _ in range(12):
        actions = [np.flatnonzero(mask)[0] for mask in seen["action_mask"]]
        seen, *outcome, info = envs.step(actions)
        assert seen in envs.observation_space
        assert info["action_mask"].dtype == np.int8
        history.append((seen, *outcome))
    envs.close()
    return history


@pytest.mark.parametrize("game", ["puyo", LEVELS[1]], ids=["pieces", "layers"])
def test_sync_and_async_vector_environments_agree(game):
    makers = [partial(gymnasium_env, rules(game), max_moves=4)] * 2
    history = rollout(gymnasium.vector.SyncVectorEnv(makers))
    assert [step for step, (*_, truncated) in enumerate(history) if truncated.all()] == [3, 8]
    assert data_equivalence(history, rollout(gymnasium.vector.AsyncVectorEnv(makers)), exact=True)


def test_loaded_rules_reach_a_spawned_process():
    makers = [partial(gymnasium_env, rules("columns"), max_moves=4)] * 2
    spawned = rollout(gymnasium.vector.AsyncVectorEnv(makers, context="spawn"))
    assert data_equivalence(spawned, rollout(gymnasium.vector.SyncVectorEnv(makers)), exact=True)


def test_the_spec_makes_more_environments():
    envs = gymnasium.make_vec(gymnasium_env("puyo").spec, num_envs=3)
    assert envs.reset(seed=0)[0]["observation"].shape == (3, 13, 6, 7)


def test_observations_flatten():
    env = gymnasium.wrappers.FlattenObservation(gymnasium_env("puyo"))
    assert env.reset(seed=0)[0] in env.observation_space
    assert env.observation_space.sample() in env.observation_space


def test_a_wrapper_can_make_an_illegal_action_lose():
    env = TerminateIllegalWrapper(pettingzoo_env("tictactoe"), illegal_reward=-1)
    env.reset()
    for _ in range(2):
        env.last()
        env.step(4)
    assert env.rewards == {"player_0": 0, "player_1": -1}
    for _ in env.agent_iter(10):
        env.step(None)
    assert env.agents == []


def test_an_environment_pickles_in_mid_game():
    env = gymnasium_env("puyo")
    env.reset(seed=1)
    env.step(3)
    twin = pickle.loads(pickle.dumps(env))
    assert data_equivalence(twin.step(7), env.step(7), exact=True)
    assert data_equivalence(twin.reset(), env.reset(), exact=True)
