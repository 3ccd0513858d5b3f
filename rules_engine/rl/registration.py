"""The ids that `gymnasium.make` finds."""

from __future__ import annotations

from typing import Any

import gymnasium

from rules_engine import Ruleset, load
from rules_engine.rl import vector_env
from rules_engine.rl.one_player import ANY_RULESET, OnePlayerEnv
from rules_engine.rl.setting import METADATA, RulesetSource
from rules_engine.rl.vector import ManyGamesEnv
from rules_engine.toolkit import Catalog


def register() -> None:
    ids: dict[str, dict[str, Any]] = {ANY_RULESET: {}}
    for name in Catalog().names("ruleset"):
        if gymnasium.envs.registration.ENV_ID_RE.fullmatch(f"rules_engine/{name}-v0"):
            ids[f"rules_engine/{name}-v0"] = {"ruleset": name}
    for name, arguments in ids.items():
        if name not in gymnasium.registry:
            gymnasium.register(
                name,
                f"{__name__}:make",
                vector_entry_point=f"{__name__}:make_many",
                kwargs=arguments,
            )


def make(ruleset: RulesetSource, **options: Any) -> OnePlayerEnv:
    rules = ruleset if isinstance(ruleset, Ruleset) else load(ruleset)
    return OnePlayerEnv(rules, **_defaults(rules) | options)


vars(make)["metadata"] = METADATA  # from this, Gymnasium adds modes such as "rgb_array_list"


def make_many(
    ruleset: RulesetSource, num_envs: int, max_episode_steps: int | None = None, **options: Any
) -> ManyGamesEnv:
    """`make_vec` leaves the time limit to us. As under `make`, the lower of the two holds."""
    rules = ruleset if isinstance(ruleset, Ruleset) else load(ruleset)
    if max_episode_steps not in (None, -1):
        own = options.get("max_moves", 1000)
        options["max_moves"] = max_episode_steps if own is None else min(own, max_episode_steps)
    return vector_env(rules, num_envs, **_defaults(rules) | options)


def _defaults(rules: Ruleset) -> dict[str, Any]:
    """An id must work with no arguments, so a game of several gets a random opponent."""
    return {"opponent": "random"} if rules.players > 1 else {}
