"""One game at a time: all that the two single environments have in common."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, SupportsIndex

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from rules_engine.rl.observing import Observation, array
from rules_engine.rl.rendering import RENDERERS, Frame
from rules_engine.rl.setting import SEEDS, Setting
from rules_engine.rl.workers.seat import Seat
from rules_engine.toolkit import as_integer


class Episode:
    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self._seat: Seat | None = None

    @property
    def seat(self) -> Seat:
        if self._seat is None:
            raise ResetNeeded("call reset() first")
        return self._seat

    def start(
        self,
        seed: SupportsIndex | None,
        random: np.random.Generator,
        options: Mapping[str, Any] | None,
    ) -> None:
        """With a seed, the game is that of `new_game(seed)`; without, `random` draws one."""
        game = self._setting.new_game(random.integers(SEEDS) if seed is None else seed, options)
        self._seat = Seat(game, self._setting.terms(), None)
        self._show()

    def act(self, action: object) -> None:
        """Play an action, if it is legal."""
        seat, index = self.seat, as_integer(action)
        if index is None or not 0 <= index < self._setting.actions:
            raise self._setting.unknown_action(action)
        seat.act(index)
        if not seat.refused:
            self._show()

    def mask(self, player: int) -> NDArray[np.int8]:
        mask = array(self.seat.mask, np.int8)
        return mask if player == self.seat.game.player else np.zeros_like(mask)

    def observe(self, player: int) -> Observation:
        sheets = self._setting.observer.blank(1)
        sheets.write(0, self.seat, player)
        return self._setting.observer.read(sheets, ())

    def render(self) -> Frame | None:
        mode = self._setting.render_mode
        return None if mode is None else RENDERERS[mode](self.seat.game)

    def _show(self) -> None:
        if self._setting.render_mode == "human":
            self.render()
