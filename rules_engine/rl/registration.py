"""The ids that `gymnasium.make` finds."""

from __future__ import annotations

from typing import Any

import gymnasium

from rules_engine import Ruleset, load
from rules_engine.rl.episode import RulesetSource
from rules_engine.rl.one_player import ANY_RULESET, OnePlayerEnv
from rules_engine.toolkit import Catalog


def register() -> None:
    ids: dict[str, dict[str, Any]] = {ANY_RULESET: {}}
    for name in Catalog().names("ruleset"):
        if gymnasium.envs.registration.ENV_ID_RE.fullmatch(f"rules_engine/{name}-v0"):
            ids[f"rules_engine/{name}-v0"] = {"ruleset": name}
    for name, arguments in ids.items():
        if name not in gymnasium.registry:
            gymnasium.register(name, f"{__name__}:make", kwargs=arguments)


def make(ruleset: RulesetSource, **options: Any) -> OnePlayerEnv:
    """An id must work with no arguments, so a game of several gets a random opponent."""
    rules = ruleset if isinstance(ruleset, Ruleset) else load(ruleset)
    if rules.players > 1:
        options.setdefault("opponent", "random")
    return OnePlayerEnv(rules, **options)
