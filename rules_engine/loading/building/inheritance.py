"""Resolving `extends` and overrides into one table."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any

from rules_engine.loading.building.provenance import Provenance, value_at
from rules_engine.loading.building.tile_builder import symbols_in
from rules_engine.loading.formats import upgrade
from rules_engine.loading.formats.document import Document, checked_document, dotted, read_document
from rules_engine.loading.formats.options import Key
from rules_engine.loading.formats.sections import SECTIONS
from rules_engine.loading.formats.spec import FORMAT, is_tile_data
from rules_engine.loading.plugins.catalog import Catalog
from rules_engine.support import limits
from rules_engine.support.errors import LimitError, Problem, RulesetError
from rules_engine.support.wording import quote

_NOT_INHERITED = ("name", "description", "id", "examples")


class Resolved(Provenance):
    """A ruleset's data with nothing left to inherit or override."""

    def __init__(
        self, document: Document, catalog: Catalog, overrides: Mapping[str, Any] | None = None,
        as_it_was: bool = False,
    ) -> None:  # fmt: skip
        document = upgrade.as_it_was(document) if as_it_was else document
        super().__init__(document)
        self.faults: list[Problem] = []
        self.leftovers: set[Key] = set()  # options of a type that an override replaced
        self.matches_stay = False  # as `effects = []` said, before effects were added to that
        self._catalog = catalog
        self._overridden: set[Key] = set()
        self._inherit(document, [], as_it_was)
        self.overrides: dict[str, Any] | None = None
        if overrides is not None:
            if not isinstance(overrides, Mapping):
                raise RulesetError('overrides maps dotted keys to values, like {"board.width": 8}')
            given = checked_document({"overrides": overrides}, "override")
            self.overrides = given.data["overrides"]
            self._override(given)
            if upgrade.is_old(self.data) and not as_it_was:
                upgrade.rules(self.data)
        if as_it_was:
            self.matches_stay = False  # or the data would gain a key
        if document.file:
            stem = os.path.splitext(os.path.basename(document.file))[0]
            self.data = {"name": stem.encode(errors="replace").decode()} | self.data

    def _inherit(self, document: Document, heirs: list[str], heir_is_old: bool) -> None:
        old = upgrade.is_old(document.data, heir_is_old)
        version = document.data.get("format", FORMAT)
        if type(version) is int and version != FORMAT and not old:
            message = f"this engine reads format {FORMAT}, not {version}"
            raise RulesetError(
                _at(document, ("format",), message + "; upgrade it" * (version > FORMAT))
            )
        if "extends" in document.data:
            heirs = [*heirs, os.path.realpath(document.file or "")]
            parent = self._parent(document, heirs)
            self._inherit(upgrade.as_it_was(parent) if old else parent, heirs, old)
            for name in _NOT_INHERITED:
                self.data.pop(name, None)
        own = {k: v for k, v in document.data.items() if k not in ("extends", "overrides")}
        self.data = _merge(self.data, deepcopy(own), ())
        self._note((), document, ())
        self._note_effects()
        self._override(document)
        self._note_effects()
        if old and not heir_is_old and upgrade.is_old(self.data):
            upgrade.rules(self.data)

    def _note_effects(self) -> None:
        effects = self.data.get("effects")
        if effects == [] or (isinstance(effects, list) and {"type": "clear"} in effects):
            self.matches_stay = not effects

    def _parent(self, document: Document, heirs: list[str]) -> Document:
        name = document.data["extends"]
        if not isinstance(name, str):
            raise RulesetError(
                _at(document, ("extends",), f"expected a name or a path, not {quote(name)}")
            )
        offer = self._catalog.find("ruleset", name, document.needs)
        if offer and os.path.realpath(offer.value) in heirs:  # it varies the one that it replaces
            offer = self._catalog.built_in("ruleset", name) or offer
        path = (
            os.fspath(offer.value)
            if offer
            else os.path.join(os.path.dirname(document.file or ""), name)
        )
        if not os.path.isfile(path):
            message = f"no file {quote(path)}, and {self._catalog.explain_missing('ruleset', name)}"
            raise RulesetError(_at(document, ("extends",), message))
        if os.path.realpath(path) in heirs:
            circle = " extends ".join(map(os.path.basename, [*heirs, path]))
            raise RulesetError(_at(document, ("extends",), f"this is circular: {circle}"))
        if len(heirs) > limits.MAX_NESTING:
            raise LimitError(
                f"{document.file}: extends goes deeper than {limits.MAX_NESTING} files"
            )
        return offer.read() if offer else read_document(path)

    def _override(self, document: Document) -> None:
        table = document.data.get("overrides", {})
        if not isinstance(table, dict):
            self.faults.append(_at(document, ("overrides",), "expected a table of dotted keys"))
            return
        for source, names, value in _flatten(table, ("overrides",), []):
            try:
                for place, each in self._values(names, value, source):
                    self._note(self._set(names, deepcopy(each)), document, place)
            except LookupError as error:
                line = document.lines.get(source)
                self.faults.append(
                    Problem(error.args[0], dotted(tuple(names)), document.file, line)
                )

    def _values(self, names: list[str], value: Any, source: Key) -> list[tuple[Key, Any]]:
        """A key can be written only once, so `+` takes an array of tables to append several."""
        tables = isinstance(value, list) and value and all(isinstance(v, dict) for v in value)
        if tables and names[-1] == "+" and not is_tile_data(names):
            held = value_at(self.data, tuple(int(n) if n.isdecimal() else n for n in names[:-1]))
            if not (isinstance(held, list) and any(isinstance(item, list) for item in held)):
                return [((*source, index), table) for index, table in enumerate(value)]
        return [(source, value)]

    def _set(self, names: list[str], value: Any) -> Key:
        if names[0] in ("extends", "overrides"):
            raise LookupError("this cannot be overridden")
        if len(names) > limits.MAX_NESTING:
            raise LookupError(f"nested deeper than the limit of {limits.MAX_NESTING}")
        key: Key = ()
        holder: Any = self.data
        for depth, name in enumerate(names, 1):
            place = _place_in(holder, name, key)
            if depth < len(names):
                many = names[depth] == "+" or (not key and name in SECTIONS and SECTIONS[name].many)
                fresh: Any = [] if many else {}
                inner = (
                    holder.setdefault(place, fresh) if isinstance(holder, dict) else holder[place]
                )
                if names[: depth + 1] == ["move", "+"] and isinstance(inner, dict):
                    inner = [inner] if inner else []
                holder[place] = _as_table(inner, (*key, place))
                holder = holder[place]
            else:
                if place == "type" and holder.get("type") != value:
                    self.leftovers |= {(*key, option) for option in holder} - self._overridden
                self.leftovers.discard((*key, place))
                self._overridden.add((*key, place))
                holder[place] = value
            key = (*key, place)
        return key


def _at(document: Document, key: Key, message: str) -> Problem:
    return Problem(message, dotted(key), document.file, document.lines.get(key))


def _place_in(holder: Any, name: str, key: Key) -> str | int:
    if isinstance(holder, dict):
        return name
    if not isinstance(holder, list):
        raise LookupError(f"{dotted(key)} is a single value, so it has no {quote(name)}")
    name = str(len(holder)) if name == "+" else name
    if not (name.isascii() and name.isdigit() and len(name) < 9 and int(name) <= len(holder)):
        raise LookupError(
            f"{dotted(key)} is a list of {len(holder)}, indexed from 0, so it has no {quote(name)}"
        )
    if int(name) == len(holder):
        holder.append({})
    return int(name)


def _flatten(
    table: dict[str, Any], source: Key, names: list[str]
) -> Iterator[tuple[Key, list[str], Any]]:
    for name, value in table.items():
        if isinstance(value, dict) and value and name.split(".")[-1] != "+":
            yield from _flatten(value, (*source, name), [*names, *name.split(".")])
        else:
            yield (*source, name), [*names, *name.split(".")], value


def _merge(old: Any, new: Any, key: Key) -> Any:
    if not isinstance(new, dict):
        return new
    old = _as_table(old, key)
    if not isinstance(old, dict):
        return new
    if len(key) == 1 and key[0] in SECTIONS:
        old_type = old.get("type", SECTIONS[str(key[0])].default_type)
        if new.get("type", old_type) != old_type:
            return new
    return old | {name: _merge(old.get(name), value, (*key, name)) for name, value in new.items()}


def _as_table(value: Any, key: Key) -> Any:
    """Spell out a short form, so that a table can be merged into it."""
    if key == ("tiles",) and isinstance(value, str | int | list):
        return {
            str(symbol): {}
            for symbol in symbols_in(value if isinstance(value, list) else str(value))
        }
    if len(key) == 2 and key[0] == "counters" and type(value) is int:
        return {"start": value}
    return value
