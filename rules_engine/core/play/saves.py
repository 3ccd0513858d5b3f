"""The saved-game format: a game is its rules, its start and what was done since."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import groupby
from typing import Any

from rules_engine.core.grid.board import Board
from rules_engine.core.play import snapshots
from rules_engine.core.play.game import Game
from rules_engine.core.play.history import (
    Applied,
    Entry,
    Reseeded,
    Resumed,
    Unrecorded,
    moves_of,
    oldest_first,
)
from rules_engine.core.play.ruleset import Ruleset, fingerprint_of, plain_game
from rules_engine.core.resolution.state import State
from rules_engine.support.errors import RulesEngineError, SaveError
from rules_engine.support.files import write_text
from rules_engine.support.wording import quote

FORMAT = 2
_KEYS_OF_FORMAT_1 = {"board", "layers", "put", "hit", "seed"}

# The order of these tables matters, and JSON tools do not keep it, so a save lists it.
_ORDERED_TABLES = ("tiles", "kinds", "layers", "counters")


def record(rules: Ruleset, state: State, history: Entry | None) -> dict[str, Any]:
    """All but the rules."""
    entries = oldest_first(history)
    start = entries[0].before if entries else state
    future, tiles = start.future, state.book.tiles
    opening = _describe_boards([side.board for side in start.every_side()])
    if entries and isinstance(entries[0], Resumed):
        opening["snapshot"] = snapshots.take(start, entries[0].length, fingerprint_of(rules))
    return {
        "seed": future.seed,
        "start": opening,
        "pieces": None if future.endless else [tiles.spell(piece) for piece in future.known],
        "moves": [each for entry in entries for each in _describe_entry(entry)],
    }


def outcome(game: Game) -> dict[str, Any]:
    result = {"scores": game.scores, "over": game.over, "winner": game.winner}
    return result | {"counters": game.counters} | _describe_boards(game.boards)


def checksum(save: dict[str, Any]) -> str:
    content = {key: value for key, value in save.items() if key != "checksum"}
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def describe(game: Game, played: dict[str, Any]) -> dict[str, Any]:
    rules = game.rules.as_dict()
    order = {name: [*rules[name]] for name in _ORDERED_TABLES if isinstance(rules.get(name), dict)}
    keys = {
        key
        for part in [played["start"], *played["moves"]]
        if isinstance(part, dict)
        for key in part
    }
    version = 1 if keys <= _KEYS_OF_FORMAT_1 else 2  # the oldest that will do
    save = {"saved_game": version, "plugins": game.rules.plugins, "rules": rules, "order": order}
    save |= played | {"outcome": outcome(game)}
    return save | {"checksum": checksum(save)}


def write(save: dict[str, Any], path: str | os.PathLike[str]) -> None:
    if not isinstance(path, str | os.PathLike):
        raise SaveError(f"a game is saved to a path, not to {quote(path)}")
    lines = [f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in save.items()]
    try:
        write_text(path, "{\n" + ",\n".join(lines) + "\n}\n")
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise SaveError(f"{os.fspath(path)}: cannot save: {cause}") from None


def restore(rules: Ruleset, saved: dict[str, Any], events: bool) -> Game:
    """Play a record again."""
    if "snapshot" in saved["start"]:
        game = rules.resume(saved["start"]["snapshot"], False)
    else:
        game = plain_game(rules, saved["seed"], _starting_board(rules, saved), saved["pieces"])
    number = 0

    def counted(entries: Iterable[Any]) -> Iterator[Any]:
        nonlocal number
        for entry in entries:
            number += 1
            yield entry

    try:
        for are_moves, entries in groupby(saved["moves"], lambda entry: isinstance(entry, list)):
            if are_moves:
                game._play_all(counted(entries))  # noqa: SLF001 - a long game keeps one board
            else:
                game = reduce(_redo, counted(entries), game)
    except RulesEngineError as error:
        raise SaveError(f"move {number} does not replay: {error}") from error
    game.events = events
    return game


def _starting_board(rules: Ruleset, saved: dict[str, Any]) -> Board | list[Board]:
    def read(start: dict[str, Any]) -> Board:
        return rules.board(start["board"], layers=start.get("layers"))

    start = saved["start"]
    return [read(each) for each in start["boards"]] if "boards" in start else read(start)


def _describe_boards(boards: list[Board]) -> dict[str, Any]:
    described = [_describe_board(board) for board in boards]
    return described[0] if len(boards) == 1 else {"boards": described}


def _describe_board(board: Board) -> dict[str, Any]:
    return {"board": board.rows()} | ({"layers": board.layers} if board.layers else {})


def _describe_entry(entry: Entry) -> list[object]:
    if isinstance(entry, Unrecorded):
        raise SaveError("a bot's copy of a game has no history to save")
    if isinstance(entry, Reseeded):
        return [{"seed": entry.seed}]
    if isinstance(entry, Applied):
        xy, symbols = entry.before.book.grid.xy, entry.before.book.tiles.symbols
        put = [[*xy(cell), symbols[code]] for cell, code in entry.change.put.items()]
        more = {"counters": dict(entry.change.counters), "advance": entry.change.advance}
        hit = [[*xy(cell)] for cell in entry.change.hit]
        return [{"put": put, "hit": hit} | {key: value for key, value in more.items() if value}]
    return [list(move) for move in moves_of(entry)]


def _redo(game: Game, entry: Any) -> Game:
    if entry.get("seed") is not None:
        return game.copy(entry["seed"])
    put = {(x, y): tile for x, y, tile in entry.get("put", [])}
    game.apply(
        put, entry.get("hit"), counters=entry.get("counters"), advance=entry.get("advance", 0)
    )
    return game
