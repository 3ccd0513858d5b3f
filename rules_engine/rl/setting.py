"""What an environment is made from, checked, and the games that it starts."""

from __future__ import annotations

import math
import os
from collections.abc import Mapping
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces

from rules_engine import Bot, Game, IllegalMoveError, RulesEngineError, Ruleset, load
from rules_engine.rl.observing import Observer
from rules_engine.rl.rendering import RENDERERS
from rules_engine.rl.workers.seat import Terms
from rules_engine.toolkit import as_integer, quote, unknown

RulesetSource = Ruleset | str | os.PathLike[str] | Mapping[str, Any]

Opponent = Bot | str | Mapping[str, Any]

METADATA = {"render_modes": list(RENDERERS), "render_fps": 4}
SEEDS = 2**48

_START_OPTIONS = ("board", "pieces", "player", "scores", "counters")


class Setting:
    def __init__(
        self,
        ruleset: RulesetSource,
        max_moves: SupportsIndex | None,
        render_mode: str | None,
        reward_scale: float,
        opponent: Opponent | None = None,
    ) -> None:
        if not (
            isinstance(reward_scale, int | float | np.floating) and 0 <= reward_scale < math.inf
        ):
            raise RulesEngineError(f"reward_scale is a number from 0, not {quote(reward_scale)}")
        limit = -1 if max_moves is None else min(as_integer(max_moves) or 0, 2**60)
        if max_moves is not None and limit < 1:
            raise RulesEngineError(f"max_moves is 1 or more, or None, not {quote(max_moves)}")
        if render_mode not in (None, *RENDERERS):
            raise RulesEngineError(unknown("render_mode", render_mode, RENDERERS))
        self.rules = ruleset if isinstance(ruleset, Ruleset) else load(ruleset)
        self.render_mode = render_mode
        self.observer = Observer(self.rules.new_game(seed=0))
        self.actions = len(self.rules.moves)
        bot = None if opponent is None else _bot(self.rules, opponent)
        self._terms = limit, float(reward_scale), bot

    def terms(self) -> Terms:
        return Terms(*self._terms)

    def action_space(self) -> spaces.Discrete[np.int64]:
        return spaces.Discrete(self.actions)

    def unknown_action(self, action: object, where: str = "") -> IllegalMoveError:
        last = self.actions - 1
        return IllegalMoveError(
            f"an action is a number from 0 to {last}, not {quote(action)}{where}"
        )

    def new_game(self, seed: SupportsIndex, options: Mapping[str, Any] | None) -> Game:
        given = options or {}
        position = {key: given[key] for key in _START_OPTIONS if key in given}
        if "snapshot" not in given:
            game = self.rules.new_game(seed, events=False, **position)
        elif position:
            raise RulesEngineError(
                f"a snapshot is a whole position, so it takes no {min(position)}"
            )
        else:
            game = self.rules.resume(given["snapshot"], events=False).copy(seed)
        if game.rules is not self.rules:
            raise RulesEngineError("this puzzle has a goal: make the environment of its game.rules")
        if game.over and (position or "snapshot" in given):
            raise RulesEngineError(f"this position is over before it starts ({game.reason})")
        return game


def _bot(rules: Ruleset, choice: Opponent) -> Bot:
    if rules.players == 1:
        raise RulesEngineError(f"{rules.name!r} has one player, so it takes no opponent")
    if isinstance(choice, Mapping) and isinstance(choice.get("type"), str):
        return rules.bot(**choice)
    if isinstance(choice, Bot | str):
        return rules.bot(choice) if isinstance(choice, str) else choice
    raise RulesEngineError(f'an opponent is a bot, or a name like "greedy", not {quote(choice)}')


def plain_seed(seed: object) -> int | None:
    """Gymnasium refuses NumPy integers as seeds, and both libraries refuse negative ones."""
    number = as_integer(seed)
    if seed is not None and (number is None or number < 0):
        raise RulesEngineError(f"a seed is a whole number from 0, not {quote(seed)}")
    return number
