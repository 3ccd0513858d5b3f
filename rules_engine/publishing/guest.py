"""What runs in the browser, on the archive that `bundle.py` made."""

from __future__ import annotations

import json
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

import rules_engine
from rules_engine import Game, Ruleset
from rules_engine.protocol.page import PageSession, read_seed
from rules_engine.protocol.rpc import Dispatcher, Json
from rules_engine.toolkit import Catalog

_THINKING_SECONDS = 2.0
_MOST_PLAYOUTS = 2000


class SiteSession(PageSession):
    def __init__(self, folder: Path) -> None:
        contents = json.loads((folder / "game.json").read_text("utf-8"))
        super().__init__(Catalog([folder / path for path in contents["plugins"]]))
        self._levels = contents["levels"]
        self._rules = cache(self._load)

    def unstable(self) -> list[Callable[..., object]]:
        return [*super().unstable(), self.replay, self.position, self.think]

    def replay(self, level: str, moves: list[list[int]], seed: str | None = None) -> Json:
        return self.shown_after(self._rules(level).new_game(read_seed(seed)), moves)

    def position(self, game: int) -> Json:
        """As text, whose numbers JavaScript cannot round."""
        return {"position": json.dumps(self.held(game, Game).snapshot())}

    def think(self, level: str, position: str, bot: str) -> Json:
        """In a second worker, so that the first still answers the player."""
        game = self._rules(level).resume(json.loads(position), events=False)
        seed = time.time_ns()
        if bot != "mcts":
            return {"move": game.suggest(bot, seed)}
        playouts = max(1, min(int(_THINKING_SECONDS / _playout_seconds(game)), _MOST_PLAYOUTS))
        if playouts < len(game.legal_moves()):  # too few to try each move once
            return {"move": game.suggest("greedy", seed)}
        return {"move": game.suggest(game.rules.bot("mcts", iterations=playouts), seed)}

    def _load(self, level: str) -> Ruleset:
        return rules_engine.load(self._levels[level], self.catalog.given)


def _playout_seconds(game: Game) -> float:
    """On this device, which may be a slow phone."""
    start, tries = time.perf_counter(), 0
    while time.perf_counter() - start < _THINKING_SECONDS / 20:
        game.copy().autoplay(max_moves=20, seed=tries)
        tries += 1
    return (time.perf_counter() - start) / max(1, tries)


def open_site(folder: str) -> Callable[[str], str | None]:
    dispatcher = Dispatcher(SiteSession(Path(folder)).methods())
    return lambda message: dispatcher.answer(message.encode())
