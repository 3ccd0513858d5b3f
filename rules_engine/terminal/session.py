"""A game, with who plays it and where it is saved."""

from __future__ import annotations

import os
from dataclasses import dataclass
from itertools import count

from rules_engine import Bot, Game
from rules_engine.interaction.wording import Move


def ask(bot: Bot | str, game: Game) -> Move:
    """A bot's move. Each move has its own seed, so a resumed game goes on as it would have."""
    return game.suggest(bot, seed=game.seed ^ len(game.moves))


def unused_name() -> str:
    return next(name for n in count(1) if not os.path.lexists(name := f"game-{n}.json"))


@dataclass
class Session:
    """`bot` takes every seat but the first. The game is kept saved in `path`."""

    game: Game
    bot: Bot | None = None
    path: str | None = None
    leads_on: bool = False  # to another level

    @property
    def may_go_on(self) -> bool:
        return self.leads_on and self.game.winner == 0

    @property
    def bot_to_move(self) -> bool:
        return self.bot is not None and self.game.player != 0 and not self.game.over

    def let_bot_play(self) -> None:
        while self.bot is not None and self.bot_to_move:
            self.game.play(ask(self.bot, self.game))

    def undo(self) -> None:
        """Go back to the start of a person's turn."""
        self.game.undo()
        while self.game.moves and (self.bot_to_move or self.game.mid_turn):
            self.game.undo()

    def save(self) -> None:
        if self.path is not None:
            self.game.save(self.path)
