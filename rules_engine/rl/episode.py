"""A game as numbered actions and rewards: all that the two environments have in common."""

from __future__ import annotations

import math
import os
from collections.abc import Mapping
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from rules_engine import Bot, Game, IllegalMoveError, RulesEngineError, Ruleset, load
from rules_engine.rl.observing import Observation, Observer
from rules_engine.rl.rendering import RENDERERS, Frame
from rules_engine.toolkit import as_integer, quote, unknown

RulesetSource = Ruleset | str | os.PathLike[str] | Mapping[str, Any]

Opponent = Bot | str | Mapping[str, Any]

METADATA = {"render_modes": list(RENDERERS), "render_fps": 4}

_START_OPTIONS = ("board", "pieces", "player", "scores", "counters")
_MOST_REPLIES = 10_000  # an opponent moves again and again while the learner has no move


class Episode:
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
        self._reward_scale = float(reward_scale)
        self._max_moves = as_integer(max_moves)
        if max_moves is not None and (self._max_moves or 0) < 1:
            raise RulesEngineError(f"max_moves is 1 or more, or None, not {quote(max_moves)}")
        if render_mode not in (None, *RENDERERS):
            raise RulesEngineError(unknown("render_mode", render_mode, RENDERERS))
        self.rules = ruleset if isinstance(ruleset, Ruleset) else load(ruleset)
        self._opponent = None if opponent is None else _bot(self.rules, opponent)
        self.learner = 0
        self._render_mode = render_mode
        self._moves = self.rules.moves
        self._actions = {move: action for action, move in enumerate(self._moves)}
        self._observer = Observer(self.rules.new_game(seed=0))
        self._game: Game | None = None
        self._mask = np.zeros(len(self._moves), np.int8)
        self._taken = 0
        self.refused = False

    @property
    def game(self) -> Game:
        if self._game is None:
            raise ResetNeeded("call reset() first")
        return self._game

    @property
    def truncated(self) -> bool:
        shut_out = self._opponent is not None and self.game.player != self.learner
        return (self._taken == self._max_moves or shut_out) and not self.game.over

    def action_space(self) -> spaces.Discrete[np.int64]:
        return spaces.Discrete(len(self._moves))

    def observation_space(self) -> spaces.Dict:
        return self._observer.space()

    def start(
        self,
        seed: SupportsIndex | None,
        random: np.random.Generator,
        options: Mapping[str, Any] | None,
    ) -> None:
        """With a seed, the game is that of `new_game(seed)`; without, `random` draws one."""
        game_seed, given = random.integers(2**48) if seed is None else seed, options or {}
        position = {key: given[key] for key in _START_OPTIONS if key in given}
        if "snapshot" not in given:
            game = self.rules.new_game(game_seed, events=False, **position)
        elif position:
            raise RulesEngineError(
                f"a snapshot is a whole position, so it takes no {min(position)}"
            )
        else:
            game = self.rules.resume(given["snapshot"], events=False).copy(game_seed)
        if game.rules is not self.rules:
            raise RulesEngineError("this puzzle has a goal: make the environment of its game.rules")
        if game.over and (position or "snapshot" in given):
            raise RulesEngineError(f"this position is over before it starts ({game.reason})")
        self._game, self.learner = game, game.player
        self._taken = 0
        self.refused = False
        self._note_change()

    def act(self, action: object) -> list[float]:
        """Play an action if it is legal, and return each player's reward."""
        game, index = self.game, as_integer(action)
        if index is None or not 0 <= index < len(self._moves):
            last = len(self._moves) - 1
            raise IllegalMoveError(f"an action is a number from 0 to {last}, not {quote(action)}")
        rewards = [0.0] * self.rules.players
        self.refused = self.truncated or not self._mask[index]
        if not self.refused:
            before = game.scores
            game.play(self._moves[index])
            if self._opponent is not None:
                self._reply(self._opponent)
            self._note_change()
            rewards = self._rewards(before)
        if not self.truncated:
            self._taken += 1
        return rewards

    def mask(self, player: int) -> NDArray[np.int8]:
        return self._mask.copy() if player == self.game.player else np.zeros_like(self._mask)

    def observe(self, player: int) -> Observation:
        return self._observer.observe(self.game, player, self.mask(player))

    def render(self) -> Frame | None:
        return None if self._render_mode is None else RENDERERS[self._render_mode](self.game)

    def _reply(self, opponent: Bot) -> None:
        game = self.game
        for _ in range(_MOST_REPLIES):
            if game.over or game.player == self.learner:
                return
            game.autoplay(opponent, 1)

    def _note_change(self) -> None:
        if self._render_mode == "human":
            self.render()
        self._mask.fill(0)
        self._mask[[self._actions[move] for move in self.game.legal_moves()]] = 1

    def _rewards(self, before: list[int]) -> list[float]:
        game = self.game
        points = [
            (new - old) * self._reward_scale for new, old in zip(game.scores, before, strict=True)
        ]
        if game.winner is not None:
            if len(points) == 1:
                return [points[0] + 1]
            return [1.0 if player == game.winner else -1.0 for player in range(len(points))]
        if game.outcome is not None and game.outcome.kind == "loss":
            return [points[0] - 1]
        return points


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
