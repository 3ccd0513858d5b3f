"""The Gymnasium environment of many games at once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, SupportsIndex

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from rules_engine import Game, IllegalMoveError, RulesEngineError
from rules_engine.rl.observing import Observation, array, flat_space, flatten
from rules_engine.rl.rendering import RENDERERS
from rules_engine.rl.setting import METADATA, SEEDS, Setting, plain_seed
from rules_engine.rl.workers.seats import Seats
from rules_engine.toolkit import as_integer, quote

MOST_GAMES = 1_000_000

# What a pickle needs besides the games.
_OF_A_SEAT = ("learner", "refused", "_taken")
_FLAGS = ("terminated", "truncated", "refused")


class ManyGamesEnv(VectorEnv[Any, Any, Any]):
    """Made by `vector_env`. `rules` is its ruleset."""

    def __init__(self, setting: Setting, num_envs: SupportsIndex, flat: bool) -> None:
        self.num_envs = count = as_integer(num_envs) or 0
        if not 1 <= count <= MOST_GAMES:
            raise RulesEngineError(f"num_envs is from 1 to {MOST_GAMES:,}, not {quote(num_envs)}")
        self.rules = setting.rules
        self.metadata = {**METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}
        self.render_mode = setting.render_mode
        space = setting.observer.space()
        self.single_observation_space = flat_space(space) if flat else space
        self.single_action_space = setting.action_space()
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)
        self._setting = setting
        self._flat = flat
        self._seeds = [_Seeds(None) for _ in range(count)]
        self._playing: Seats | None = None

    def reset(
        self,
        *,
        seed: SupportsIndex | Sequence[SupportsIndex | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Any, dict[str, Any]]:
        """Start each game as the single environment would: with `seed + i`, or a list's `seed[i]`.

        `options` are that environment's. With a "reset_mask" among them, just some games start.
        """
        seeds, chosen = self._seed_each(seed), self._chosen((options or {}).get("reset_mask"))
        games = {}
        for index in chosen:
            own = seeds[index]
            games[index] = self._setting.new_game(
                self._next_seed(index) if own is None else own, options
            )
        if len(games) == self.num_envs:
            self._playing = Seats([*games.values()], self._setting.terms(), self._next_seed)
        for index, game in games.items():
            self._seats.start(index, game)
            if seeds[index] is not None:
                self._seeds[index] = _Seeds(seeds[index])
        super().reset(seed=seeds[0])
        return self._observe()

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        """Play an action in each game. One that ended in the last step starts again instead."""
        seats, numbers = self._seats, self._numbers(actions)
        index = seats.first_unknown(numbers)
        if index is not None:
            raise self._setting.unknown_action(numbers[index], f" (in game {index})")
        self._playing = None  # a plugin's fault would leave a game half changed
        seats.step(numbers)
        self._playing = seats
        seen, infos = self._observe()
        ended = array(seats.terminated, bool), array(seats.truncated, bool)
        return seen, array(seats.rewards, np.float64), *ended, infos

    def action_masks(self) -> NDArray[np.int8]:
        """For each game, 1 for each legal action."""
        masks: NDArray[np.int8] = self._arrays()["action_mask"]
        return masks

    def render(self) -> tuple[Any, ...] | None:
        """A frame for each game, as the single environment gives."""
        if self.render_mode is None:
            return None
        return tuple(RENDERERS[self.render_mode](seat.game) for seat in self._seats.seats)

    def __getstate__(self) -> dict[str, Any]:
        if self._playing is None:
            return vars(self)
        # With no opponent a game is played in place, so its own record is out of date.
        in_place = self._setting.terms().opponent is None
        seats = self._playing
        games = [seat.game.snapshot() if in_place else seat.game for seat in seats.seats]
        progress = [[getattr(seat, name) for name in _OF_A_SEAT] for seat in seats.seats]
        flags = {name: list(getattr(seats, name)) for name in _FLAGS}
        return vars(self) | {"_playing": (games, progress, flags)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if state["_playing"] is None:
            return
        kept, progress, flags = state["_playing"]
        games = [g if isinstance(g, Game) else self.rules.resume(g, events=False) for g in kept]
        self._playing = seats = Seats(games, self._setting.terms(), self._next_seed)
        for index, seat in enumerate(seats.seats):
            for name, value in zip(_OF_A_SEAT, progress[index], strict=True):
                setattr(seat, name, value)
            for name in _FLAGS:
                getattr(seats, name)[index] = flags[name][index]

    def _next_seed(self, index: int) -> int:
        return self._seeds[index].next()

    @property
    def _seats(self) -> Seats:
        if self._playing is None:
            raise ResetNeeded("call reset() first, and again after an error in step()")
        return self._playing

    def _arrays(self) -> Observation:
        sheets = self._setting.observer.blank(self.num_envs)
        self._seats.write(sheets)
        return self._setting.observer.read(sheets, (self.num_envs,))

    def _observe(self) -> tuple[Any, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        seen, refused = self._arrays(), array(self._seats.refused, bool)
        infos = {"action_mask": seen["action_mask"].copy(), "illegal": refused}
        infos |= {f"_{key}": np.ones(self.num_envs, bool) for key in infos}  # every game has each
        return flatten(seen, (self.num_envs,)) if self._flat else seen, infos

    def _numbers(self, actions: Any) -> list[int]:
        try:
            given = np.asarray(actions)
        except ValueError:  # it is ragged
            given = np.empty(0)
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            raise IllegalMoveError(
                f"actions are {self.num_envs} whole numbers, one a game, not {quote(actions)}"
            )
        numbers: list[int] = given.tolist()
        return numbers

    def _seed_each(self, seed: Any) -> list[int | None]:
        if isinstance(seed, list | tuple) or np.ndim(seed):
            if len(seed) != self.num_envs:
                raise RulesEngineError(f"{len(seed)} seeds were given for {self.num_envs} games")
            return [plain_seed(each) for each in seed]
        first = plain_seed(seed)
        return [None if first is None else first + index for index in range(self.num_envs)]

    def _chosen(self, mask: Any) -> list[int]:
        chosen = np.ones(self.num_envs, bool) if mask is None else np.asarray(mask)
        if chosen.shape != (self.num_envs,) or chosen.dtype != bool:
            raise RulesEngineError(f"reset_mask is {self.num_envs} booleans, not {quote(mask)}")
        return [int(index) for index in np.flatnonzero(chosen)]


class _Seeds:
    """Those that a single environment draws after `reset(seed)`. One at a time would be slow."""

    def __init__(self, seed: int | None) -> None:
        self._seed = seed
        self._random: np.random.Generator | None = None  # slow to make, and often never needed
        self._drawn: list[int] = []

    def next(self) -> int:
        if not self._drawn:
            self._random = self._random or np.random.default_rng(self._seed)
            self._drawn = self._random.integers(SEEDS, size=32).tolist()[::-1]
        return self._drawn.pop()
