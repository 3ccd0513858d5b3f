"""Gymnasium and PettingZoo environments for any ruleset. They need the `rl` extra.

An action is an index into `Ruleset.moves`. An observation is a dict of arrays:

- "observation": `[y, x, plane]`, with a plane for each tile code (0 is empty), then each layer.
- "action_mask": 1 for each legal action.
- "scores": each player's points.
- "preview": `[piece, tile, code]`, one-hot, the piece in hand first. Only if there are pieces.
- "counters": in the order of `Game.counters`. Only if there are counters.
- "path": (height, width, 2), the cells joined so far and the last. Only if a move draws one.
- "rivals": the other boards, from the next player's on. Only if each player has one.
- "player": who is observing, one-hot. Only if there are several players.

Importing this module registers "rules_engine/NAME-v0" with Gymnasium for each named ruleset.
"""

from __future__ import annotations

from importlib.util import find_spec
from typing import TYPE_CHECKING, SupportsIndex

from rules_engine.toolkit import extras

if TYPE_CHECKING:
    from rules_engine.rl.one_player import OnePlayerEnv
    from rules_engine.rl.setting import Opponent, RulesetSource
    from rules_engine.rl.turn_taking import TurnTakingEnv
    from rules_engine.rl.vector import ManyGamesEnv

__all__ = ["gymnasium_env", "pettingzoo_env", "vector_env"]


def gymnasium_env(
    ruleset: RulesetSource,
    *,
    max_moves: SupportsIndex | None = 1000,
    render_mode: str | None = None,
    opponent: Opponent | None = None,
    flat: bool = False,
    reward_scale: float = 1.0,
) -> OnePlayerEnv:
    """A Gymnasium environment for a name, a path, a dict or loaded rules.

    The reward is the points gained times `reward_scale`, with 1 more for a win and 1 less for a
    loss. An illegal action changes nothing and gains nothing. An episode is truncated after
    `max_moves` actions, legal or not. `render_mode` is "ansi", "rgb_array" or "human".

    In a game of several, the `opponent` plays the others: a bot, its name, or a dict like
    `{"type": "beam", "width": 20}`. With `flat`, an observation is one vector of floats.
    """
    extras.require("rl", "gymnasium")
    from rules_engine.rl.one_player import OnePlayerEnv

    return OnePlayerEnv(ruleset, max_moves, render_mode, opponent, flat, reward_scale)


def vector_env(
    ruleset: RulesetSource,
    num_envs: SupportsIndex,
    *,
    max_moves: SupportsIndex | None = 1000,
    render_mode: str | None = None,
    opponent: Opponent | None = None,
    flat: bool = False,
    reward_scale: float = 1.0,
) -> ManyGamesEnv:
    """A Gymnasium `VectorEnv` that steps `num_envs` games in one compiled call.

    Each plays as `gymnasium_env` would, and starts again in the step after it ends. In a game of
    several with no `opponent`, the learner plays every side: it sees what the mover sees, and an
    action's reward is that of whoever took it.
    """
    extras.require("rl", "gymnasium")
    from rules_engine.rl.setting import Setting
    from rules_engine.rl.vector import ManyGamesEnv

    setting = Setting(ruleset, max_moves, render_mode, reward_scale, opponent)
    return ManyGamesEnv(setting, num_envs, flat)


def pettingzoo_env(
    ruleset: RulesetSource,
    *,
    max_moves: SupportsIndex | None = 1000,
    render_mode: str | None = None,
    reward_scale: float = 1.0,
) -> TurnTakingEnv:
    """A PettingZoo (AEC) environment, with agents "player_0", "player_1" and so on.

    It is like `gymnasium_env`, except that among several players the move that decides the
    game is worth just 1 to the winner and -1 to the others.
    """
    extras.require("rl", "gymnasium", "pettingzoo")
    from rules_engine.rl.turn_taking import TurnTakingEnv

    return TurnTakingEnv(ruleset, max_moves, render_mode, reward_scale)


if find_spec("gymnasium"):
    from rules_engine.rl.registration import register

    register()
