"""A live game as data: its views, keys, snapshots and saves."""

from __future__ import annotations

import binascii
import json
import zlib
from collections.abc import Mapping
from itertools import pairwise
from typing import Annotated, Any

import msgspec

from rules_engine.core.grid.match import Match, match_from, match_to
from rules_engine.core.play import saves, snapshots
from rules_engine.core.play.clock.inputs import Input, checked_buttons
from rules_engine.core.play.clock.live import LiveGame, redo, shown_game
from rules_engine.core.play.clock.table import Table, seated
from rules_engine.core.play.clock.world import World, first_world, new_seats, timings_of
from rules_engine.core.play.game import Game, state_of
from rules_engine.core.play.history import Resumed
from rules_engine.core.play.ruleset import Ruleset, book_of, made_from
from rules_engine.core.play.source import rules_in
from rules_engine.core.resolution.outcome import Outcome, fields_of
from rules_engine.core.resolution.progress import Progress, restored_progress, saved_progress
from rules_engine.core.resolution.state import State
from rules_engine.support.errors import RulesEngineError, SaveError
from rules_engine.support.limits import MAX_FILE_BYTES, MAX_FRAMES

_MATCH, _OUTCOME = 1, 2
_FAULTS = (ValueError, TypeError, LookupError, OverflowError, msgspec.MsgspecError, zlib.error)


class _Played(msgspec.Struct, forbid_unknown_fields=True):
    frames: Annotated[int, msgspec.Meta(ge=0, le=MAX_FRAMES)]
    inputs: str
    start: dict[str, Any] | None = None


def view(world: World, game: Game, player: int) -> dict[str, Any]:
    """`game` is how it stands."""
    seen, profile = game.view(player), made_from(game.rules).profile
    counters = seen["counters"].items()
    seen["counters"] = {k: v for k, v in counters if k.partition(".")[0] not in profile.hidden_live}
    boards: list[dict[str, Any]] = seen.get("boards", [seen])
    for seat, board in zip(world.seats, boards, strict=True):
        board |= seat.shown(seated(world.state, seat.board))
        board["marked"] = _marked(game, seat.board)
        dealer, turn = world.state.book.dealer, seat.turn
        is_landed = turn is not None and dealer is not None and turn.which == dealer.move >= 0
        board["next"] = board["preview"][bool(board["piece"]) or is_landed :]
    return seen | boards[player % len(boards)] | {"frame": world.frame}


def _marked(game: Game, board: int) -> list[list[int]]:
    cells, counters = [], game.counters
    for name, line in made_from(game.rules).profile.marks.items():
        at = counters.get(name, counters.get(f"{name}.{board}"))
        every = [[x, y] for y in range(game.rules.height) for x in range(game.rules.width)]
        cells += [cell for cell in every if cell[line == "row"] == at]
    return cells


def key(world: World) -> bytes:
    turns = [seat.turn and seat.turn.summary() for seat in world.seats]
    moving = [world.frame, [seat.saved() for seat in world.seats], turns]
    return seated(world.state, 0).key() + msgspec.msgpack.encode(moving)


def snapshot(world: World, rules: Ruleset) -> dict[str, Any]:
    seats = [[seat.saved(), seat.turn and saved_progress(seat.turn)] for seat in world.seats]
    moving = msgspec.msgpack.encode([world.frame, world.held, seats], enc_hook=_encoded)
    return snapshots.take(world.state, 0, made_from(rules).fingerprint, moving)


def resumed(rules: Ruleset, state: State, moving: bytes, events: bool) -> LiveGame:
    opening = Game(rules, state.copy(), Resumed(state.copy()), False)
    return LiveGame(opening, _world(state, moving), events)


def retimed(live: LiveGame, rules: Ruleset) -> LiveGame | None:
    both = (rules_in(made_from(each).data) | {"clock": None} for each in (live.rules, rules))
    if len({*map(json.dumps, both)}) > 1 or not rules.live:  # the order of keys counts
        return None
    state, _, moving = snapshots.read(
        live.snapshot(), book_of(rules), made_from(live.rules).fingerprint
    )
    world = _world(state, moving)
    table = Table(state, world.frame, None, timings_of(state))
    for seat in world.seats:
        table.sit(seat.board)
        seat.retime(table)
    return LiveGame(Game(rules, state.copy(), Resumed(state.copy()), False), world, live.events)


def _world(state: State, moving: bytes) -> World:
    def decoded(kind: int, data: memoryview) -> object:
        values = msgspec.msgpack.decode(data)
        if kind == _MATCH:
            return match_from(values, state.book.tiles, state.book.grid)
        return Outcome(values[0], values[1], values[2], tuple(values[3]))

    try:
        frame, held, stored = msgspec.msgpack.decode(moving, ext_hook=decoded)
        table, seats = Table(state, frame, None, timings_of(state)), new_seats(state)
        for seat, (saved, turn) in zip(seats, stored, strict=True):
            table.sit(seat.board)
            seat.restore(table, saved)
            blank = Progress(state.book.grid.size, len(state.book.tiles.keys))
            seat.turn = turn and restored_progress(blank, turn)
        return World(state, seats, frame, checked_buttons(tuple(held), state.book.players), None)
    except (*_FAULTS, RulesEngineError) as error:
        raise SaveError(f"not a valid snapshot: {error}") from None


def _encoded(value: Match | Outcome) -> msgspec.msgpack.Ext:
    kind, data = (
        (_MATCH, match_to(value)) if isinstance(value, Match) else (_OUTCOME, fields_of(value))
    )
    return msgspec.msgpack.Ext(kind, msgspec.msgpack.encode(data))


def record(live: LiveGame, first: World, inputs: list[Input]) -> dict[str, Any]:
    """Like with like, since that packs best: the frames between inputs, whose, and what."""
    frames = [first.frame, *(each.frame for each in inputs)]
    waits = [later - earlier for earlier, later in pairwise(frames)]
    columns = [waits, [each.player for each in inputs], [each.numbers for each in inputs]]
    packed = zlib.compress(msgspec.msgpack.encode(columns), 9)
    played = {"frames": live.frame, "inputs": binascii.b2a_base64(packed, newline=False).decode()}
    has_begun = first.frame > 0 or any(seat.wanted is not None for seat in first.seats)
    return played | ({"start": snapshot(first, live.rules)} if has_begun else {})


def describe(live: LiveGame, opening: Game, first: World, inputs: list[Input]) -> dict[str, Any]:
    save = opening.as_dict()
    save |= {"outcome": saves.outcome(shown_game(live, 0)), "live": record(live, first, inputs)}
    return save | {"checksum": saves.checksum(save)}


def restore(opening: Game, saved: object, events: bool) -> LiveGame:
    """Play a record again."""
    try:
        played, rules = msgspec.convert(saved, _Played), opening.rules
        if played.start is None:
            first = first_world(state_of(opening))
        else:
            state, _, moving = snapshots.read(
                played.start, book_of(rules), made_from(rules).fingerprint
            )
            first = _world(state, moving)
        packed = zlib.decompressobj().decompress(binascii.a2b_base64(played.inputs), MAX_FILE_BYTES)
        columns = msgspec.msgpack.decode(
            packed, type=tuple[list[int], list[int], list[tuple[int, ...]]]
        )
        frame, inputs = first.frame, []
        for wait, player, numbers in zip(*columns, strict=True):
            frame += wait
            if wait < 0 or frame > played.frames:
                raise ValueError("its inputs are out of order")
            inputs.append(Input(None, frame, player, numbers))
    except _FAULTS as error:
        raise SaveError(f"not a valid saved game: {error}") from None
    live = LiveGame(opening, first, False)
    try:
        redo(live, inputs, played.frames)
    except RulesEngineError as error:
        raise SaveError(f"frame {live.frame} does not replay: {error}") from error
    live.events = events
    return live


def verified(rules: Ruleset, save: Mapping[str, Any]) -> LiveGame:
    if save["moves"]:
        raise SaveError("not a valid saved game: a live one has inputs, not moves")
    live = restore(saves.restore(rules, dict(save), False), save["live"], True)
    saves.check_outcome(shown_game(live, 0), save["outcome"])
    return live
