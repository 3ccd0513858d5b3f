"""The saved-game format: a game is its rules, its start and what was done since."""

from __future__ import annotations

import hashlib
import json
import os
from typing import TYPE_CHECKING, Any

from rules_engine.core import history, symbols
from rules_engine.core.errors import RulesEngineError, SaveError
from rules_engine.core.referee import HostChange
from rules_engine.core.text import quote, write_text

if TYPE_CHECKING:
    from rules_engine.core.board import Board
    from rules_engine.core.game import Game
    from rules_engine.core.ruleset import Ruleset

FORMAT = 1

# The order of these tables matters, and JSON tools do not keep it, so a save lists it.
_ORDERED_TABLES = ("tiles", "kinds", "layers", "counters")


def record(game: Game) -> dict[str, Any]:
    """All but the rules."""
    start = history.start(game._position)
    if start._entry is not None:
        raise SaveError("a bot's copy of a game has no history to save")
    names, future = start.board._tiles.symbols, start._future
    pieces = [symbols.join([names[code] for code in piece]) for piece in future.known]
    return {
        "seed": future.seed,
        "start": _describe_board(start.board),
        "pieces": None if future.endless else pieces,
        "moves": [_describe_entry(entry, start.board) for entry in history.entries(game._position)],
    }


def outcome(game: Game) -> dict[str, Any]:
    result = {"scores": game.scores, "over": game.over, "winner": game.winner}
    return result | {"counters": game.counters} | _describe_board(game.board)


def checksum(save: dict[str, Any]) -> str:
    content = {key: value for key, value in save.items() if key != "checksum"}
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def describe(game: Game) -> dict[str, Any]:
    rules = game.rules.as_dict()
    order = {name: [*rules[name]] for name in _ORDERED_TABLES if isinstance(rules.get(name), dict)}
    save = {"saved_game": FORMAT, "plugins": game.rules.plugins, "rules": rules, "order": order}
    save |= record(game) | {"outcome": outcome(game)}
    return save | {"checksum": checksum(save)}


def write(game: Game, path: str | os.PathLike[str]) -> None:
    if not isinstance(path, str | os.PathLike):
        raise SaveError(f"a game is saved to a path, not to {quote(path)}")
    lines = [f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in describe(game).items()]
    try:
        write_text(path, "{\n" + ",\n".join(lines) + "\n}\n")
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise SaveError(f"{os.fspath(path)}: cannot save: {cause}") from None


def restore(rules: Ruleset, saved: dict[str, Any], events: bool) -> Game:
    """Play a record again."""
    board = rules.board(saved["start"]["board"], layers=saved["start"].get("layers"))
    game = rules.new_game(saved["seed"], board, saved["pieces"], events=False)
    for number, entry in enumerate(saved["moves"], 1):
        try:
            game._redo(_read_entry(entry, board))
        except RulesEngineError as error:
            raise SaveError(f"move {number} does not replay: {error}") from error
    game.events = events
    return game


def _describe_board(board: Board) -> dict[str, Any]:
    return {"board": board.rows()} | ({"layers": board.layers} if board.layers else {})


def _describe_entry(entry: object, board: Board) -> object:
    if isinstance(entry, HostChange):
        width, names = board.width, board._tiles.symbols
        return {
            "put": [[cell % width, cell // width, names[code]] for cell, code in entry.put.items()],
            "hit": [[cell % width, cell // width] for cell in entry.hit],
        }
    return list(entry) if isinstance(entry, tuple) else {"seed": entry}


def _read_entry(entry: Any, board: Board) -> object:
    if isinstance(entry, list):
        return tuple(entry)
    if entry.get("seed") is not None:
        return entry["seed"]
    return HostChange(
        board, {(x, y): tile for x, y, tile in entry.get("put", [])}, entry.get("hit")
    )
