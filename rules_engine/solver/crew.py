"""Other processes that help a long search. Each gets the position afresh."""

from __future__ import annotations

import pickle
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from contextlib import ExitStack
from functools import cached_property
from typing import Any, TypeVar

from rules_engine import Game, RulesEngineError, pool
from rules_engine.toolkit import MOST_PROCESSES, cores

T = TypeVar("T")


class Crew(ExitStack):
    """It starts no process until it is given work. Leaving it stops them all."""

    def __init__(self, game: Game, jobs: int | None) -> None:
        super().__init__()
        self._game = game
        self._jobs = jobs

    @cached_property
    def size(self) -> int:
        """How many helpers there can be."""
        # Other ways to start one need a `__main__` guard, which only the caller can vouch for.
        jobs = self._jobs or (cores() if pool.may_fork() else 1)
        usable = jobs > 1 and pool.may_have_children() and self._parcel
        return min(jobs, MOST_PROCESSES) - 1 if usable else 0

    def start(self, task: Callable[..., T], *args: Any) -> Future[T]:
        """Have a helper call `task(game, *args)`."""
        return self._pool.submit(_run, self._parcel, task, *args)

    def __exit__(self, kind: Any, error: BaseException | None, traceback: Any) -> None:
        super().__exit__(kind, error, traceback)
        if isinstance(error, BrokenExecutor):
            raise RulesEngineError(f"a worker of the search failed: {error}") from error

    @cached_property
    def _pool(self) -> pool.Pool:
        return self.enter_context(pool.Pool(self.size))

    @cached_property
    def _parcel(self) -> bytes:
        try:
            return pickle.dumps((self._game.rules, self._game.snapshot()))
        except (RulesEngineError, pickle.PicklingError, AttributeError, TypeError):
            return b""  # a plugin that exists only in this process


def _run(parcel: bytes, task: Callable[..., T], *args: Any) -> T:
    rules, snapshot = pickle.loads(parcel)
    return task(rules.resume(snapshot, events=False), *args)
