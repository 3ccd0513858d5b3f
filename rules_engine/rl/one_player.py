"""The Gymnasium environment."""

from __future__ import annotations

from contextlib import suppress
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from rules_engine import Game, RulesEngineError, Ruleset, RulesetError, load
from rules_engine.rl.episode import Episode
from rules_engine.rl.observing import flat_space, flatten
from rules_engine.rl.setting import METADATA, Opponent, RulesetSource, Setting, plain_seed
from rules_engine.toolkit import BUILT_IN, as_integer, source_of

ANY_RULESET = "rules_engine/GridMatch-v0"


class OnePlayerEnv(gymnasium.Env[Any, Any]):
    """Made by `gymnasium_env`. `rules` is its ruleset."""

    metadata = METADATA

    def __init__(
        self,
        ruleset: RulesetSource,
        max_moves: SupportsIndex | None = 1000,
        render_mode: str | None = None,
        opponent: Opponent | None = None,
        flat: bool = False,
        reward_scale: float = 1.0,
    ) -> None:
        setting = Setting(ruleset, max_moves, render_mode, reward_scale, opponent)
        self._episode = Episode(setting)
        self.rules = rules = setting.rules
        if rules.players > 1 and opponent is None:
            raise RulesetError(
                f"{rules.name!r} has {rules.players} players: use pettingzoo_env, or give "
                'an opponent such as "random"'
            )
        self.metadata = dict(METADATA)  # vector environments write to it
        self.render_mode = render_mode
        self.action_space = setting.action_space()
        space = setting.observer.space()
        self.observation_space = flat_space(space) if flat else space
        self._flat = flat
        arguments: dict[str, Any] = {
            "ruleset": _for_json(ruleset, rules),
            "max_moves": as_integer(max_moves),
            "render_mode": render_mode,
            "opponent": opponent,
            "flat": bool(flat),
            "reward_scale": float(reward_scale),
        }
        self.spec = EnvSpec(ANY_RULESET, f"{__name__}:{OnePlayerEnv.__name__}", kwargs=arguments)

    @property
    def game(self) -> Game:
        """A copy of the game so far, to search from, to ask a bot about or to save."""
        return self._episode.seat.game.copy()

    def reset(
        self, *, seed: SupportsIndex | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Start a game: with a seed, the same one as `rules.new_game(seed)`.

        `options` may hold other arguments of `new_game`, or a "snapshot". The learner is
        whoever is then to move.
        """
        super().reset(seed=plain_seed(seed))
        self._episode.start(seed, self.np_random, options)
        return self._observe(), self._info()

    def step(self, action: SupportsIndex) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Play `rules.moves[action]`. If that is illegal, `info["illegal"]` says so."""
        self._episode.act(action)
        seat = self._episode.seat
        reward = seat.reward(seat.learner)
        return self._observe(), reward, seat.game.over, seat.is_truncated(), self._info()

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each legal action, under the name that maskable learners call."""
        return self._episode.mask(self._episode.seat.learner)

    def render(self) -> Any:
        """Text for "ansi", a `[y, x, rgb]` array for "rgb_array", and otherwise None."""
        return self._episode.render()

    def _observe(self) -> Any:
        seen = self._episode.observe(self._episode.seat.learner)
        return flatten(seen) if self._flat else seen

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks(), "illegal": self._episode.seat.refused}


def _for_json(given: RulesetSource, rules: Ruleset) -> RulesetSource:
    """A name or data, unless that would not load as these rules for want of a given plugin."""
    catalog, data = source_of(rules).catalog, rules.as_dict()
    if isinstance(given, str) and catalog.find("ruleset", given):
        return given
    with suppress(RulesEngineError):
        if catalog.plugin_names == {BUILT_IN} or (not catalog.given and load(data) == rules):
            return data
    return rules
