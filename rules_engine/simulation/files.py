"""Writing a run's files: opened before the work starts, and put in place when it is done."""

from __future__ import annotations

import csv
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from typing import TextIO

from rules_engine import RulesEngineError
from rules_engine.simulation.summary import Record
from rules_engine.toolkit import FileKind, printable
from rules_engine.toolkit import replacing as replacing_file


class Draft:
    """Text on its way to a file. A failure to write is an error that names the file."""

    def __init__(self, path: str, file: TextIO) -> None:
        self._path, self._file = path, file

    def write(self, text: str) -> None:
        try:
            self._file.write(text)
        except OSError as error:
            raise _cannot_write(self._path, error) from None


@contextmanager
def replacing(path: str, kind: FileKind) -> Iterator[Draft]:
    """Replace a file in one step at the end of the block, or leave it alone if that raises."""
    with ExitStack() as stack:
        try:
            file = stack.enter_context(replacing_file(path, kind))
        except OSError as error:
            raise _cannot_write(path, error) from None
        yield Draft(path, file)
        try:
            stack.close()
        except OSError as error:
            raise _cannot_write(path, error) from None


class GameTable:
    """A CSV file with a row for each game."""

    def __init__(self, draft: Draft, players: int, has_variants: bool) -> None:
        self._write = csv.writer(draft, lineterminator="\n").writerow
        self._players = players
        self._lead = int(has_variants)
        scores = [f"score_{player}" for player in range(players)]
        self._write(["variant"] * self._lead + ["seed", *scores, *Record._fields[2:]])

    def rows_for(self, variant: str) -> Callable[[Record], None]:
        lead = [_as_text(variant)] * self._lead

        def write(game: Record) -> None:
            absent = [None] * (self._players - len(game.scores))
            reason = game.reason and _as_text(game.reason)
            self._write([*lead, game.seed, *game.scores, *absent, game.winner, reason, *game[4:]])

        return write


@lru_cache(maxsize=256)
def _as_text(words: str) -> str:
    """Keep a spreadsheet from taking a ruleset's words for a formula."""
    words = printable(words)
    return f"'{words}" if words.lstrip().startswith(("=", "+", "-", "@")) else words


def _cannot_write(path: str, error: OSError) -> RulesEngineError:
    return RulesEngineError(f"{path}: cannot write: {error.strerror}")
