"""`load`, and what a loaded ruleset can still ask of its loader."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from typing import Any

from rules_engine.core.play.bot import Bot
from rules_engine.core.play.reader import BoardReader, Puzzle
from rules_engine.core.play.ruleset import Ruleset, book_of, made_from
from rules_engine.core.play.source import Profile
from rules_engine.loading.building import part_builder
from rules_engine.loading.building.builder import Builder
from rules_engine.loading.building.inheritance import Resolved
from rules_engine.loading.building.part_setup import PartSetup
from rules_engine.loading.formats import upgrade
from rules_engine.loading.formats.document import Document, checked_document, dotted, read_document
from rules_engine.loading.formats.options import Key
from rules_engine.loading.formats.sections import Section
from rules_engine.loading.plugins import plugin_source
from rules_engine.loading.plugins.catalog import BUILT_IN, Catalog
from rules_engine.support.blame import blame
from rules_engine.support.errors import BoardError, PluginError, Problem, RulesetError
from rules_engine.support.wording import quote


def load(
    ruleset: str | os.PathLike[str] | Mapping[str, Any],
    plugins: Iterable[object] = (),
    overrides: Mapping[str, Any] | None = None,
) -> Ruleset:
    """Load a ruleset: a bundled name, a path to TOML or YAML, or the same structure as a dict.

    `plugins` adds modules, objects or paths of Python files to the installed plugins.
    `overrides` changes single values by dotted key, such as `{"detectors.0.min": 5}`.
    """
    catalog = Catalog(plugins)
    return load_document(_find_document(ruleset, catalog), catalog, overrides)


def load_document(
    document: Document, catalog: Catalog, overrides: Mapping[str, Any] | None = None
) -> Ruleset:
    return _built(Resolved(document, catalog, overrides), catalog)


def _built(resolved: Resolved, catalog: Catalog) -> Ruleset:
    builder = Builder(resolved, catalog)
    builder.build()
    if builder.workshop.idle:  # so that a copy of its data, which inherits nothing, loads too
        resolved.leave_out(builder.workshop.idle)
        return _built(resolved, catalog)
    return Ruleset(builder.workshop.book, LoadedFrom(resolved, catalog, builder))


def source_of(rules: Ruleset) -> LoadedFrom:
    source = made_from(rules)
    assert isinstance(source, LoadedFrom)
    return source


def vary(rules: Ruleset, overrides: Mapping[str, Any]) -> Ruleset:
    """The same ruleset and plugins, with some values changed."""
    source = source_of(rules)
    return load_document(Document(source.data, needs=rules.plugins), source.catalog, overrides)


def layout_of(rules: Ruleset) -> list[list[str]]:
    """Its symbols by row, with each `?` and any suffix."""
    book, board = book_of(rules), rules.board()
    cells = [board[cell] for cell in range(board.size)]
    for cell, bag in book.undecided.items():
        tile = rules.tiles[bag.codes[0] - 1]
        cells[cell] = "?" + tile.symbol.removeprefix(tile.base)
    return [cells[start : start + board.width] for start in range(0, board.size, board.width)]


def starts_live(rules: Ruleset) -> bool:
    """A budget of moves is for a player who takes their time, unless its maker set the clock."""
    source = source_of(rules)
    has_budget = "moves" in source.data.get("level", ())
    return rules.live and not (has_budget and source.resolved.needs(("clock",)) == ())


def _find_document(ruleset: object, catalog: Catalog) -> Document:
    if isinstance(ruleset, Mapping):
        return checked_document(ruleset)
    if not isinstance(ruleset, str | os.PathLike):
        raise RulesetError(f"a ruleset is a name, a path or a dict, not {quote(ruleset)}")
    if isinstance(ruleset, str):
        offer = catalog.find("ruleset", ruleset)
        if offer is not None:
            return offer.read()
        if not os.path.exists(ruleset):
            message = f"no such file, and {catalog.explain_missing('ruleset', ruleset)}"
            if catalog.broken and "." not in ruleset:
                raise PluginError("\n".join([message, *catalog.broken.values()]))
            raise RulesetError(Problem(message, file=ruleset[:200]))
    return read_document(ruleset)


def _load_again(data: dict[str, Any], needs: list[str], plugins: list[object]) -> Ruleset:
    return load_document(Document(data, needs=needs), Catalog(plugins))


def _fingerprint(document: Document, catalog: Catalog, as_it_was: bool) -> str:
    document = upgrade.as_written_then(document) if as_it_was else document
    return source_of(load_document(document, catalog)).fingerprint


@cache  # an old snapshot is held against every bundled game
def _bundled_fingerprint(name: str, as_it_was: bool) -> str:
    catalog = Catalog()
    return _fingerprint(_find_document(name, catalog), catalog, as_it_was)


class LoadedFrom:
    """The core's `Source`."""

    def __init__(self, resolved: Resolved, catalog: Catalog, builder: Builder) -> None:
        self.resolved = resolved
        self.catalog = catalog
        self.profile = builder.profile
        self.data = resolved.data
        self.examples: list[dict[str, Any]] = self.data.get("examples", [])
        self.made_for: tuple[LoadedFrom, Puzzle] | None = None
        self._workshop = builder.workshop
        counters = self.data.get("counters", {})
        for name, counter in counters.items():
            # In one form, because TOML writers put plain values first, and their order matters.
            counters[name] = counter if isinstance(counter, dict) else {"start": counter}

    @cached_property
    def fingerprint(self) -> str:
        from rules_engine.core.play import snapshots  # hashlib is slow to import

        return snapshots.fingerprint(self.data, self._workshop.book)

    def read_puzzle(self, text: str) -> Puzzle | None:
        for label, reader in self._readers:
            try:
                puzzle = reader.read(text)
            except BoardError:
                raise
            except Exception as error:
                raise blame(error, label) from error
            if puzzle is not None:
                if not isinstance(puzzle, Puzzle):
                    raise PluginError(f"{label} must return a Puzzle or None, not {quote(puzzle)}")
                return puzzle
        if text[:200].lstrip().lower().startswith(("http://", "https://")):
            raise BoardError(f"no board reader knows the link {quote(text.strip())}")
        return None

    def with_goal(self, puzzle: Puzzle) -> Ruleset:
        rules = self._with_goal(puzzle)
        source_of(rules).made_for = (self, puzzle)
        return rules

    def _with_goal(self, puzzle: Puzzle) -> Ruleset:
        goal = puzzle.goal or {}
        # The ruleset's own advice knew nothing of this way to win.
        data = {key: value for key, value in self.data.items() if key not in ("examples", "search")}
        for name, formula in (puzzle.hopeless or {}).items():
            if self._plays_as(name):
                data["search"] = {**goal.get("search", {}), "hopeless": formula}
        data["counters"] = {**data.get("counters", {}), **goal.get("counters", {})}
        data["endings"] = [*goal.get("endings", []), *data.get("endings", [])]
        return load_document(
            replace(checked_document(data), needs=self.profile.plugins), self.catalog
        )

    def bot(self, name: str, options: Mapping[str, Any]) -> Bot:
        bot: Bot = self._make("bot", {**checked_document(options).data, "type": name})
        return bot

    def upgraded(self, snapshot: object, rules: Ruleset) -> object:
        return upgrade.snapshot(snapshot, rules, lambda: self._former)

    def differs_from_its_namesake(self) -> bool:
        name, same = self.profile.name.strip().casefold(), []
        for offer in self.catalog.offers("ruleset"):
            with suppress(RulesetError):
                if name in (offer.name.casefold(), str(offer.read().data.get("name")).casefold()):
                    same += [self._plays_as(offer.name, old) for old in (False, True)]
        return bool(same) and not any(same)

    def recipe(self) -> tuple[Any, ...]:
        given = [plugin_source.portable(plugin) for plugin in self.catalog.given]
        return _load_again, (self.data, self.profile.plugins, given)

    def _plays_as(self, name: str, as_it_was: bool = False) -> bool:
        offer = self.catalog.built_in("ruleset", name) or self.catalog.find("ruleset", name)
        if offer is None or set(self.profile.plugins) - {offer.plugin}:
            return False
        if self.catalog.plugin_names == {BUILT_IN}:
            return self.fingerprint == _bundled_fingerprint(name, as_it_was)
        return self.fingerprint == _fingerprint(offer.read(), self.catalog, as_it_was)

    @cached_property
    def _former(self) -> list[Ruleset]:
        """What its files came to in the last release. A bundled game's data counts too."""
        if self.made_for is not None:
            source, puzzle = self.made_for
            puzzle = replace(puzzle, goal=upgrade.goal_as_it_was(puzzle.goal))
            return [source_of(then).with_goal(puzzle) for then in source._former]  # noqa: SLF001
        ways = [(self.resolved.document, self.resolved.overrides)]
        bundled = [offer for offer in self.catalog.offers("ruleset") if offer.plugin == BUILT_IN]
        ways += [(offer.read(), None) for offer in bundled if self._plays_as(offer.name)]
        former = []
        for document, overrides in ways:
            with suppress(RulesetError):
                then = Resolved(document, self.catalog, overrides, as_it_was=True)
                with upgrade.zeros_written(then.data):
                    former.append(_built(then, self.catalog))
        return former

    @cached_property
    def _readers(self) -> list[tuple[str, BoardReader]]:
        offers = sorted(self.catalog.offers("board reader"), key=lambda o: o.plugin == BUILT_IN)
        return [(offer.label, self._make(offer.kind, {"type": offer.name})) for offer in offers]

    def _make(self, kind: str, table: dict[str, Any]) -> Any:
        """A part that no ruleset key names."""
        problems: list[Problem] = []

        def report(key: Key, message: str) -> None:
            problems.append(Problem(message, "" if key[-1] == "type" else dotted(key)))

        chosen = part_builder.choose(table, Section(kind), (table["type"],), self.catalog, report)
        workshop = replace(self._workshop, report=report, profile=Profile("", ""), binding=[])
        setup = PartSetup(workshop, (table["type"],), "")
        worker = part_builder.bind(chosen, setup) if chosen and not problems else None
        if problems:
            raise RulesetError(*problems)
        return worker
