"""The Gymnasium environment."""

from __future__ import annotations

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from rules_engine import Game, RulesetError
from rules_engine.rl.episode import METADATA, Episode, RulesetSource, plain_seed
from rules_engine.rl.observing import Observation


class OnePlayerEnv(gymnasium.Env[Observation, Any]):
    """Made by `gymnasium_env`. `rules` is its ruleset."""

    metadata = METADATA

    def __init__(
        self, ruleset: RulesetSource, max_moves: SupportsIndex | None, render_mode: str | None
    ) -> None:
        self._episode = Episode(ruleset, max_moves, render_mode)
        self.rules = rules = self._episode.rules
        if rules.players > 1:
            raise RulesetError(f"{rules.name!r} has {rules.players} players: use pettingzoo_env")
        self.metadata = dict(METADATA)  # vector environments write to it
        self.render_mode = render_mode
        self.action_space = self._episode.action_space()
        self.observation_space = self._episode.observation_space()
        self.spec = EnvSpec(
            "rules_engine/GridMatch-v0",
            f"{__name__}:{OnePlayerEnv.__name__}",
            kwargs={"ruleset": rules, "max_moves": max_moves, "render_mode": render_mode},
        )

    @property
    def game(self) -> Game:
        """A copy of the game so far, to search from, to ask a bot about or to save."""
        return self._episode.game.copy()

    def reset(
        self, *, seed: SupportsIndex | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start a game: with a seed, the same one as `rules.new_game(seed)`."""
        super().reset(seed=plain_seed(seed))
        self._episode.start(seed, self.np_random)
        return self._episode.observe(0), self._info()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play `rules.moves[action]`. If that is illegal, `info["illegal"]` says so."""
        episode = self._episode
        (reward,) = episode.act(action)
        return episode.observe(0), reward, episode.game.over, episode.truncated, self._info()

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each legal action, under the name that maskable learners call."""
        return self._episode.mask(0)

    def render(self) -> Any:
        """Text for "ansi", a `[y, x, rgb]` array for "rgb_array", and otherwise None."""
        return self._episode.render()

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks(), "illegal": self._episode.refused}
