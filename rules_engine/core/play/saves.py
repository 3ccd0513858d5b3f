"""The saved-game format: a game is its rules, its start and what was done since."""

from __future__ import annotations

import hashlib
import json
import os
from itertools import groupby
from typing import Any

from rules_engine.core.grid.board import Board
from rules_engine.core.play import snapshots
from rules_engine.core.play.deal import on_its_boards
from rules_engine.core.play.game import Game
from rules_engine.core.play.history import (
    Applied,
    Entry,
    Reseeded,
    Resumed,
    moves_of,
    oldest_first,
    root_of,
)
from rules_engine.core.play.ruleset import Ruleset, book_of, made_from, plain_game
from rules_engine.core.play.source import without_looks
from rules_engine.core.resolution.state import State
from rules_engine.support.chance import seed_from
from rules_engine.support.errors import RulesEngineError, SaveError
from rules_engine.support.files import write_text
from rules_engine.support.wording import quote

FORMAT = 3

# The order of these tables matters, and JSON tools do not keep it, so a save lists it.
_ORDERED_TABLES = ("tiles", "kinds", "layers", "counters")


def record(rules: Ruleset, state: State, history: Entry | None) -> dict[str, Any]:
    """All but the rules."""
    entries = oldest_first(history)
    start = entries[0].before if entries else state
    future, tiles = start.future, state.book.tiles
    opening = _describe_boards([side.board for side in start.every_side()])
    root = root_of(history)
    if root is None and state.book.on_start and [*on_its_boards(start).memory] != [*start.memory]:
        root = Resumed(start)  # `[[start]]` has set a counter
    if root is not None:
        opening["snapshot"] = snapshots.take(start, root.length, made_from(rules).fingerprint)
        past = {"moves": [list(move) for move in root.recalled], "unverified": root.unverified}
        opening |= {key: value for key, value in past.items() if value}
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
    rules = without_looks(game.rules.as_dict())
    order = {name: [*rules[name]] for name in _ORDERED_TABLES if isinstance(rules.get(name), dict)}
    save = {"saved_game": FORMAT, "plugins": game.rules.plugins, "rules": rules, "order": order}
    save |= played | {"outcome": outcome(game)}
    return save | {"checksum": checksum(save)}


def write(save: dict[str, Any], path: str | os.PathLike[str]) -> None:
    if not isinstance(path, str | os.PathLike):
        raise SaveError(f"a game is saved to a path, not to {quote(path)}")
    lines = [f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in save.items()]
    try:
        write_text(path, "{\n" + ",\n".join(lines) + "\n}\n", "saved game")
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise SaveError(f"{os.fspath(path)}: cannot save: {cause}") from None


def restore(rules: Ruleset, saved: dict[str, Any], events: bool) -> Game:
    """Play a record again."""
    game, left = start_of(rules, saved), iter(saved["moves"])
    try:
        for are_moves, entries in groupby(left, lambda entry: isinstance(entry, list)):
            if are_moves:
                game._play_all(entries)  # noqa: SLF001 - a long game keeps one board
            else:
                for entry in entries:
                    redo(game, entry)
    except RulesEngineError as error:
        number = len(saved["moves"]) - len(list(left))
        raise SaveError(f"move {number} does not replay: {error}") from error
    game.events = events
    return game


def verified(rules: Ruleset, save: dict[str, Any]) -> Game:
    game = restore(rules, save, events=True)
    check_outcome(game, save["outcome"])
    return game


def check_outcome(game: Game, stored: dict[str, Any]) -> None:
    replayed = outcome(game)
    for name, recorded in stored.items():
        if replayed.get(name) != recorded:
            raise SaveError(
                f"it replays to {name} = {quote(replayed.get(name))}, not {quote(recorded)}"
            )


def start_of(rules: Ruleset, saved: dict[str, Any]) -> Game:
    start = saved["start"]
    if "snapshot" not in start:
        boards = read_boards(rules, start)
        return plain_game(
            rules, saved["seed"], boards if boards[1:] else boards[0], saved["pieces"]
        )
    state, count, _ = snapshots.read(
        start["snapshot"], book_of(rules), made_from(rules).fingerprint
    )
    recalled = [tuple(move) for move in start.get("moves", [])]
    return Game(
        rules, state.copy(), Resumed(state, count, recalled, start.get("unverified")), False
    )


def read_boards(rules: Ruleset, described: dict[str, Any]) -> list[Board]:
    each = described.get("boards", [described])
    return [rules.board(board["board"], layers=board.get("layers")) for board in each]


def _describe_boards(boards: list[Board]) -> dict[str, Any]:
    each = [{"board": b.rows()} | ({"layers": b.layers} if b.layers else {}) for b in boards]
    return each[0] if len(boards) == 1 else {"boards": each}


def _describe_entry(entry: Entry) -> list[object]:
    if isinstance(entry, Reseeded):
        return [{"seed": entry.seed}]
    if isinstance(entry, Applied):
        xy, symbols = entry.before.book.grid.xy, entry.before.book.tiles.symbols
        put = [[*xy(cell), symbols[code]] for cell, code in entry.change.put.items()]
        more = {"counters": dict(entry.change.counters), "advance": entry.change.advance}
        hit = [[*xy(cell)] for cell in entry.change.hit]
        return [{"put": put, "hit": hit} | {key: value for key, value in more.items() if value}]
    return [list(move) for move in moves_of(entry)]


def redo(game: Game, entry: Any) -> None:
    if isinstance(entry, list):
        game.play(entry)
    elif entry.get("seed") is not None:
        game._reseed(seed_from(entry["seed"]))  # noqa: SLF001
    else:
        put, counters = {(x, y): tile for x, y, tile in entry.get("put", [])}, entry.get("counters")
        game.apply(put, entry.get("hit"), counters=counters, advance=entry.get("advance", 0))
