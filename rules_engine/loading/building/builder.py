"""From a resolved ruleset's data to a rulebook, finding every fault on the way."""

from __future__ import annotations

from typing import Any

from rules_engine.core.formulas.vocabulary import Vocabulary
from rules_engine.core.grid.tileset import TileSet
from rules_engine.core.play.source import Profile
from rules_engine.core.resolution.rulebook import Rulebook
from rules_engine.loading.building import dealing, part_builder
from rules_engine.loading.building.clock import bind_clock
from rules_engine.loading.building.counters import (
    bind_counters,
    bind_search,
    bind_turns,
    check_formulas,
    declare_counters,
)
from rules_engine.loading.building.inheritance import Resolved
from rules_engine.loading.building.installer import Installer
from rules_engine.loading.building.layout import build_layout, shape_faults
from rules_engine.loading.building.level import LevelBuilder, as_ending_of_a_level
from rules_engine.loading.building.part_builder import Chosen
from rules_engine.loading.building.part_setup import PartSetup
from rules_engine.loading.building.pieces import build_pieces
from rules_engine.loading.building.tile_builder import TileBuilder
from rules_engine.loading.building.workshop import Workshop
from rules_engine.loading.formats.options import INVALID, Key, check, options_of
from rules_engine.loading.formats.sections import SECTIONS
from rules_engine.loading.formats.spec import RulesetSpec
from rules_engine.loading.plugins.catalog import Catalog
from rules_engine.support.chance import Bag
from rules_engine.support.errors import PluginError, Problem, RulesetError

_MOST_PROBLEMS = 100
_NAMING_KEYS = ("kinds", "layers", "tables", "formulas", "counters")


class Builder:
    """Use it once: call `build`."""

    workshop: Workshop

    def __init__(self, resolved: Resolved, catalog: Catalog) -> None:
        data = resolved.data
        self.profile = Profile(str(data.get("name", "untitled")), str(data.get("description", "")))
        self._resolved = resolved
        self._catalog = catalog
        self._problems: list[Problem] = list(resolved.faults)
        self._unknown_types = False
        self._parts_refused = False
        self._names_lost = False

    def build(self) -> None:
        spec = check(self._resolved.data, RulesetSpec, (), self._report)
        if spec is INVALID:
            spec = self._with_stand_in_board()
        self._names_lost = any(p.key.split(".")[0] in _NAMING_KEYS for p in self._problems)
        faults = len(self._problems)
        chosen = {name: self._choose(name, spec) for name in SECTIONS}
        self._parts_refused = len(self._problems) > faults
        if spec is not INVALID and self._start_book(spec):
            workshop, installer = self.workshop, Installer(self.workshop)
            level = spec.level and LevelBuilder(spec.level, spec, workshop)
            if level:
                level.declare()
            declare_counters(spec, workshop)
            if spec.pieces is not None:
                build_pieces(spec.pieces, workshop)
            rules = dealing.build_rules(spec, workshop)
            for name, parts in chosen.items():
                installer.install(name, parts)
                if name == "effects":
                    self._settle_the_loop(spec, installer)
                if level:
                    level.install(name, installer)
            if spec.pieces is not None and not (workshop.pieces_wanted or self._problems):
                self._report(("pieces",), 'no move plays these: use type = "piece" in [move]')
            dealing.rule_pieces(rules, workshop)
            bind_counters(spec, workshop)
            if level:
                workshop.book.turn_updates.extend(level.last_updates)
            bind_turns(spec.turns, workshop)
            bind_search(spec.search, workshop)
            book = workshop.book
            book.smallest_group = installer.stacking.smallest_group(book, installer.handled)
            if spec.clock is not None:
                bind_clock(spec.clock, workshop)
            check_formulas(workshop)
            workshop.finish_formulas()
        if self._problems:
            raise self._error(spec)

    def _settle_the_loop(self, spec: RulesetSpec, installer: Installer) -> None:
        """What `[loop]` leaves unsaid follows from the moves and the effects."""
        loop, book, data = spec.loop, self.workshop.book, self._resolved.data
        taken = any(installer.takers) and spec.board.fill != "no-match"
        waits = taken and None not in installer.takers and loop.cascade is not True
        scan = loop.scan or ("none" if waits else "touched" if taken else "board")
        book.scan_touched, book.groups_wait = scan != "board", scan == "none"
        book.cascade = not waits if loop.cascade is None else loop.cascade
        clears = data.get("effects") != [] if loop.clear is None else loop.clear
        if installer.handled or not clears:
            return
        if loop.clear is None and self._resolved.matches_stay:
            data["loop"] = {**data.get("loop", {}), "clear": False}  # so that a copy says so too
        else:
            installer.clear_first()

    def _with_stand_in_board(self) -> Any:
        """A spec to check the parts against, when the board's size is what is wrong."""
        data = {**self._resolved.data, "board": {"width": 99, "height": 99}}
        if isinstance(data.get("layers"), dict):
            data["layers"] = dict.fromkeys(data["layers"], ["." * 99] * 99)
        return check(data, RulesetSpec, (), lambda key, message: None)

    def _refuse(self, key: Key, message: str) -> None:
        if not (self._names_lost and message.startswith("unknown")):  # it would only follow
            self._report(key, message)

    def _report(self, key: Key, message: str, row: int | None = None) -> None:
        problem = self._resolved.problem(key, message, row)
        if problem not in self._problems:
            self._problems.append(problem)
        if len(self._problems) >= _MOST_PROBLEMS:
            raise RulesetError(*self._problems, f"stopped after {_MOST_PROBLEMS} faults")

    def _error(self, spec: RulesetSpec) -> Exception:
        problems = sorted(self._problems, key=lambda p: (p.file or "", p.line or 0))
        named = ([] if spec is INVALID else spec.plugins) or list(self._resolved.needs(()) or [])
        # Without its plugin, a part may have been taken for a built-in one of the same name.
        causes = part_builder.missing_plugins(named, self._catalog)
        if self._unknown_types:
            causes = [*self._catalog.broken.values(), *causes]
        if causes and (self._unknown_types or self._parts_refused):
            return PluginError("\n".join([*map(str, problems), *causes]))
        return RulesetError(*problems)

    def _choose(self, name: str, spec: RulesetSpec) -> list[Chosen]:
        # From the raw data, so that parts are checked even when the rest is too broken to use.
        section = SECTIONS[name]
        value = self._resolved.data.get(name, None if spec is INVALID else getattr(spec, name))
        chosen = []
        for key, table in section.tables(name, value).items():
            if isinstance(table, dict):
                leftovers, needs = self._resolved.leftovers, self._resolved.needs((*key, "type"))
                judged = name == "endings" and "level" in self._resolved.data
                given = as_ending_of_a_level(table) if judged else table
                part = part_builder.choose(
                    given, section, key, self._catalog, self._report, leftovers, needs
                )
                if part is not None:
                    chosen.append(part)
                    _drop_leftovers(table, part, leftovers)
                elif "type" in table and table["type"] not in self._catalog.names(section.kind):
                    self._unknown_types = True
        return chosen

    def _start_book(self, spec: RulesetSpec) -> bool:
        tile_builder = TileBuilder(spec, self._report)
        tiles = tile_builder.build()
        faults = shape_faults(spec)
        for key, message in faults:
            self._report(key, message)
        if faults or not tiles:
            return False
        tile_set = TileSet(tiles, spec.layers, spec.board.empty)
        layout, undecided = build_layout(spec, tile_set, self._report)
        book = Rulebook(layout, tile_builder.players, Bag((t.code, t.weight) for t in tiles))
        book.undecided = undecided
        book.boards_each = self.profile.boards_each = spec.board.each
        book.fill = spec.board.fill
        book.max_steps = spec.loop.max_steps
        vocabulary = Vocabulary(book, spec.tables, spec.formulas)
        self.workshop = Workshop(
            book, vocabulary, self.profile, self._catalog, self._refuse, self._resolved
        )
        if book.fill != "none":
            PartSetup(self.workshop, ("board", "fill"), "board").bag()
        return True


def _drop_leftovers(table: dict[str, Any], chosen: Chosen, leftovers: set[Key]) -> None:
    known = {"type", *options_of(chosen.offer.value), *chosen.shared}
    for option in list(table):
        if option not in known and (*chosen.key, option) in leftovers:
            del table[option]
