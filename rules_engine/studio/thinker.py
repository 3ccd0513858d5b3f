"""Bots think in other processes, since compiled code would hold up every other request."""

from __future__ import annotations

import threading
from concurrent.futures.process import BrokenProcessPool

from rules_engine import Game, RulesEngineError
from rules_engine.pool import Pool
from rules_engine.toolkit import seed_from

_BOTS_AT_ONCE = 2


class Thinker:
    def __init__(self) -> None:
        self._pool: Pool | None = None
        self._lock = threading.Lock()

    def move(self, game: Game, bot: str) -> tuple[int, ...]:
        with self._lock:
            self._pool = self._pool or Pool(_BOTS_AT_ONCE)
            thought = self._pool.submit(_think, game, bot)
        try:
            return thought.result()
        except BrokenProcessPool:
            self.stop()
            raise RulesEngineError(f"the bot {bot!r} ended its process") from None

    def stop(self) -> None:
        with self._lock:
            pool, self._pool = self._pool, None
        if pool is not None:
            pool.__exit__(None, None, None)


def _think(game: Game, bot: str) -> tuple[int, ...]:
    """With a seed of its own, or the bot would answer alike in every game."""
    return game.suggest(bot, seed_from(None))
