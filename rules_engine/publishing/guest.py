"""What runs in the browser, on the archive that `bundle.py` made."""

from __future__ import annotations

import json
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

import rules_engine
from rules_engine import LiveGame, Ruleset, SaveError
from rules_engine.interaction.advice import best_bot, easy_bot
from rules_engine.protocol.page import PageSession, read_seed
from rules_engine.protocol.rpc import Dispatcher, Json
from rules_engine.toolkit import Catalog


class SiteSession(PageSession):
    def __init__(self, folder: Path) -> None:
        contents = json.loads((folder / "game.json").read_text("utf-8"))
        super().__init__(Catalog([folder / path for path in contents["plugins"]]))
        self._levels = contents["levels"]
        self._rules = cache(self._load)

    def unstable(self) -> list[Callable[..., object]]:
        return [*super().unstable(), self.replay, self.go_live, self.position, self.think]

    def replay(self, level: str, moves: list[list[int]], seed: str | None = None) -> Json:
        return self.shown_after(self._rules(level).new_game(read_seed(seed)), moves)

    def go_live(self, level: str, seed: str | None = None, position: str | None = None) -> Json:
        """From a position, unless the level has changed since."""
        rules = self._rules(level)
        with suppress(SaveError):
            resumed: object = position and rules.resume(json.loads(position))
            if isinstance(resumed, LiveGame):
                return self.shown_live(resumed)
        return self.shown_live(rules.new_live_game(read_seed(seed)))

    def position(self, game: int, player: int | None = None) -> Json:
        """As text, whose numbers JavaScript cannot round. A player's is by turns."""
        playing = self.either(game) if player is None else self.by_turns(game, player)
        return {"position": json.dumps(playing.snapshot())}

    def think(self, level: str, position: str, bot: str, seconds: float) -> Json:
        """In a second worker, so that the first still answers the player."""
        game = self._rules(level).resume(json.loads(position), events=False)
        player = easy_bot(game) if bot == "greedy" else best_bot(game, seconds)
        return {"move": game.suggest(player, time.time_ns())}

    def _load(self, level: str) -> Ruleset:
        return rules_engine.load(self._levels[level], self.catalog.given)


def open_site(folder: str) -> Callable[[str], str | None]:
    dispatcher = Dispatcher(SiteSession(Path(folder)).methods())
    return lambda message: dispatcher.answer(message.encode())
