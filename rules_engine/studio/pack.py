"""A studio on a folder of levels, of which one at a time is the file that it edits."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from rules_engine import RulesEngineError, Ruleset
from rules_engine.authoring import numbering
from rules_engine.authoring.creating import write_new
from rules_engine.authoring.editing import with_value
from rules_engine.authoring.pack_file import pack_in
from rules_engine.authoring.packs import levels_of, named_levels
from rules_engine.generation.layouts import LevelMaker
from rules_engine.generation.order import SECONDS, Maker, Order
from rules_engine.generation.packing import Packer
from rules_engine.generation.puzzles import PuzzleMaker
from rules_engine.protocol.rpc import Json
from rules_engine.protocol.session import Language
from rules_engine.publishing.site import publish
from rules_engine.simulation.tuning import MAX_MOVES, evenly
from rules_engine.studio.session import StudioSession
from rules_engine.studio.simulator import Run
from rules_engine.studio.source import SourceFile, check_parent
from rules_engine.toolkit import (
    Catalog,
    load_document,
    parse_document,
    quote,
    read_document,
    read_ruleset,
    seed_from,
    source_of,
)

_RATED_GAMES = 200


class PackSession(StudioSession):
    def __init__(self, catalog: Catalog, folder: str, levels: list[str]) -> None:
        super().__init__(catalog, levels[0])
        self._folder, self._making = folder, threading.Lock()
        self._rates: dict[str, float | str] = {}  # or a fault, by the fingerprint of the rules
        self._known_parents: set[str] = set()  # those that any level named at the start
        for path in levels:
            with suppress(RulesEngineError):
                self._known_parents.add(str(read_document(path).data.get("extends")))
        self._open = self._file = SourceFile(levels[0], self._known_parents)

    def unstable(self) -> list[Callable[..., object]]:
        own = self.levels, self.rate, self.open_level, self.add_level, self.move_level
        return [*super().unstable(), *own, self.generate]

    def about(self) -> Json:
        return super().about() | {"pack": True}

    def levels(self) -> Json:
        return {"levels": [self._entry(path) for path in levels_of(self._folder)]}

    def rate(self) -> Json:
        """Have the greedy bot play each level whose pass rate is not known."""
        return self.simulator.start(self._rate)

    def open_level(self, file: str) -> None:
        self._open = self._file = SourceFile(self._path_of(file), self._known_parents)

    def add_level(self) -> None:
        """A copy of the open one, at the end."""
        path, levels = self._open.path, levels_of(self._folder)
        place, stem = next(numbering.names_after(levels, "level"))
        text = with_value(read_ruleset(path), path, ("name",), f"Level {place}")
        if "id" in parse_document(text, path).data:
            text = with_value(text, path, ("id",), os.urandom(6).hex())
        write_new(new := Path(self._folder, stem + Path(path).suffix), text)
        self.open_level(new.name)

    def move_level(self, file: str, by: int) -> None:
        if self._making.locked():  # what it writes names its parent
            raise RulesEngineError("levels can be reordered once Generate has ended")
        paths = levels_of(self._folder)
        place = paths.index(self._path_of(file))
        paths.insert(max(0, place + by), paths.pop(place))
        renamed = numbering.reorder(paths)
        self.open_level(os.path.basename(renamed.get(self._open.path, renamed[paths[0]])))

    def generate(
        self,
        count: int,
        percents: list[float] | None = None,
        moves: int = 3,
        goal: str = "",
        unique: bool = False,
    ) -> Json:
        """Levels like the open one, with `percents`; or else puzzles of its game."""
        parent, rules = self._open.path, self._load(self._open.path)
        maker: Maker
        if percents:
            maker = LevelMaker(rules, evenly(percents, Order.checked(count)))
        else:
            parent, rules = self._game_of(parent, rules)
            maker = PuzzleMaker(rules, moves, goal.strip() or None, unique)
        order = Order(maker, count, seed_from(None))
        packer = Packer(self._folder, rules, parent, {}, order)
        self._known_parents.add(packer.parent)

        def fill(run: Run) -> None:
            with self._making:
                try:
                    order.fill(SECONDS, lambda made: run.tell(made=made), run.cancel)
                finally:
                    packer.write()
            run.tell(made=len(order.made), shortfall=order.shortfall())

        return self.simulator.start(fill)

    def publish(self, text: str, name: str, subject: str, format: Language = "toml") -> Json:
        """The whole pack, with the text on screen for the open level."""
        self._check_subject(subject)
        folder, pack = os.path.abspath(self._folder), pack_in(self._folder)
        levels = {
            name: self.load_text(text, format, None)
            if path == self._open.path
            else self._load(path)
            for name, path in named_levels(levels_of(self._folder)).items()
        }
        publish(levels, pack.spec.title or os.path.basename(folder), f"{folder}-site", pack)
        return {"folder": f"{folder}-site"}

    def _path_of(self, file: str) -> str:
        for path in levels_of(self._folder):
            if os.path.basename(path) == file:
                return path
        raise RulesEngineError(f"this pack has no level {quote(file)}")

    def _load(self, path: str) -> Ruleset:
        document = read_document(path)
        check_parent(document, self.catalog, SourceFile(path, self._known_parents))
        return load_document(document, self.catalog)

    def _game_of(self, path: str, rules: Ruleset) -> tuple[str, Ruleset]:
        """The nearest that it extends which is no level."""
        while source_of(rules).profile.level and (
            parent := source_of(rules).resolved.document.data.get("extends")
        ):
            offer = self.catalog.find("ruleset", parent)
            path = parent if offer else os.path.join(os.path.dirname(path), parent)
            rules = load_document(offer.read() if offer else read_document(path), self.catalog)
        return path, rules

    def _entry(self, path: str) -> Json:
        entry = {"file": os.path.basename(path), "open": path == self._open.path}
        try:
            rules = self._load(path)
        except RulesEngineError as error:
            return entry | {"name": Path(path).stem, "error": str(error)}
        source = source_of(rules)
        rate = self._rates.get(source.fingerprint)
        told = {"error" if isinstance(rate, str) else "rate": rate}
        return entry | told | {"name": rules.name, "level": source.data.get("level")}

    def _rate(self, run: Run) -> None:
        for path in levels_of(self._folder):
            with suppress(RulesEngineError):
                source = source_of(rules := self._load(path))
                if source.profile.level and source.fingerprint not in self._rates:
                    try:
                        summary = run.simulate(rules, _RATED_GAMES, ["greedy"], 0, MAX_MOVES)
                    except RulesEngineError as error:
                        self._rates[source.fingerprint] = str(error)
                        continue
                    if summary.partial:
                        return
                    self._rates[source.fingerprint] = summary.wins[0].rate
                    run.tell(rated=len(self._rates))
