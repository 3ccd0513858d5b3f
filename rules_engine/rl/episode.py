"""A game as numbered actions and rewards: all that the two environments have in common."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from rules_engine import Game, IllegalMoveError, RulesEngineError, Ruleset, load
from rules_engine.rl.observing import Observation, Observer
from rules_engine.rl.rendering import RENDERERS, Frame
from rules_engine.toolkit import as_integer, quote, unknown

RulesetSource = Ruleset | str | os.PathLike[str] | Mapping[str, Any]

METADATA = {"render_modes": list(RENDERERS), "render_fps": 4}


class Episode:
    def __init__(
        self, ruleset: RulesetSource, max_moves: SupportsIndex | None, render_mode: str | None
    ) -> None:
        self._max_moves = as_integer(max_moves)
        if max_moves is not None and (self._max_moves or 0) < 1:
            raise RulesEngineError(f"max_moves is 1 or more, or None, not {quote(max_moves)}")
        if render_mode not in (None, *RENDERERS):
            raise RulesEngineError(unknown("render_mode", render_mode, RENDERERS))
        self.rules = ruleset if isinstance(ruleset, Ruleset) else load(ruleset)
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
        return self._taken == self._max_moves and not self.game.over

    def action_space(self) -> spaces.Discrete[np.int64]:
        return spaces.Discrete(len(self._moves))

    def observation_space(self) -> spaces.Space[Any]:
        return self._observer.space()

    def start(self, seed: SupportsIndex | None, random: np.random.Generator) -> None:
        """With a seed, the game is that of `new_game(seed)`; without, `random` draws one."""
        game_seed = random.integers(2**48) if seed is None else seed
        self._game = self.rules.new_game(game_seed, events=False)
        self._taken = 0
        self.refused = False
        self._list_legal_actions()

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
            self._list_legal_actions()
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

    def _list_legal_actions(self) -> None:
        self._mask.fill(0)
        self._mask[[self._actions[move] for move in self.game.legal_moves()]] = 1

    def _rewards(self, before: list[int]) -> list[float]:
        game = self.game
        points = [float(new - old) for new, old in zip(game.scores, before, strict=True)]
        if game.winner is not None:
            if len(points) == 1:
                return [points[0] + 1]
            return [1.0 if player == game.winner else -1.0 for player in range(len(points))]
        if game.outcome is not None and game.outcome.kind == "loss":
            return [points[0] - 1]
        return points


def plain_seed(seed: object) -> int | None:
    """Gymnasium refuses NumPy integers as seeds, and both libraries refuse negative ones."""
    number = as_integer(seed)
    if seed is not None and (number is None or number < 0):
        raise RulesEngineError(f"a seed is a whole number from 0, not {quote(seed)}")
    return number
