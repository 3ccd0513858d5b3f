"""A bot that makes mistakes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final, SupportsIndex, final

from rules_engine import Bot, Game, Random

_STEPS: Final = 1_000_000


@final
class Erring(Bot):
    def __init__(self, bot: Bot, skill: float) -> None:
        self.bot: Final = bot
        self.skill: Final = skill

    def choose(self, game: Game, random: Random) -> Iterable[SupportsIndex]:
        if int(random.below(_STEPS)) < self.skill * _STEPS:
            return self.bot.choose(game, random)
        return random.choice(game.legal_moves())

    def __reduce__(self) -> tuple[object, ...]:
        return Erring, (self.bot, self.skill)
