"""What runs in the browser, on the archive that `bundle.py` made."""

from __future__ import annotations

import json
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

import rules_engine
from rules_engine import Game, LiveGame, Ruleset, SaveError
from rules_engine.protocol.page import PageSession, read_seed
from rules_engine.protocol.rpc import Dispatcher, Json
from rules_engine.toolkit import Catalog

_MOST_PLAYOUTS = 2000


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
        seed = time.time_ns()
        if bot != "mcts":
            return {"move": game.suggest(bot, seed)}
        playouts = max(1, min(int(seconds / _playout_seconds(game, seconds)), _MOST_PLAYOUTS))
        if playouts < len(game.legal_moves()):  # too few to try each move once
            return {"move": game.suggest("greedy", seed)}
        return {"move": game.suggest(game.rules.bot("mcts", iterations=playouts), seed)}

    def _load(self, level: str) -> Ruleset:
        return rules_engine.load(self._levels[level], self.catalog.given)


def _playout_seconds(game: Game, seconds: float) -> float:
    """On this device, which may be a slow phone."""
    start, tries = time.perf_counter(), 0
    while time.perf_counter() - start < seconds / 20:
        game.copy().autoplay(max_moves=20, seed=tries)
        tries += 1
    return (time.perf_counter() - start) / max(1, tries)


def open_site(folder: str) -> Callable[[str], str | None]:
    dispatcher = Dispatcher(SiteSession(Path(folder)).methods())
    return lambda message: dispatcher.answer(message.encode())
