"""A ruleset with the part under test in it, and a watcher round that part."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from types import SimpleNamespace
from typing import Any

from rules_engine import BoardError, Part, PluginError, Ruleset, RulesetError, Setup, hookimpl, load
from rules_engine.testing.watchers import WATCHERS
from rules_engine.toolkit import (
    SECTIONS,
    Catalog,
    Document,
    checked_document,
    hooks,
    load_document,
    quote,
    source_of,
)

Data = dict[str, Any]

_SHAPES = [(5, 1, 0), (1, 5, 0), (3, 3, 0), (5, 4, 0), (4, 7, 1), (8, 6, 0)]  # with hidden rows
_OBSTACLES = {"X": {"fixed": True, "matches": False}, "_": {"hole": True}}


@dataclass(frozen=True)
class Loaded:
    rules: Ruleset
    part: Any  # watched; bots and readers are called through this, as no ruleset names them


@dataclass(frozen=True)
class Arena:
    subject: Subject
    fresh: Callable[[], Loaded]
    veteran: Loaded  # it serves every case, so any state that the part keeps builds up here


class Subject:
    """The part under test, offered under a name of its own beside the ruleset's plugins."""

    def __init__(self, part: type[Part], plugins: list[object], options: Mapping[str, Any]) -> None:
        self.kind = _kind_of(part)
        self.exercised = False
        self._part = part
        self._options = options
        self._name = f"{part.__name__} under test"
        self._latest: Any = None
        offer = {hooks.KINDS[self.kind][0]: hookimpl(lambda: {self._name: self._watched()})}
        self._catalog = Catalog([*plugins, SimpleNamespace(__name__="check_part", **offer)])

    def arena(self, data: Data) -> Arena:
        fresh = partial(self._load, checked_document(self._with_the_part(data)))
        return Arena(self, fresh, fresh())

    def _load(self, document: Document) -> Loaded:
        self._latest = None
        rules = load_document(document, self._catalog)
        if self.kind == "bot":
            rules.bot(self._name, **self._options)
        elif self.kind == "board reader":
            try:
                source_of(rules).read_puzzle("")  # readers are bound on first use
            except (BoardError, PluginError):
                if self._latest is None:  # else it failed to read, which the cases will show
                    raise
        return Loaded(rules, self._latest)

    def _watched(self) -> type[Part]:
        """A subclass with the same options, whose worker is watched."""
        part, watcher = self._part, WATCHERS[self.kind]
        base: Any = hooks.KINDS[self.kind][1]

        def bind(instance: Part, setup: Setup) -> Any:
            worker = part.bind(instance, setup)
            if not isinstance(worker, base):
                return worker  # the loader explains this
            self._latest = watcher(worker, instance, setup, self._note_exercise)
            return self._latest

        return type(part.__name__, (part,), {"bind": bind})

    def _note_exercise(self) -> None:
        self.exercised = True

    def _with_the_part(self, data: Data) -> Data:
        data.pop("examples", None)
        data |= {"clock": {}} if "clock" in data else {}  # its timings may suit only its own move
        keys = [key for key, section in SECTIONS.items() if section.kind == self.kind]
        uses = [table for key in keys for table in self._uses(data, key)]
        if keys and not uses:
            uses = [{}]
            if self.kind == "effect":
                data["effects"] = [*data.get("effects", [{"type": "clear"}]), *uses]
            elif self.kind == "detector":  # formulas may count on the others and their values
                data["detectors"] = [*data.get("detectors", []), *uses]
            else:
                data[keys[0]] = uses if SECTIONS[keys[0]].many else uses[0]
        for table in uses:
            if self.kind == "effect" and any(table is after for after in data.get("after", [])):
                table["when"] = 1  # a random board seldom meets its condition
            table.update(self._options, type=self._name)
        return data

    def _uses(self, data: Data, key: str) -> Iterator[Data]:
        section = SECTIONS[key]
        for table in section.tables(key, data[key]).values() if key in data else []:
            offer = self._catalog.find(self.kind, table.get("type", section.default_type))
            if offer is not None and _definition(offer.value) == _definition(self._part):
                yield table


def arenas_for(part: type[Part], ruleset: Any, options: Mapping[str, Any]) -> list[Arena]:
    """The author's ruleset; or those of our own small games that the part does not refuse."""
    if ruleset is not None:
        rules = ruleset if isinstance(ruleset, Ruleset) else load(ruleset)
        return [Subject(part, source_of(rules).catalog.given, options).arena(rules.as_dict())]
    subject = Subject(part, [], options)
    arenas, refusal = [], RulesetError()
    for shape in _SHAPES:
        for obstacles in (False, True):
            try:
                arenas.append(subject.arena(_small_game(subject.kind, *shape, obstacles)))
            except RulesetError as error:
                refusal = error
    if not arenas:
        raise refusal
    return arenas


def _small_game(kind: str, width: int, height: int, hidden: int, obstacles: bool) -> Data:
    refills = kind == "refill" or (obstacles and height % 2 == 1)
    legend = "# is garbage, X is fixed, _ is a hole" if obstacles else "# is garbage"
    tiles = {"A": {}, "B": {}, "C": {}, "D": {}, "#": {"matches": False}}
    return {
        "name": f"a game of A, B, C and D ({legend})",
        "tiles": tiles | _OBSTACLES if obstacles else tiles,
        "board": {"width": width, "height": height, "hidden_rows": hidden},
        "loop": {"cascade": not refills},  # a sound refill may still feed a cascade for ever
        "detectors": [] if kind == "detector" else [{"type": "line"}],
        "gravity": {"type": "fall"},
        "refill": {"type": "random" if refills else "none"},
        "move": {"type": "swap", "free": True},
    }


def _kind_of(part: object) -> str:
    for kind, (_, base) in hooks.KINDS.items():
        if base is not None and isinstance(part, type) and issubclass(part, base):
            return kind
    raise PluginError(f"expected a part's class, such as a Detector subclass, not {quote(part)}")


def _definition(cls: type) -> tuple[object, ...]:
    """Equal for one class, even if its file was both imported and loaded as a plugin file."""
    file = getattr(sys.modules.get(cls.__module__), "__file__", None)
    return (os.path.realpath(file), cls.__qualname__) if file else (cls,)
