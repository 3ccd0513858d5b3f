"""The snapshot format: a position without its history, as a little JSON."""

from __future__ import annotations

import binascii
import hashlib
import json
import zlib
from collections.abc import Mapping
from typing import Annotated, Any

import msgspec

from rules_engine.core.grid.board import layers_of, make_board
from rules_engine.core.play.source import rules_in
from rules_engine.core.resolution.future import Future
from rules_engine.core.resolution.outcome import Outcome, Verdict, fields_of
from rules_engine.core.resolution.rulebook import Rulebook
from rules_engine.core.resolution.state import Side, State
from rules_engine.support.chance import seed_from
from rules_engine.support.errors import RulesEngineError, SaveError
from rules_engine.support.integers import LARGEST, SMALLEST
from rules_engine.support.limits import MAX_FILE_BYTES, MAX_LAYER_VALUE, MAX_MOVES
from rules_engine.support.wording import quote

FORMAT = 2

_Count = Annotated[int, msgspec.Meta(ge=0, lt=2**47)]
_Number = Annotated[int, msgspec.Meta(ge=SMALLEST, le=LARGEST)]
_Codes = tuple[_Count, ...]
_CODES = bytes(range(256))


class _Side(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    cells: bytes
    layers: bytes
    piece: _Codes
    dealt: _Count


class _Position(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    sides: list[_Side]
    memory: dict[str, _Number]  # the slots that are not as they start, by name
    player: _Count
    path: _Codes
    unfinished: list[_Count] | None
    outcome: tuple[Verdict, _Count | None, str, _Codes] | None
    seed: str  # in hexadecimal, since it may pass 64 bits
    known: list[_Codes]
    first: _Count
    endless: bool
    draws: _Count
    moves: _Count
    moving: bytes = b""  # what a live game adds


_decode = msgspec.msgpack.Decoder(_Position).decode


def fingerprint(data: Mapping[str, Any], book: Rulebook) -> str:
    """Equal for rulesets that differ only in what changes no rule."""
    rules = rules_in(data)
    tables = rules["tiles"].items() if isinstance(rules["tiles"], dict) else ()
    return digest(rules | {"tiles": {symbol: each for symbol, each in tables if each}}, book)


def digest(rules: Mapping[str, Any], book: Rulebook) -> str:
    orders = [book.tiles.symbols, book.tiles.layers, list(book.memory.named)]
    return hashlib.sha256(json.dumps([rules, orders], sort_keys=True).encode()).hexdigest()[:16]


def take(state: State, moves: int, rules: str, moving: bytes = b"") -> dict[str, Any]:
    _, memory, player, _, path, future, _, draws, unfinished, outcome, _ = state.fields()
    sides = [
        _Side(s.board.codes(), bytes(layers_of(s.board)), s.piece, s.dealt)
        for s in state.every_side()
    ]
    layout = state.book.memory
    slots = {name: memory[i] for name, i in layout.every.items() if memory[i] != layout.start[i]}
    ending = outcome and fields_of(outcome)
    position = _Position(
        sides, slots, player, path, unfinished, ending, f"{future.seed:x}", future.known,
        future.first, future.endless, draws, moves, moving,
    )  # fmt: skip
    return pack(position, rules)


def pack(position: object, rules: str) -> dict[str, Any]:
    packed = zlib.compress(msgspec.msgpack.encode(position))
    text = binascii.b2a_base64(packed, newline=False).decode()
    return {"snapshot": FORMAT, "rules": rules, "state": text, "check": _check(text)}


def read(snapshot: object, book: Rulebook, rules: str) -> tuple[State, int, bytes]:
    """The state, how many moves led to it, and what a live game adds."""
    try:
        position = _decode(unpack(snapshot, rules))
        return _state(position, book), position.moves, position.moving
    except SaveError:
        raise
    except (ValueError, msgspec.MsgspecError, RulesEngineError) as error:
        raise SaveError(f"not a valid snapshot: {error}") from None


def unpack(snapshot: object, rules: str) -> bytes:
    if not isinstance(snapshot, Mapping) or type(snapshot.get("snapshot")) not in (int, float):
        raise SaveError(f"a snapshot is the dict from Game.snapshot(), not {quote(snapshot)}")
    if snapshot["snapshot"] != FORMAT:
        found = quote(snapshot["snapshot"])
        raise SaveError(f"this snapshot has format {found}; this engine reads {FORMAT}")
    if snapshot.keys() != {"snapshot", "rules", "state", "check"}:
        raise SaveError("this snapshot was edited: its keys are snapshot, rules, state and check")
    text = snapshot["state"]
    if not (isinstance(text, str) and text.isascii() and snapshot["check"] == _check(text)):
        raise SaveError("this snapshot was cut short, edited or damaged: its check differs")
    if snapshot["rules"] != rules:
        raise SaveError("this snapshot was taken under other rules")
    try:
        return zlib.decompressobj().decompress(binascii.a2b_base64(text), MAX_FILE_BYTES)
    except (ValueError, zlib.error) as error:
        raise SaveError(f"not a valid snapshot: {error}") from None


def _check(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


def _state(saved: _Position, book: Rulebook) -> State:
    _need(len(saved.sides) == (book.players if book.boards_each else 1), "boards")
    _need(saved.memory.keys() <= book.memory.every.keys(), "counters")
    _need(saved.player < book.players, "player")
    _need(max((0, *saved.path, *(saved.unfinished or ()))) < book.grid.size, "path")
    outcome = saved.outcome and Outcome(*saved.outcome)
    _need(outcome is None or max((outcome.winner or 0, *outcome.losers)) < book.players, "winner")
    future = Future(seed_from(int(saved.seed, 16)), saved.known, saved.first, saved.endless)
    _check_pieces(saved, future, book)
    sides = [_side(side, book) for side in saved.sides]
    own = sides[saved.player % len(sides)]
    state = State(
        book,
        (
            own.board, book.memory.start, saved.player, own.piece, saved.path, future, own.dealt,
            saved.draws, saved.unfinished, outcome, tuple(sides) if book.boards_each else (),
        ),
    )  # fmt: skip
    for name, value in saved.memory.items():
        state.memory[book.memory.every[name]] = value
    return state


def _side(saved: _Side, book: Rulebook) -> Side:
    cells, layers, size = saved.cells, saved.layers, book.grid.size
    _need(len(cells) == size and _all_below(cells, len(book.tiles.symbols)), "board")
    _need(len(layers) == size * len(book.tiles.layers), "layers")
    _need(_all_below(layers, MAX_LAYER_VALUE + 1), "layers")
    board = make_board(book.tiles, book.grid, cells, layers)
    return Side(board, saved.piece, saved.dealt)


def _check_pieces(saved: _Position, future: Future, book: Rulebook) -> None:
    dealer, hands = book.dealer, [side.piece for side in saved.sides]
    if dealer is None:
        _need(not saved.known and not any(hands), "pieces")
        return
    counts = (0, 1, 2) if dealer.hand == 1 else (0, dealer.hand)  # a second piece is on hold
    _need(all(len(hand) / dealer.size in counts for hand in hands), "pieces")
    _need(all(any(hand) for hand in hands if hand), "pieces")
    _need(all(len(piece) == dealer.size and all(piece) for piece in saved.known), "pieces")
    codes = [code for piece in hands + saved.known for code in piece]
    _need(max(codes, default=0) < len(book.tiles.symbols), "pieces")
    _need(all(side.dealt >= saved.first for side in saved.sides), "pieces")
    numbers = [side.dealt for side in saved.sides]
    _need(max(numbers) - min(numbers) <= MAX_MOVES, "pieces")
    if dealer.bagful and saved.known:
        future.piece(dealer, saved.first + len(saved.known))  # it fails if no bag holds them


def _all_below(values: bytes, bound: int) -> bool:
    return not values.translate(None, _CODES[:bound])


def _need(fits: bool, what: str) -> None:
    if not fits:
        raise ValueError(f"the rules do not allow its {what}")
