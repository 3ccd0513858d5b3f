"""The protocol as the studio speaks it: kept from the disk, and with the page's own methods.

Those are named `studio.*` and are UNSTABLE: they change whenever the page does.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict

from rules_engine import Game, LimitError, Random, RulesEngineError, Ruleset, RulesetError
from rules_engine.protocol import describe
from rules_engine.protocol.hand import Action, Hand
from rules_engine.protocol.rpc import Json
from rules_engine.protocol.session import Cell, Language, Rows, Session
from rules_engine.studio import examples
from rules_engine.studio.simulator import Simulator
from rules_engine.studio.source import SourceFile, check_parent, read_ruleset, version_of
from rules_engine.toolkit import Catalog, load_document, parse_document, run_examples, source_of

_MOST_CELLS = 64 * 64  # more would make the browser crawl
_SAMPLE_MOVES = 14


class StudioSession(Session):
    def __init__(self, catalog: Catalog, ruleset: str | None = None) -> None:
        """A bundled `ruleset` opens as a copy; only a path gives the page a file to write."""
        super().__init__(catalog)
        self._bundled = ruleset if ruleset and catalog.find("ruleset", ruleset) else None
        self._file = None
        if ruleset is not None and self._bundled is None:
            if not os.path.exists(ruleset):
                missing = catalog.explain_missing("ruleset", ruleset)
                raise RulesetError(f"{ruleset}: no such file, and {missing}")
            self._file = SourceFile(ruleset)
        self._run = os.urandom(8).hex()
        self._hands: dict[int, Hand] = {}
        self.simulator = Simulator()

    def methods(self) -> dict[str, Callable[..., object]]:
        unstable: list[Callable[..., object]] = [
            self.about, self.poll, self.write, self.gallery, self.bundled, self.open, self.verdicts,
            self.replay, self.choices, self.gesture, self.board, self.add_example, self.simulate,
            self.progress, self.cancel,
        ]  # fmt: skip
        return super().methods() | {f"studio.{method.__name__}": method for method in unstable}

    def load_named(self, name: str, overrides: Json | None) -> Ruleset:
        self._bundled_path(name)
        offered = [os.path.realpath(offer.value) for offer in self.catalog.offers("ruleset")]
        if self._file and os.path.realpath(self._file.path) in offered:
            # A request could save any `extends` there, and then have it followed unchecked.
            raise RulesetError("while a bundled file is being edited, the studio loads only text")
        return super().load_named(name, overrides)

    def load_text(self, text: str, language: Language, overrides: Json | None) -> Ruleset:
        document = parse_document(text, self._file_name(language))
        check_parent(document, self.catalog, self._file)
        return load_document(document, self.catalog, overrides)

    def close(self, handle: int) -> Json:
        self._hands.pop(handle, None)
        return super().close(handle)

    def about(self) -> Json:
        return {
            "file": self._file and self._file.path,
            "bundled": self._bundled,
            "bots": self.catalog.names("bot"),
        }

    def poll(self, version: str = "") -> Json:
        """The file's text unless it has this version, and `run`, which a restart changes."""
        news: Json = {"run": self._run}
        if self._file is not None:
            try:
                text = self._file.read()
            except RulesEngineError as error:
                return news | {"unreadable": str(error)}
            if version_of(text) != version:
                news |= {"text": text, "version": version_of(text)}
        return news

    def write(self, text: str, version: str) -> Json:
        if self._file is None:
            raise RulesEngineError("the studio was started without a file, so it writes none")
        self._file.write(text, version)
        return {"version": version_of(text)}

    def gallery(self) -> Json:
        games = []
        for name in sorted(self.catalog.names("ruleset")):
            with suppress(RulesEngineError):  # a plugin's broken ruleset must not hide the rest
                rules = _drawable(self.load_named(name, None))
                games.append(_describe(rules) | {"id": name, "grid": _sample(rules)})
        return {"games": games}

    def bundled(self, name: str) -> Json:
        path = self._bundled_path(name)
        return {"file": os.path.basename(path), "text": read_ruleset(path)}

    def open(self, text: str, format: Language = "toml") -> Json:
        """`load`, for a ruleset that the page can draw and deal."""
        rules = _drawable(self.load_text(text, format, None))
        description = _describe(rules)
        if description["playable"]:
            rules.new_game(seed=0)
        return description | {"rules": self.hold(rules), "file": self._file_name(format)}

    def verdicts(self, rules: int) -> Json:
        verdicts = run_examples(self.held(rules, Ruleset))
        failures = [asdict(failure) for verdict in verdicts for failure in verdict.failures]
        failed = sum(bool(verdict.failures) for verdict in verdicts)
        return {"total": len(verdicts), "failed": failed, "problems": failures}

    def replay(
        self, rules: int, moves: list[list[int]], seed: int | None = None, board: Rows | None = None
    ) -> Json:
        """A new game with as many of these moves as the rules still allow."""
        ruleset = self.held(rules, Ruleset)
        for_each = board is not None and source_of(ruleset).profile.boards_each
        game = ruleset.new_game(
            seed, [board] * ruleset.players if for_each else board, player=_mover(ruleset, board)
        )
        with suppress(RulesEngineError):
            for move in moves:
                game.play(move)
        return self.state(self.hold(game)) | {"moves": game.moves}

    def choices(self, game: int) -> Json:
        playing = self.held(game, Game)
        return {"choices": [{"move": m, "cells": playing.cells(m)} for m in playing.legal_moves()]}

    def gesture(self, game: int, action: Action, pair: Cell = (0, 0)) -> Json:
        if game not in self._hands:
            self._hands[game] = Hand(self.held(game, Game))
        return self._hands[game].do(action, pair)

    def board(self, rules: int, board: Rows | None = None) -> Json:
        return describe.board(self.held(rules, Ruleset).board(board))

    def add_example(
        self, text: str, board: Rows, name: str = "", format: Language = "toml"
    ) -> Json:
        rules = self.load_text(text, format, None)
        number = len(source_of(rules).examples) + 1
        example = examples.example_of(rules, rules.board(board), name or f"example {number}")
        return {"text": examples.add_example(text, self._file_name(format), example)}

    def simulate(self, rules: int, games: int, bots: list[str], seed: int | None = None) -> None:
        self.simulator.start(self.held(rules, Ruleset), games, bots, seed)

    def progress(self) -> Json:
        return self.simulator.progress()

    def cancel(self) -> None:
        self.simulator.cancel()

    def _file_name(self, language: Language) -> str:
        return self._file.path if self._file else f"untitled.{language}"

    def _bundled_path(self, name: str) -> str:
        offer = self.catalog.find("ruleset", name)
        if offer is None:
            raise RulesetError(self.catalog.explain_missing("ruleset", name))
        return str(offer.value)


def _mover(rules: Ruleset, board: Rows | None) -> int:
    """By the marks on a painted board, if they say."""
    try:
        return 0 if board is None else rules.new_game(0, board, player="auto").player
    except RulesEngineError:
        return 0


def _drawable(rules: Ruleset) -> Ruleset:
    if rules.width * rules.height > _MOST_CELLS:
        raise LimitError(
            f"a {rules.width}x{rules.height} board is too large for the studio, "
            f"which draws at most {_MOST_CELLS:,} cells"
        )
    return rules


def _describe(rules: Ruleset) -> Json:
    source = source_of(rules)
    return describe.ruleset(rules) | {
        "description": rules.description,
        "playable": rules.playable,
        "gravity": "down" if rules.gravity == "other" else rules.gravity,
        "boards": rules.players if source.profile.boards_each else 1,
        "shaped": source.profile.pieces is not None,
        "labels": source.profile.labels,
        "portals": source.profile.portals,
        "detectors": source.profile.detectors,
        "examples": [
            {"name": example.get("name", f"example {number}"), "board": example["board"]}
            for number, example in enumerate(source.examples, 1)
            if "board" in example and _fits(rules, example["board"])
        ],
    }


def _fits(rules: Ruleset, board: object) -> bool:
    try:
        rules.board(board)
    except RulesEngineError:
        return False
    return True


def _sample(rules: Ruleset) -> object:
    """A board to show: a few moves into a game, or scattered tiles if there is no game."""
    if not rules.playable:
        random, symbols = Random(1), [".", *(tile.symbol for tile in rules.tiles)]
        return [[random.choice(symbols) for _ in range(rules.width)] for _ in range(rules.height)]
    game = rules.new_game(seed=1)
    game.autoplay(max_moves=_SAMPLE_MOVES)
    return describe.board(game.board)["grid"]
