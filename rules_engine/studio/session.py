"""The protocol as the studio speaks it: kept from the disk, and with the page's own methods.

Those are named `studio.*` and are UNSTABLE: they change whenever the page does.
"""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import cached_property

from rules_engine import Game, LiveGame, Random, RulesEngineError, Ruleset, RulesetError
from rules_engine.authoring.assets import Shelf
from rules_engine.authoring.dress import dress, pack_of
from rules_engine.authoring.editing import with_values
from rules_engine.authoring.furniture import Furniture, new_tile
from rules_engine.authoring.pack_file import PACK_FILE, Pack
from rules_engine.authoring.review import opening_of, review
from rules_engine.protocol import page_data
from rules_engine.protocol.page import PageSession, drawable, read_seed
from rules_engine.protocol.rpc import Json
from rules_engine.protocol.session import Language, Rows
from rules_engine.publishing.site import publish
from rules_engine.studio import examples, sketch, starts
from rules_engine.studio.simulator import Simulator
from rules_engine.studio.source import Parents, SourceFile, check_parent, version_of
from rules_engine.studio.starts import Start
from rules_engine.studio.thinker import Thinker
from rules_engine.toolkit import (
    Catalog,
    annotated,
    board_view,
    load_document,
    parse_document,
    read_ruleset,
    retimed,
    source_of,
)

_SAMPLE_MOVES = 14
_MOST_ASSETS = 200  # that are kept from earlier versions of the text


class StudioSession(PageSession):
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
        self._parents = Parents()
        self.simulator = Simulator()
        self.thinker = Thinker()
        self.shelf = Shelf(os.urandom(16))  # its addresses are all that keeps its files private

    def unstable(self) -> list[Callable[..., object]]:
        return [
            *super().unstable(), self.about, self.poll, self.write, self.gallery, self.bundled,
            self.open, self.verdicts, self.replay, self.open_game, self.choices, self.inspect,
            self.add_example, self.accept, self.paint, self.simulate, self.tune, self.progress,
            self.cancel, self.publish, self.think, self.save_game, self.retime,
        ]  # fmt: skip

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
        files = set()
        if self._file and isinstance(parent := document.data.get("extends"), str):
            files.add(os.path.join(os.path.dirname(self._file.path), parent))
        try:
            rules = load_document(document, self.catalog, overrides)
            files |= source_of(rules).resolved.files
        except RulesetError as error:
            files |= {problem.file for problem in error.problems if problem.file}
            raise
        finally:
            self._parents.watch(files - {self._file_name(language)})
        return rules

    def about(self) -> Json:
        return {
            "file": self._file and self._file.path,
            "subject": self._subject(),
            "bundled": self._bundled,
            "bots": self.catalog.names("bot"),
        }

    def poll(self, version: str = "") -> Json:
        """The file's text unless it has this version, and `run`, which a restart changes."""
        news = {"run": self._run, "subject": self._subject(), "parents": self._parents.changes()}
        if self._file is not None:
            try:
                text = read_ruleset(self._file.path)
            except RulesEngineError as error:
                return news | {"unreadable": str(error)}
            if version_of(text) != version:
                news |= {"text": text, "version": version_of(text)}
        return news

    def write(self, text: str, version: str, subject: str = "") -> Json:
        if self._file is None:
            raise RulesEngineError("the studio was started without a file, so it writes none")
        self._check_subject(subject)
        self._file.write(text, version)
        return {"version": version_of(text)}

    def gallery(self) -> Json:
        return {"games": self._games}

    @cached_property
    def _games(self) -> list[Json]:
        games = []
        for name in sorted(self.catalog.names("ruleset")):
            with suppress(RulesEngineError):  # a plugin's broken ruleset must not hide the rest
                rules = drawable(self.load_named(name, None), "the studio")
                more = {
                    "id": name,
                    "grid": _sample(rules),
                    "dress": dress(rules, Pack(), Shelf())[0],
                }
                games.append(page_data.ruleset(rules) | more)
        return games

    def bundled(self, name: str) -> Json:
        path = self._bundled_path(name)
        return {"file": os.path.basename(path), "text": read_ruleset(path)}

    def open(self, text: str, format: Language = "toml") -> Json:
        """`load`, for a ruleset that the page can draw and deal."""
        rules = self._dealable(text, format)
        return page_data.ruleset(rules) | {
            "rules": self.hold(rules),
            "fingerprint": source_of(rules).fingerprint,
            "dress": self._dress(rules),
            "layout": board_view(rules.board()),
            "sketch": sketch.sketch_of(rules),
            "examples": [_example(*each) for each in enumerate(source_of(rules).examples, 1)],
        }

    def verdicts(self, rules: int) -> Json:
        """Of `check`: the ruleset's faults raise, and its examples are told."""
        verdicts = review(self.held(rules, Ruleset), Shelf(), examples_may_fail=True).verdicts
        problems = [
            asdict(failure) | {"accept": index if verdict.found else None}
            for index, verdict in enumerate(verdicts)
            for failure in verdict.failures
        ]
        failed = sum(bool(verdict.failures) for verdict in verdicts)
        return {"total": len(verdicts), "failed": failed, "problems": problems}

    def replay(
        self,
        rules: int,
        moves: list[list[int]],
        seed: int | str | None = None,
        start: Start | None = None,
        save: str | None = None,
        live: bool = False,
    ) -> Json:
        """A new game, or a saved one, with as many of these moves as its rules allow."""
        if save is None:
            game = (start or Start()).new_game(self.held(rules, Ruleset), read_seed(seed), live)
        else:
            game = self.open_save(save)
            drawable(game.rules, "the studio")
        if isinstance(game, LiveGame):
            return self.shown_live(game)
        return self.shown_after(game, moves if save is None else starts.rewind(game, moves))

    def retime(self, rules: int, save: str) -> Json | None:
        """A live game where it stood, if these rules differ from its own only in their clock."""
        saved, ruleset = self.open_save(save), self.held(rules, Ruleset)
        live = retimed(saved, ruleset) if isinstance(saved, LiveGame) else None
        return live and self.shown_live(live)

    def think(self, game: int, bot: str, player: int = 0) -> Json:
        return {"move": self.thinker.move(self.by_turns(game, player).copy(), bot)}

    def save_game(self, game: int, bots: list[str]) -> Json:
        """With who was in each seat, which the engine ignores."""
        notes = {"bots": bots} if any(bots) else {}
        return {"save": json.dumps(annotated(self.either(game).as_dict(), notes))}

    def open_game(self, rules: int, save: str) -> Json:
        """What to give `replay`. A plain game of these very rules needs only its seed."""
        saved, origin = self.open_save(save), {"save": save}
        moves = saved.moves if isinstance(saved, Game) else []
        with suppress(RulesEngineError):
            game = self.held(rules, Ruleset).new_game(saved.seed)
            for move in moves:
                game.play(move)
            if game.as_dict() == saved.as_dict():
                origin = {"seed": str(saved.seed)}
        bots, known = json.loads(save).get("bots"), self.catalog.names("bot")
        seats = [bot if bot in known else "" for bot in bots] if isinstance(bots, list) else []
        return {"origin": origin, "moves": moves, "seats": seats}

    def choices(self, game: int) -> Json:
        playing = self.held(game, Game)
        return {"choices": [{"move": m, "cells": playing.cells(m)} for m in playing.legal_moves()]}

    def inspect(self, rules: int, start: Start) -> Json:
        return starts.inspect(self.held(rules, Ruleset), start)

    def add_example(
        self,
        text: str,
        board: Rows,
        name: str = "",
        format: Language = "toml",
        overrides: Json | None = None,
    ) -> Json:
        rules = self.load_text(text, format, None)
        name = name or f"example {len(source_of(rules).examples) + 1}"
        example = examples.example_of(Start(overrides=overrides).varied(rules), board, name)
        example |= {"overrides": overrides} if overrides else {}
        return {"text": examples.add_example(text, self._file_name(format), example)}

    def accept(self, text: str, index: int, format: Language = "toml") -> Json:
        rules = self.load_text(text, format, None)
        return {"text": examples.accept_example(rules, text, self._file_name(format), index)}

    def paint(
        self, text: str, changes: Json, format: Language = "toml", tile: Furniture | None = None
    ) -> Json:
        """The text with some values changed and any new `tile`, if it then still loads."""
        rules, file = self.load_text(text, format, None), self._file_name(format)
        if level := sketch.as_a_level(rules, text, file, self._file is not None):
            text, rules = level, self.load_text(level, format, None)
        symbol, added = new_tile(rules, tile) if tile else (None, {})
        edited = with_values(rules, text, file, added | sketch.as_written(changes))
        edited = examples.keep_examples(
            rules, self._dealable(edited, format), edited, file, changes
        )
        return {"text": edited, "symbol": symbol}

    def simulate(
        self, rules: int, games: int, bots: list[str], seed: int | str | None = None
    ) -> Json:
        ruleset, number = self.held(rules, Ruleset), read_seed(seed)
        return self.simulator.start(lambda run: run.simulate(ruleset, games, bots, number))

    def tune(self, rules: int, percent: float) -> Json:
        ruleset = self.held(rules, Ruleset)
        return self.simulator.start(lambda run: run.tune(ruleset, percent / 100))

    def progress(self, run: str | None = None) -> Json:
        return self.simulator.find(run).progress()

    def cancel(self, run: str | None = None) -> None:
        self.simulator.find(run).cancel.set()

    def publish(self, text: str, name: str, subject: str, format: Language = "toml") -> Json:
        """Beside the file, or else where the studio was started."""
        self._check_subject(subject)
        stem = os.path.splitext(self._file.path if self._file else re.sub(r"[^\w.-]", "", name))[0]
        rules = self.load_text(text, format, None)
        publish({os.path.basename(stem): rules}, rules.name, f"{stem}-site")
        return {"folder": os.path.abspath(f"{stem}-site")}

    def _dealable(self, text: str, language: Language) -> Ruleset:
        rules = drawable(self.load_text(text, language, None), "the studio")
        opening_of(rules)
        return rules

    def _dress(self, rules: Ruleset) -> Json:
        """As far as it is usable. `verdicts` tells of the rest."""
        self.shelf.files = dict([*self.shelf.files.items()][-_MOST_ASSETS:])
        pack = Pack()
        with suppress(RulesEngineError):
            pack = pack_of(rules)
        dressed, _ = dress(rules, pack, self.shelf)
        if self._file is not None:
            beside = os.path.join(os.path.dirname(self._file.path), PACK_FILE)
            self._parents.watch({beside, *self.shelf.paths})
        return dressed

    def _check_subject(self, subject: str) -> None:
        """A page may be left over from a studio that edited something else."""
        if subject not in ("", self._subject()):
            raise RulesEngineError(f"not saved: the studio now edits {self._subject()}")

    def _subject(self) -> str:
        """What this studio was started on."""
        return self._file.identity if self._file else self._bundled or "the gallery"

    def _file_name(self, language: Language) -> str:
        return self._file.path if self._file else f"untitled.{language}"

    def _bundled_path(self, name: str) -> str:
        offer = self.catalog.find("ruleset", name)
        if offer is None:
            raise RulesetError(self.catalog.explain_missing("ruleset", name))
        return str(offer.value)


def _example(number: int, table: Json) -> Json:
    start = {key: table[key] for key in Start.__struct_fields__ if key in table and key != "layers"}
    if "illegal" in table:
        start.setdefault("moves", [])
    return {"name": table.get("name", f"example {number}"), "start": start}


def _sample(rules: Ruleset) -> object:
    """A board to show: a few moves into a game, or scattered tiles if there is no game."""
    if not rules.playable:
        random, symbols = Random(1), [".", *(tile.symbol for tile in rules.tiles)]
        return [[random.choice(symbols) for _ in range(rules.width)] for _ in range(rules.height)]
    game = rules.new_game(seed=1)
    game.autoplay(max_moves=_SAMPLE_MOVES)
    return board_view(game.board)["grid"]
