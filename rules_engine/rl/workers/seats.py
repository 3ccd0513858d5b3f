"""Stepping many games in one call."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from rules_engine import Game
from rules_engine.rl.workers.seat import Seat, Terms
from rules_engine.rl.workers.sheets import Sheets
from rules_engine.toolkit import Phases, state_of


@final
class Seats:
    """`next_seed(index)` gives the seed of one seat's next game."""

    def __init__(self, games: list[Game], terms: Terms, next_seed: Callable[[int], int]) -> None:
        # A bot's choice depends on how many moves a game's history has.
        phases = Phases(state_of(games[0]), None) if terms.opponent is None else None
        self.seats: Final = [Seat(game, terms, phases) for game in games]
        self.rewards: Final = vec[float]([0.0] * len(games))
        self.terminated: Final = vec[u8]([0] * len(games))
        self.truncated: Final = vec[u8]([0] * len(games))
        self.refused: Final = vec[u8]([0] * len(games))
        self._next_seed: Final = next_seed

    def start(self, index: i64, game: Game) -> None:
        self.seats[index].start(game)
        self.rewards[index] = 0.0
        self.terminated[index] = self.truncated[index] = self.refused[index] = 0

    def first_unknown(self, actions: list[int]) -> int | None:
        """The first game that goes on, and whose action is none of the ruleset's."""
        count = len(self.seats[0].mask)
        for index in range(len(actions)):
            if not 0 <= actions[index] < count and not self._has_ended(index):
                return index
        return None

    def step(self, actions: list[int]) -> None:
        """A game that ended in the last step ignores its action, and starts again."""
        for index in range(i64(len(actions))):
            seat = self.seats[index]
            if self._has_ended(index):
                self.start(index, seat.game.rules.new_game(self._next_seed(index), events=False))
                continue
            actor = seat.observer()
            seat.act(actions[index])
            self.rewards[index] = seat.reward(actor)
            self.terminated[index] = u8(seat.state.outcome is not None)
            self.truncated[index] = u8(seat.is_truncated())
            self.refused[index] = u8(seat.refused)

    def write(self, sheets: Sheets) -> None:
        for row in range(i64(len(self.seats))):
            sheets.write(row, self.seats[row], self.seats[row].observer())

    def _has_ended(self, index: i64) -> bool:
        return self.terminated[index] | self.truncated[index] != 0
