"""The PettingZoo environment."""

from __future__ import annotations

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from rules_engine import Game
from rules_engine.rl.episode import Episode
from rules_engine.rl.observing import Observation
from rules_engine.rl.setting import METADATA, RulesetSource, Setting, plain_seed


class TurnTakingEnv(AECEnv):  # type: ignore[misc]
    """Made by `pettingzoo_env`. `rules` is its ruleset."""

    def __init__(
        self,
        ruleset: RulesetSource,
        max_moves: SupportsIndex | None,
        render_mode: str | None,
        reward_scale: float = 1.0,
    ) -> None:
        super().__init__()
        setting = Setting(ruleset, max_moves, render_mode, reward_scale)
        self._episode = Episode(setting)
        self._random = np.random.default_rng()
        self.rules = setting.rules
        self.metadata = {**METADATA, "name": self.rules.name, "is_parallelizable": False}
        self.render_mode = render_mode
        self.agents: list[str] = []
        self.possible_agents = agents = [f"player_{n}" for n in range(self.rules.players)]
        self.action_spaces = {agent: setting.action_space() for agent in agents}
        self.observation_spaces = {agent: setting.observer.space() for agent in agents}

    @property
    def game(self) -> Game:
        """A copy of the game so far, to search from, to ask a bot about or to save."""
        return self._episode.seat.game.copy()

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        """The indices of `rules.moves`."""
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Dict:
        """The shapes and bounds of what `observe` returns."""
        return self.observation_spaces[agent]

    def reset(
        self, seed: SupportsIndex | None = None, options: dict[str, Any] | None = None
    ) -> None:
        """Start a game: with a seed, the same one as `rules.new_game(seed)`.

        `options` may hold other arguments of `new_game`, or a "snapshot".
        """
        if seed is not None:
            self._random = np.random.default_rng(plain_seed(seed))
        self._episode.start(seed, self._random, options)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._skip_agent_selection = None  # left over if the last episode was abandoned
        self._follow_the_game()

    def step(self, action: SupportsIndex | None) -> None:
        """Play `rules.moves[action]`. If that is illegal, the same agent is to move again."""
        if not self.agents:
            raise ResetNeeded("call reset() first")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._episode.act(action)
        self.rewards = {agent: self._episode.seat.reward(n) for n, agent in enumerate(self.agents)}
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._accumulate_rewards()
        self._follow_the_game()

    def observe(self, agent: str) -> Observation:
        """What an agent sees. Its mask is all 0 unless it is to move."""
        return self._episode.observe(self.possible_agents.index(agent))

    def render(self) -> Any:
        """Text for "ansi", a `[y, x, rgb]` array for "rgb_array", and otherwise None."""
        return self._episode.render()

    def close(self) -> None:
        """There is nothing to release."""

    def _follow_the_game(self) -> None:
        seat = self._episode.seat
        self.agent_selection: str = self.agents[seat.game.player]
        self.terminations = dict.fromkeys(self.agents, seat.game.over)
        self.truncations = dict.fromkeys(self.agents, seat.is_truncated())
        self.infos = {
            agent: {"illegal": seat.refused and agent == self.agent_selection}
            for agent in self.agents
        }
