"""The methods that docs/protocol.md promises."""

from __future__ import annotations

import itertools
import json
from collections.abc import Callable
from typing import Any, Literal, TypeVar

import rules_engine
from rules_engine import Game, LiveGame, Result, Ruleset, SaveError
from rules_engine.protocol import describe
from rules_engine.protocol.rpc import Json, ProtocolError
from rules_engine.toolkit import Catalog, board_view, load_document, parse_document

VERSION = 2

Cell = tuple[int, int]
Placement = tuple[int, int, str]
Rows = str | list[str | list[str | int]]
Language = Literal["toml", "yaml"]
_Held = TypeVar("_Held", Ruleset, Game, LiveGame, Result)


class Session:
    """The rulesets and games that a client has open, each under a handle.

    Plugins come with the catalog alone: no message can bring code.
    """

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._held: dict[int, Ruleset | Game | LiveGame | Result] = {}
        self._handles = itertools.count(1)

    def methods(self) -> dict[str, Callable[..., object]]:
        offered: list[Callable[..., object]] = [
            self.version, self.load, self.detect, self.resolve, self.shape, self.new_game,
            self.state, self.legal_moves, self.cells, self.play, self.apply, self.undo,
            self.suggest, self.save, self.load_game, self.snapshot, self.resume, self.copy,
            self.set_events, self.close,
        ]  # fmt: skip
        return {method.__name__: method for method in offered}

    def version(self) -> Json:
        return {"protocol": VERSION, "engine": rules_engine.__version__}

    def load(
        self,
        ruleset: str | None = None,
        text: str | None = None,
        format: Language = "toml",
        overrides: dict[str, Any] | None = None,
    ) -> Json:
        if ruleset is not None and text is None:
            rules = self.load_named(ruleset, overrides)
        elif text is not None and ruleset is None:
            rules = self.load_text(text, format, overrides)
        else:
            raise ProtocolError("give either 'ruleset' (a name or a path) or 'text'")
        return {"rules": self.hold(rules)} | describe.ruleset(rules)

    def detect(self, rules: int, board: Rows, at: Cell | None = None) -> Json:
        matches = self.held(rules, Ruleset).detect(board, at)
        return {"matches": [match.as_dict() for match in matches]}

    def resolve(
        self,
        rules: int,
        board: Rows,
        layers: dict[str, Rows] | None = None,
        seed: int | None = None,
        counters: dict[str, int] | None = None,
        put: list[Placement] | None = None,
        hit: list[Cell] | None = None,
        events: bool = True,
        steps: int | None = None,
        resume: int | None = None,
    ) -> Json:
        ruleset = self.held(rules, Ruleset)
        earlier = None if resume is None else self.held(resume, Result)
        result = ruleset.resolve(
            ruleset.board(board, layers=layers), seed, events, counters, _by_cell(put), hit,
            steps=steps, resume=earlier,
        )  # fmt: skip
        if resume is not None:
            self.close(resume)
        rest = {
            "finished": result.finished,
            "resume": None if result.finished else self.hold(result),
        }
        return result.as_dict() | board_view(result.board) | rest

    def shape(self, rules: int, piece: str) -> Json:
        shape = self.held(rules, Ruleset).shape(piece)
        return {"shape": shape and shape.as_dict()}

    def new_game(
        self,
        rules: int,
        seed: int | None = None,
        board: str | list[Any] | None = None,
        pieces: list[str] | None = None,
        events: bool = True,
        player: int | Literal["auto"] | None = None,
        scores: list[int] | None = None,
        counters: dict[str, int] | None = None,
    ) -> Json:
        game = self.held(rules, Ruleset).new_game(
            seed, board, pieces, events, player=player, scores=scores, counters=counters
        )
        return self.state(self.hold(game))

    def state(self, game: int, player: int | None = None) -> Json:
        playing = self.held(game, Game)
        return {"game": game} | playing.view(playing.player if player is None else player)

    def legal_moves(self, game: int) -> Json:
        return {"moves": self.held(game, Game).legal_moves()}

    def cells(self, game: int, move: list[int]) -> Json:
        return {"cells": self.held(game, Game).cells(move)}

    def play(self, game: int, move: list[int]) -> Json:
        playing = self.held(game, Game)
        return describe.turn(playing.play(move), playing) | self.state(game)

    def apply(
        self,
        game: int,
        put: list[Placement] | None = None,
        hit: list[Cell] | None = None,
        counters: dict[str, int] | None = None,
        advance: int = 0,
    ) -> Json:
        playing = self.held(game, Game)
        result = playing.apply(_by_cell(put), hit, counters=counters, advance=advance)
        return describe.turn(result, playing) | self.state(game)

    def undo(self, game: int) -> Json:
        self.held(game, Game).undo()
        return self.state(game)

    def suggest(
        self, game: int, bot: str, options: dict[str, Any] | None = None, seed: int | None = None
    ) -> Json:
        return self.suggestion(self.held(game, Game), bot, options, seed)

    def save(self, game: int) -> Json:
        # As text, because another language might round its numbers, and so spoil its checksum.
        return {"save": json.dumps(self.either(game).as_dict())}

    def load_game(self, save: str) -> Json:
        game = self.open_save(save)
        rules = {"rules": self.hold(game.rules)} | describe.ruleset(game.rules)
        trust = {"verified": isinstance(game, LiveGame) or not game.unverified, "given": game.given}
        return rules | self.state(self.hold(game)) | trust

    def snapshot(self, game: int) -> Json:
        return {"snapshot": self.either(game).snapshot()}

    def resume(self, rules: int, snapshot: dict[str, Any], events: bool = True) -> Json:
        return self.state(self.hold(self.held(rules, Ruleset).resume(snapshot, events)))

    def copy(self, game: int, seed: int | None = None) -> Json:
        return self.state(self.hold(self.held(game, Game).copy(seed)))

    def set_events(self, game: int, events: bool) -> Json:
        self.either(game).events = events
        return {}

    def close(self, handle: int) -> Json:
        if self._held.pop(handle, None) is None:
            raise ProtocolError(f"nothing is open under the handle {handle}")
        return {}

    # The rest is for subclasses, not for clients.

    def load_named(self, name: str, overrides: Json | None) -> Ruleset:
        return rules_engine.load(name, self.catalog.given, overrides)

    def load_text(self, text: str, language: Language, overrides: Json | None) -> Ruleset:
        return load_document(parse_document(text, f"untitled.{language}"), self.catalog, overrides)

    def suggestion(self, game: Game, bot: str, options: Json | None, seed: int | None) -> Json:
        return {"move": game.suggest(game.rules.bot(**{**(options or {}), "type": bot}), seed)}

    def open_save(self, save: str) -> Game | LiveGame:
        try:
            data = json.loads(save)
        except (ValueError, RecursionError):
            data = None
        if not isinstance(data, dict):  # load_game would take a string for a path
            raise SaveError("not a whole saved game; give the text that 'save' returned")
        return rules_engine.load_game(data, self.catalog.given)

    def hold(self, value: Ruleset | Game | LiveGame | Result) -> int:
        handle = next(self._handles)
        self._held[handle] = value
        return handle

    def replace(self, handle: int, game: LiveGame) -> None:
        self._held[handle] = game

    def either(self, handle: int) -> Game | LiveGame:
        live = self._held.get(handle)
        return live if isinstance(live, LiveGame) else self.held(handle, Game)

    def held(self, handle: int, kind: type[_Held]) -> _Held:
        value = self._held.get(handle)
        if isinstance(value, LiveGame) and kind is Game:
            raise ProtocolError("this method is for games by turns, and that one is live")
        if not isinstance(value, kind):
            raise ProtocolError(f"no {kind.__name__.lower()} is open under the handle {handle}")
        return value


def _by_cell(put: list[Placement] | None) -> dict[Cell, str]:
    return {(x, y): symbol for x, y, symbol in put or []}
