"""`simulate`: cutting a run into batches, sharing them out, and adding them up in order."""

from __future__ import annotations

import signal
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

import rules_engine
from rules_engine import PluginError, Random, RulesEngineError
from rules_engine.simulation.job import (
    DEFAULT_MAX_MOVES,
    Bots,
    Job,
    Played,
    Rules,
    play_parcel,
    positive,
)
from rules_engine.simulation.summary import Record, Summary
from rules_engine.simulation.tally import Tally
from rules_engine.toolkit import MOST_PROCESSES, cores, seed_from

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

_TICK = 0.1  # seconds between calls of `progress`, and looks at `cancel`
_BATCH_SECONDS = 0.1
_REMOTE_BATCH_SECONDS = 0.5  # a scheduler takes milliseconds over each task
_LARGEST_BATCH = 50_000
_LARGEST_RECORDED_BATCH = 2_000  # records take memory until their turn comes
_BATCHES_AHEAD = 3  # for each worker
_WORTH_A_POOL = 0.25  # seconds of work left
_LONG_ENOUGH_TO_JUDGE = 0.01


def simulate(
    rules: Rules,
    games: int,
    *,
    bots: Bots = (),
    seed: int | None = None,
    max_moves: int = DEFAULT_MAX_MOVES,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[Summary], object] | None = None,
    cancel: threading.Event | None = None,
    on_game: Callable[[Record], object] | None = None,
) -> Summary:
    """Let bots play `games` games. The same `seed` gives the same result, whatever the workers.

    `bots` is one bot for all players or one for each, by default random, or `greedy` in a
    level: a name, or a dict like `{"type": "beam", "width": 20}`. `jobs` is the number of
    processes, by default one a core; with an `executor` of your own, it is how many that has.

    `progress` gets the summary so far, about ten times a second and at the end, and `on_game`
    gets every game in order, both in the calling thread. Once `cancel` is set, the games
    finished so far are returned as a `partial` summary. After Ctrl-C, `progress` gets that
    summary, and the `KeyboardInterrupt` goes on to the caller.
    """
    job = Job(rules, bots, max_moves, record=on_game is not None)
    workers = cores() if jobs is None else positive("jobs", jobs)
    run = _Run(job, positive("games", games), seed_from(seed), progress, cancel, on_game)
    try:
        if executor is None:
            run.play_on_this_machine(min(workers, MOST_PROCESSES))
        else:
            run.share_out(executor, job.parcel(), workers, _REMOTE_BATCH_SECONDS)
    except KeyboardInterrupt:
        run.report()
        raise
    return run.report()


class _Run:
    def __init__(
        self,
        job: Job,
        games: int,
        seed: int,
        progress: Callable[[Summary], object] | None,
        cancel: threading.Event | None,
        on_game: Callable[[Record], object] | None,
    ) -> None:
        self._job, self._games, self._seed = job, games, seed
        self._progress, self._cancel, self._on_game = progress, cancel, on_game
        first = Random(seed).seed()  # so that the runs of seeds 1 and 2 share no games
        self._unplayed = range(first, first + games)
        self._tally = Tally.empty(job.rules.players)
        self._work = 0.0  # seconds spent on the tallied games, by all workers
        self._started = self._reported = time.perf_counter()

    def report(self) -> Summary:
        seconds = time.perf_counter() - self._started
        summary = Summary(self._job, self._seed, self._games, self._tally, seconds)
        if self._progress is not None:
            self._progress(summary)
        return summary

    def play_on_this_machine(self, workers: int) -> None:
        """Start in this process, and call in others if the run turns out to be long."""
        if workers > 1 and self._games > 1:
            if not self._bots_are_slow():
                self._play_here(_LONG_ENOUGH_TO_JUDGE, until=self._is_worth_a_pool)
            if len(self._unplayed) > 1 and self._goes_on():
                self._play_in_pool(min(workers, len(self._unplayed)))
        self._play_here(_BATCH_SECONDS, until=lambda: False)

    def share_out(self, executor: Executor, parcel: bytes, workers: int, seconds: float) -> None:
        play = partial(play_parcel, rules_engine.__version__, parcel)
        waiting: deque[tuple[range, Future[Played]]] = deque()
        try:
            while (waiting or self._unplayed) and self._goes_on():
                with _interrupt_deferred():
                    while self._unplayed and len(waiting) < _BATCHES_AHEAD * workers:
                        seeds = self._take(seconds, workers)
                        with _explaining_failure(waiting[0][0] if waiting else seeds):
                            waiting.append((seeds, executor.submit(play, seeds)))
                    if _finishes_soon(waiting[0][1]):
                        seeds, task = waiting.popleft()
                        with _explaining_failure(seeds):
                            played = task.result()
                        self._absorb(played)
        finally:
            for _, task in waiting:
                task.cancel()

    def _play_here(self, seconds: float, until: Callable[[], bool]) -> None:
        while self._unplayed and self._goes_on() and not until():
            played = self._job.play(self._take(seconds, 1))
            with _interrupt_deferred():
                self._absorb(played)

    def _play_in_pool(self, workers: int) -> None:
        from rules_engine import pool  # a short run does not even import it

        if not pool.may_have_children():
            return
        try:
            parcel = self._job.parcel()
        except PluginError as error:
            warnings.warn(f"playing on one core, because {error}", stacklevel=4)
            return
        with pool.Pool(workers) as processes:
            self.share_out(processes, parcel, workers, _BATCH_SECONDS)

    def _bots_are_slow(self) -> bool:
        """Whether one move shows the run to be long, which saves waiting for a whole game."""
        start = time.perf_counter()
        self._job.game(self._unplayed[0], moves=1)
        seconds = time.perf_counter() - start
        return seconds > max(_LONG_ENOUGH_TO_JUDGE, _WORTH_A_POOL / self._games)

    def _is_worth_a_pool(self) -> bool:
        if self._work < _LONG_ENOUGH_TO_JUDGE:
            return False
        return self._work / self._tally.games * len(self._unplayed) > _WORTH_A_POOL

    def _take(self, seconds: float, workers: int) -> range:
        """The next batch: `seconds` of work, but less while the pace is still unsure."""
        done = self._tally.games
        largest = _LARGEST_BATCH if self._on_game is None else _LARGEST_RECORDED_BATCH
        size = min(int(seconds * done / max(self._work, 1e-9)), 8 * done, largest)
        if workers > 1:  # smaller towards the end, so that all finish together
            size = min(size, len(self._unplayed) // (2 * workers))
        size = max(1, size)
        seeds, self._unplayed = self._unplayed[:size], self._unplayed[size:]
        return seeds

    def _absorb(self, played: Played) -> None:
        self._tally.absorb(played.tally)
        self._work += played.seconds
        if self._on_game is not None:
            for row in played.records:
                self._on_game(Record._make(row))

    def _goes_on(self) -> bool:
        if self._progress is not None and time.perf_counter() - self._reported >= _TICK:
            self.report()
            self._reported = time.perf_counter()
        return self._cancel is None or not self._cancel.is_set()


def _finishes_soon(task: Future[Played]) -> bool:
    from concurrent.futures import wait

    return task.done() or bool(wait([task], _TICK).done)


@contextmanager
def _explaining_failure(seeds: range) -> Iterator[None]:
    try:
        yield
    except RulesEngineError:
        raise
    except Exception as error:  # each executor has its own errors for a lost worker
        cause = f"{type(error).__name__}: {str(error) or 'its executor gave the work up'}"
        message = f"a worker failed, at or after the game with seed {seeds[0]}: {cause}"
        raise RulesEngineError(message) from error


@contextmanager
def _interrupt_deferred() -> Iterator[None]:
    """Hold one Ctrl-C back, so that no batch is half counted and no lock is left held."""
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    signal.signal(
        signal.SIGINT, lambda *_: signal.signal(signal.SIGINT, signal.default_int_handler)
    )
    try:
        yield
    finally:
        last = signal.signal(signal.SIGINT, signal.default_int_handler)
    if last is signal.default_int_handler:
        raise KeyboardInterrupt
