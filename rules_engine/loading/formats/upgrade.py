"""Upgrading what earlier releases stored. Nothing else knows that their formats existed.

Rulesets of format 1, saves of formats 1 and 2 and snapshots of format 1 belong together.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from rules_engine.core.grid.board import overwrite
from rules_engine.core.play.game import Game, state_of
from rules_engine.core.play.history import Resumed
from rules_engine.core.play.ruleset import Ruleset, book_of, game_at, made_from
from rules_engine.core.play.source import rules_in
from rules_engine.core.resolution.outcome import (
    OUT_OF_PIECES,
    STUCK,
    Outcome,
    fields_of,
    outcome_for,
)
from rules_engine.core.resolution.state import Side
from rules_engine.loading.formats.document import Document, read_document
from rules_engine.support.errors import RulesEngineError, RulesetError, SaveError

_OLD = 1
_BEFORE_A_STEP = {"chain", "matches", "matched", "points"}
_BEFORE_A_TURN = {"played", "origin", "move", "placed", "score"}
_FORMULAS = ("when", "where", "requires", "count", "by")
_WORD = re.compile(r"""(\w+|"[^"]*"|'[^']*')""")
# The bundled rulesets whose rules have changed since, as they were.
_TEXTS = Path(__file__).with_name("format_1")


def is_old(data: Mapping[str, Any], otherwise: bool = False) -> bool:
    return bool(data["format"] == _OLD) if "format" in data else otherwise


def old_texts() -> dict[str, Path]:
    return {path.stem: path for path in _TEXTS.glob("*.toml")}


def as_it_was(document: Document) -> Document:
    """The text that a bundled ruleset had; any other as it is."""
    path = old_texts().get(Path(document.file or "").stem) if document.needs == () else None
    return replace(read_document(path), needs=()) if path else document


def as_written_then(document: Document) -> Document:
    """A document that loads as it did."""
    then = as_it_was(document)
    return replace(then, data=then.data | {"format": _OLD})


def goal_as_it_was(goal: Any) -> Any:
    """A puzzle's goal said `chain`, where it now says `chain()`."""
    return json.loads(re.sub(r"\b(?!count\b)(\w+)\(\)", r"\1", json.dumps(goal)))


def rules(data: dict[str, Any]) -> None:
    """Spell out the old defaults, where today's differ. The data is yet to be checked."""
    del data["format"]
    moves = _moves(data)
    effects, loop = _tables(data.get("effects")), dict[str, object]()
    if effects and not any(effect.get("type") in ("clear", "guard") for effect in effects):
        loop["clear"] = False
    if "effects" not in data and any(move.get("merges") for move in moves):
        data["effects"] = [{"type": "clear"}]
    for part in moves + effects:
        if part.get("type") == "tap":
            part.setdefault("remember", False)
            loop |= {"scan": "board", "cascade": True}
        elif part.get("type") == "create" and "rules" in part:
            part.setdefault("replace", False)
    if loop and isinstance(own := data.get("loop", {}), dict):
        data["loop"] = loop | own
    _write_zeros(data)


@contextmanager
def zeros_written(data: dict[str, Any]) -> Iterator[None]:
    """Old rules may load only so, but their fingerprint is of their own words."""
    replaced = _write_zeros(data)
    yield
    for holder, key, text in reversed(replaced):
        holder[key] = text


def _write_zeros(data: dict[str, Any]) -> list[tuple[Any, Any, str]]:
    """For words that were rightly 0 where they stood, and are now refused. Gives what was there."""
    own = data["counters"] if isinstance(data.get("counters"), dict) else {}
    early = [data.get("start"), *(move.get("effects") for move in _moves(data))]
    places = [(early, _BEFORE_A_STEP), (data.get("start"), _BEFORE_A_TURN)]
    if type(data.get("players", 1)) is int:
        sections = [each for key, each in data.items() if key not in ("tiles", "kinds")]
        places.append((sections, {"mine"}))
    replaced = []
    for place, words in places:
        zeros = dict.fromkeys(words - {*own}, "false")
        for holder, key in _formulas(place):
            replaced.append((holder, key, holder[key]))
            holder[key] = "".join(zeros.get(word, word) for word in _WORD.split(holder[key]))
    return replaced


def _formulas(data: Any, are_weights: bool = False) -> Iterator[tuple[Any, Any]]:
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            if isinstance(value, str) and (are_weights or key in _FORMULAS):
                yield data, key
            else:
                yield from _formulas(value, key == "weights")


def _moves(data: dict[str, Any]) -> list[dict[str, Any]]:
    return _tables(data["move"] if isinstance(data.get("move"), list) else [data.get("move")])


def _tables(value: object) -> list[dict[str, Any]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def snapshot(stored: object, now: Ruleset, former: Callable[[], list[Ruleset]]) -> object:
    """`former` gives what the ruleset's files may have come to then."""
    if not (isinstance(stored, (dict, Mapping)) and stored.get("snapshot") == _OLD):
        return stored
    known_as = str(stored.get("rules"))
    for then in [*former(), now]:
        if known_as in _fingerprints(then):
            return _snapshot(stored, known_as, then, now)
    return _snapshot(stored, made_from(now).fingerprint, now, now)


def _fingerprints(rules: Ruleset) -> Iterator[str]:
    """They hung on how `tiles` was spelt, which giving a tile a look has since changed."""
    from rules_engine.core.play import snapshots

    data = rules_in(made_from(rules).data)
    spellings = [data["tiles"]]
    if isinstance(data["tiles"], dict) and not any(data["tiles"].values()):
        spellings += [[*data["tiles"]], "".join(data["tiles"]), " ".join(data["tiles"])]
    return (snapshots.digest(data | {"tiles": each}, book_of(rules)) for each in spellings)


def _snapshot(stored: Mapping[str, Any], known_as: str, then: Ruleset, now: Ruleset) -> object:
    from rules_engine.core.play import snapshots  # hashlib is slow to import

    packed = snapshots.unpack({**stored, "snapshot": snapshots.FORMAT}, known_as)
    try:
        sides, memory, player, path, unfinished, ending, seed, known, *rest = (
            msgspec.msgpack.decode(packed)
        )
        drawn = ending and ending[0] == "draw" and ending[2] not in (STUCK, OUT_OF_PIECES)
        ending = ending and fields_of(_outcome(now, ending[1], ending[2], drawn))
        slots = zip(book_of(then).memory.every, memory, strict=True)
        named = {name: value for name, value in slots if name in book_of(now).memory.every}
        codes = _codes(then, now)
        sides = [
            [bytes(codes[c] for c in cells), layers, [codes[c] for c in piece], dealt]
            for cells, layers, piece, dealt, *_ in sides
        ]
        known = [[codes[code] for code in piece] for piece in known]
        position = [sides, named, player, path, unfinished, ending, seed, known, *rest]
        return snapshots.pack(position, made_from(now).fingerprint)
    except (ValueError, TypeError, LookupError, msgspec.MsgspecError) as error:
        raise SaveError(f"not a valid snapshot: {error}") from None


def _codes(then: Ruleset, now: Ruleset) -> list[int]:
    """A bundled game's new tile comes before those of a ruleset that extends it."""
    codes = {tile.symbol: tile.code for tile in now.tiles}
    return [0] + [codes.get(tile.symbol, len(codes) + 1) for tile in then.tiles]


def _outcome(rules: Ruleset, winner: int | None, reason: str, draw: bool = False) -> Outcome:
    return outcome_for(rules.players, winner, reason, draw, ())


def game(save: dict[str, Any], load: Callable[[dict[str, Any]], Ruleset]) -> Game:
    """An old save, played again; or else at the position that it stored, unverified."""
    from rules_engine.core.play import saves

    loaded, refusals = _as_far_as_allowed(save["rules"] | {"format": _OLD}, load)
    if stored := save["start"].get("snapshot"):
        upgraded = _snapshot(stored, stored.get("rules"), loaded, loaded)
        save = save | {"start": save["start"] | {"snapshot": upgraded}}
    if refusals:
        return _at_its_outcome(loaded, save, f"it goes on without rules now refused ({refusals})")
    try:
        return saves.verified(loaded, save)
    except SaveError as error:
        return _at_its_outcome(loaded, save, str(error))


def _as_far_as_allowed(
    data: dict[str, Any], load: Callable[[dict[str, Any]], Ruleset]
) -> tuple[Ruleset, str]:
    try:
        return load(data), ""
    except RulesetError as error:
        problem, data = error.problems[0], deepcopy(data)
        names = problem.key.split(".")
        if names[0] in ("tiles", "kinds", "board") or not _delete(data, names):
            raise
    loaded, more = _as_far_as_allowed(data, load)
    return loaded, "; ".join(filter(None, [str(problem), more]))


def _delete(holder: Any, names: list[str]) -> bool:
    """As little as will do. An effect goes whole, since without its condition it might do harm."""
    with suppress(LookupError, ValueError, TypeError):
        place: Any = int(names[0]) if isinstance(holder, list) else names[0]
        whole = (
            isinstance(holder, list) and names[1:2] != ["effects"] and names[1:2] != ["requires"]
        )
        if whole or not _delete(holder[place], names[1:]):
            del holder[place]
        return True
    return False


def _at_its_outcome(loaded: Ruleset, save: dict[str, Any], why: str) -> Game:
    """A save says what can be seen. The mover, the pieces and the chance follow from its moves."""
    from rules_engine.core.play import saves

    played, end = saves.start_of(loaded, save), save["outcome"]
    for entry in save["moves"]:
        state_of(played).outcome = None
        try:
            saves.redo(played, entry)
        except RulesEngineError:
            state_of(played).skip_pieces(isinstance(entry, list))
            if isinstance(entry, list):
                state_of(played).pass_turn()
    state, boards = state_of(played).copy(), saves.read_boards(loaded, end)
    overwrite(state.board, boards[state.player % len(boards)])
    sides = zip(state.sides, boards, strict=False)
    state.sides = tuple(Side(board, side.piece, side.dealt) for side, board in sides)
    memory = state.book.memory
    memory.write_scores(state.memory, end["scores"])
    memory.write(state.memory, {k: v for k, v in end["counters"].items() if k in memory.named})
    if (played.over, played.winner) != (end["over"], end["winner"]):
        state.outcome = _outcome(loaded, end["winner"], "as it was saved") if end["over"] else None
    moves = [tuple(entry) for entry in save["moves"] if isinstance(entry, list)]
    return game_at(loaded, Resumed(state, len(moves), moves, why))
