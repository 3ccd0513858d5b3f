"""Opening a saved game."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from typing import Annotated, Any, NotRequired, TypedDict, cast

import msgspec
from msgspec import Meta

from rules_engine.core.play.clock.live import LiveGame
from rules_engine.core.play.game import Game
from rules_engine.core.play.ruleset import Ruleset
from rules_engine.loading.formats import upgrade
from rules_engine.loading.formats.document import checked_document
from rules_engine.loading.load import load_document
from rules_engine.loading.plugins.catalog import BUILT_IN, Catalog
from rules_engine.support import limits
from rules_engine.support.errors import PluginError, RulesEngineError, SaveError
from rules_engine.support.files import read_text
from rules_engine.support.wording import printable, quote


class _Board(TypedDict):
    board: list[str]
    layers: NotRequired[dict[str, list[list[int]]]]


class _Start(TypedDict, total=False):
    boards: list[_Board]
    snapshot: dict[str, Any]
    moves: list[list[int]]
    unverified: str


class _Change(TypedDict, total=False):
    put: list[tuple[int, int, str]]
    hit: list[tuple[int, int]]
    seed: int
    counters: dict[str, int]
    advance: int


class _Outcome(TypedDict):
    scores: list[int]
    over: bool
    winner: int | None
    counters: dict[str, int]


class _Save(TypedDict):
    plugins: list[str]
    rules: dict[str, Any]
    order: dict[str, list[str]]
    seed: int
    start: _Start
    pieces: list[str] | None
    moves: list[list[int] | _Change]
    outcome: _Outcome


def load_game(
    path: str | os.PathLike[str] | Mapping[str, Any], plugins: Iterable[object] = ()
) -> Game:
    """Open a saved game (a file, or `Game.as_dict`), replay it and verify its outcome.

    That of a live game gives a `LiveGame`. A save names the plugins that it needs but never
    imports them: install or give them. One from an earlier release that no longer replays opens
    with a warning, as `unverified`.
    """
    if isinstance(path, Mapping):
        return _open(dict(path), Catalog(plugins))
    if not isinstance(path, str | os.PathLike):
        raise SaveError(f"a saved game is a path or a dict, not {quote(path)}")
    text, name = read_text(path, limits.MAX_FILE_BYTES, SaveError), os.fspath(path)
    try:
        save = json.loads(text)
    except json.JSONDecodeError as error:
        why = f"not a whole saved game; it is cut short or damaged ({error.msg})"
        raise SaveError(f"{name}:{error.lineno}: {why}") from None
    except (RecursionError, ValueError):
        raise SaveError(f"{name}: not a saved game") from None
    try:
        return _open(save, Catalog(plugins))
    except SaveError as error:
        raise SaveError(f"{name}: {error}") from error.__cause__


def annotated(save: dict[str, Any], notes: dict[str, Any]) -> dict[str, Any]:
    """A save with a tool's own keys, which the engine ignores."""
    from rules_engine.core.play import saves

    return save | notes | {"checksum": saves.checksum(save | notes)}


def retimed(live: LiveGame, rules: Ruleset) -> LiveGame | None:
    """This frame under rules that differ only in their clock; None if they differ in more."""
    from rules_engine.core.play.clock import records

    return live if live.rules == rules else records.retimed(live, rules)


def _rules_in_order(save: _Save) -> dict[str, Any]:
    rules = dict(save["rules"])
    for name, keys in save["order"].items():
        if not isinstance(rules.get(name), dict) or set(keys) != set(rules[name]):
            raise SaveError(f"not a valid saved game: its order of {quote(name)} does not fit")
        rules[name] = {key: rules[name][key] for key in keys}
    return rules


def _load_rules(plugins: list[str], catalog: Catalog, data: dict[str, Any]) -> Ruleset:
    if plugins or catalog.broken or catalog.plugin_names != {BUILT_IN}:
        return load_document(replace(checked_document(data), needs=plugins), catalog)
    return _built_in_rules(json.dumps(data))


@lru_cache(maxsize=8)  # a server opens game after game of the same rules
def _built_in_rules(text: str) -> Ruleset:
    return load_document(replace(checked_document(json.loads(text)), needs=[]), Catalog())


def _open(save: Any, catalog: Catalog) -> Game:
    from rules_engine.core.play import saves  # hashlib is slow to import

    version = save.get("saved_game") if isinstance(save, dict) else None
    if type(version) is not int or version < 1:
        raise SaveError("not a saved game: 'saved_game' must hold its format's number")
    if version > saves.FORMAT:
        raise SaveError(f"saved in the newer format {version}; this engine reads {saves.FORMAT}")
    try:
        if save.get("checksum") != saves.checksum(save):
            raise SaveError("it was edited or damaged after it was saved: the checksum differs")
        msgspec.convert(save, _Save)
        for end in (save["start"], save["outcome"]):
            msgspec.convert(end.get("boards", [end]), Annotated[list[_Board], Meta(min_length=1)])
    except (msgspec.ValidationError, RecursionError, TypeError, ValueError) as error:
        raise SaveError(f"not a valid saved game: {error}") from None
    if "extends" in save["rules"]:
        raise SaveError("not a valid saved game: its rules must not extend another file")
    save = save | {"rules": _rules_in_order(save)}
    load = partial(_load_rules, save["plugins"], catalog)
    try:
        if version < saves.FORMAT:
            game = upgrade.game(save, load)
        elif "live" in save:
            from rules_engine.core.play.clock import records

            return cast(Game, records.verified(load(save["rules"]), save))
        else:
            game = saves.verified(load(save["rules"]), save)
    except (PluginError, SaveError):
        raise
    except RulesEngineError as error:
        raise SaveError(f"its rules or its start are not valid: {error}") from error
    if game.unverified:
        why = "this save is not verified, and opens at the position that it stored"
        warnings.warn(printable(f"{why}: {game.unverified}"), stacklevel=3)
    return game
