"""What the binding of one ruleset's parts has in common."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rules_engine.core.formulas.syntax import FormulaError
from rules_engine.core.formulas.vocabulary import Check, Vocabulary
from rules_engine.core.play.source import Profile
from rules_engine.core.resolution.rulebook import Rulebook
from rules_engine.core.resolution.setup import Setup
from rules_engine.loading.building import part_builder
from rules_engine.loading.building.part_builder import Chosen
from rules_engine.loading.building.provenance import Provenance
from rules_engine.loading.formats.options import Key, Report
from rules_engine.loading.formats.sections import Section
from rules_engine.loading.plugins.catalog import BUILT_IN, Catalog, Offer


@dataclass
class Workshop:
    book: Rulebook
    vocabulary: Vocabulary
    profile: Profile
    catalog: Catalog
    report: Report
    origins: Provenance
    binding: list[Offer] = field(default_factory=list)  # the parts under way, outermost first
    unfinished: list[tuple[Key, list[Check]]] = field(default_factory=list)
    idle: set[Key] = field(default_factory=set)  # inherited keys, to be left out
    pieces_wanted: bool = False
    has_drawn: bool = False  # whether any part draws tiles as the game deals
    has_own_queue: bool = False  # with weights of its own
    queue: object = None  # what `Setup.deal` was asked for, which several parts may share

    def choose(self, table: Mapping[str, Any], section: Section, key: Key) -> Chosen | None:
        needs = self.origins.needs((*key, "type"))
        return part_builder.choose(
            table, section, key, self.catalog, self.report, (), needs, self.binding
        )

    def choose_built_in(
        self, table: Mapping[str, Any], section: Section, key: Key
    ) -> Chosen | None:
        """For a table that no designer wrote, whatever plugin has taken the part's name."""
        offer = self.catalog.find(section.kind, table.get("type", section.default_type), [])
        others = [offer] if offer else []
        return part_builder.choose(table, section, key, self.catalog, self.report, (), [], others)

    def bind(self, chosen: Chosen, setup: Setup) -> Any:
        offer = chosen.offer
        self.binding.append(offer)
        worker = part_builder.bind(chosen, setup)
        self.binding.pop()
        self.book.labels[id(worker)] = offer.label
        if offer.plugin not in (BUILT_IN, *self.profile.plugins):
            self.profile.plugins.append(offer.plugin)
        return worker

    def find_idle(self, key: Key, why: str) -> None:
        """A key that does nothing is a fault, unless a later file or override made it so."""
        if self.origins.is_latest(key):
            self.report(key, why)
        else:
            self.idle.add(key)

    def finish_formulas(self) -> None:
        for key, checks in self.unfinished:
            for within, check in checks:
                try:
                    check()
                except FormulaError as error:
                    self.report(("formulas", within) if within else key, str(error))
                    break


def plain_label(name: str) -> str:
    return name.replace("_", " ")
