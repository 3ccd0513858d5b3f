"""Asking a bot without stopping the screen."""

from __future__ import annotations

from collections.abc import Callable
from threading import Thread

from textual.message import Message

from rules_engine import Bot, Game, RulesEngineError
from rules_engine.interaction.wording import Move
from rules_engine.terminal.session import ask


class Question(Message):
    """Posted once it has its `answer`."""

    answer: Move | RulesEngineError

    def __init__(self, bot: Bot | str, game: Game, post: Callable[[Message], object]) -> None:
        super().__init__()
        # Not one of Textual's workers, which would hold up quitting until the bot is done.
        Thread(target=self._think, args=(bot, game.copy(), post), daemon=True).start()

    def _think(self, bot: Bot | str, game: Game, post: Callable[[Message], object]) -> None:
        try:
            self.answer = ask(bot, game)
        except RulesEngineError as error:
            self.answer = error
        post(self)
