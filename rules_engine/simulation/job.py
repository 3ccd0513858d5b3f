"""What is to be played, and playing a share of it, here or in a worker."""

from __future__ import annotations

import operator
import os
import pickle
import time
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import rules_engine
from rules_engine import Game, LimitError, PluginError, RulesEngineError, Ruleset
from rules_engine.simulation.tally import Tally
from rules_engine.simulation.workers.batch import Batch
from rules_engine.toolkit import quote, source_of

Rules: TypeAlias = Ruleset | str | os.PathLike[str] | Mapping[str, Any]
BotChoice: TypeAlias = str | Mapping[str, Any]
Bots: TypeAlias = BotChoice | Iterable[BotChoice]

DEFAULT_MAX_MOVES = 1000
LARGEST_COUNT = 10**14  # keeps every game's seed within the 15 digits of a spreadsheet


class Played(NamedTuple):
    tally: Tally
    records: list[tuple[Any, ...]]
    seconds: float


class Job:
    """A ruleset, its bots and the move limit, all checked."""

    def __init__(self, rules: Rules, bots: Bots, max_moves: int, record: bool = False) -> None:
        self.rules = rules if isinstance(rules, Ruleset) else rules_engine.load(rules)
        if not self.rules.playable:
            raise RulesEngineError(f"{quote(self.rules.name)} has no [move], so nobody can play it")
        self.max_moves = positive("max_moves", max_moves)
        self._record = record
        self._choices = _bot_tables(bots) or _bot_tables(usual_bots(self.rules))
        if len(self._choices) not in (0, 1, self.rules.players):
            raise RulesEngineError(
                f"{len(self._choices)} bots for a game of {self.rules.players}: "
                "name one bot for all, or one for each player"
            )
        self.bots = [self.rules.bot(name, **options) for name, options in self._choices]

    def seats(self) -> list[str]:
        """Each player's bot, as the command line spells it."""
        labels = [_label(*choice) for choice in self._choices] or ["random"]
        return labels * (self.rules.players // len(labels))

    def play(self, seeds: range) -> Played:
        start = time.perf_counter()
        batch = Batch(self.rules, self.bots, self.max_moves, self._record)
        try:
            batch.play(seeds.start, len(seeds))
        except (Exception, SystemExit) as error:
            raise _naming_the_game(error, batch.seed) from error
        return Played(Tally.of(batch), batch.records, time.perf_counter() - start)

    def game(self, seed: int, moves: int) -> Game:
        try:
            level = source_of(self.rules).profile.level
            is_fixed = level is not None and level.seed is not None
            game = self.rules.new_game(None if is_fixed else seed)
            game.autoplay(self.bots, moves, seed if is_fixed else None)
        except (Exception, SystemExit) as error:
            raise _naming_the_game(error, seed) from error
        return game

    def parcel(self) -> bytes:
        """For `play_parcel`. Bots do not pickle, so they travel by name."""
        tables = [{"type": name, **options} for name, options in self._choices]
        try:
            return pickle.dumps((self.rules, tables, self.max_moves, self._record))
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise PluginError(f"a plugin cannot be sent to other processes: {error}") from error


def usual_bots(rules: Ruleset) -> list[str]:
    """A level is played as it is tuned. Anything else is played at random."""
    return ["greedy"] if source_of(rules).profile.level else []


def play_game(
    rules: Rules, seed: int, *, bots: Bots = (), max_moves: int = DEFAULT_MAX_MOVES
) -> Game:
    """One game of a simulation again, from that game's own seed, to look at or to save."""
    job = Job(rules, bots, max_moves)
    return job.game(seed, job.max_moves)


def play_parcel(version: str, parcel: bytes, seeds: range) -> Played:
    """All that a worker runs."""
    if version != rules_engine.__version__:
        raise RulesEngineError(
            f"a worker has version {rules_engine.__version__} of the engine, not {version}"
        )
    return _unpack(parcel).play(seeds)


def positive(name: str, value: Any) -> int:
    number = operator.index(value) if hasattr(value, "__index__") else 0
    if isinstance(value, bool) or not 1 <= number <= LARGEST_COUNT:
        raise RulesEngineError(f"{name} is a whole number from 1 to 10^14, not {quote(value)}")
    return number


@lru_cache(maxsize=4)  # unpickling a ruleset loads it afresh
def _unpack(parcel: bytes) -> Job:
    try:
        return Job(*pickle.loads(parcel))
    except (RulesEngineError, ImportError, AttributeError) as error:
        raise PluginError(f"a worker cannot load the ruleset or its plugins: {error}") from error


def _bot_tables(bots: object) -> list[tuple[str, dict[str, Any]]]:
    several = isinstance(bots, Iterable) and not isinstance(bots, str | Mapping)
    choices = []
    for bot in bots if several else [bots]:  # type: ignore[attr-defined]
        options = dict(bot) if isinstance(bot, Mapping) else {"type": bot}
        name = options.pop("type", None)
        if not all(isinstance(word, str) for word in (name, *options)):
            example = '{"type": "beam", "width": 20}'
            raise RulesEngineError(f"a bot is a name, or a dict like {example}, not {quote(bot)}")
        choices.append((name, options))
    return choices


def _label(name: str, options: Mapping[str, Any]) -> str:
    settings = ",".join(f"{key}={value}" for key, value in options.items())
    return f"{name}:{settings}" if settings else name


def _naming_the_game(error: BaseException, seed: int) -> RulesEngineError:
    kind = LimitError if isinstance(error, LimitError) else PluginError
    cause = error if isinstance(error, RulesEngineError) else f"{type(error).__name__}: {error}"
    return kind(f"in the game with seed {seed}: {cause}")
