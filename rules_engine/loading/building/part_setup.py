"""Answering a part as it is bound."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from librt.vecs import vec

from rules_engine.core.formulas import parser
from rules_engine.core.formulas.syntax import FormulaError
from rules_engine.core.grid.board_text import numbered_rows
from rules_engine.core.grid.pieces import Pieces
from rules_engine.core.grid.selection import select
from rules_engine.core.play.source import rules_in
from rules_engine.core.resolution.formula import Formula, Scope
from rules_engine.core.resolution.future import Dealer, FromBag
from rules_engine.core.resolution.odds import FixedOdds, LiveOdds, Odds, RuledOdds
from rules_engine.core.resolution.parts import Gravity, Refill
from rules_engine.core.resolution.setup import Kind, Setup
from rules_engine.loading.building import places
from rules_engine.loading.building.workshop import Workshop, plain_label
from rules_engine.loading.formats.options import Key
from rules_engine.loading.formats.sections import SECTIONS, Section
from rules_engine.loading.plugins import hooks
from rules_engine.support.chance import Bag, bounds_of
from rules_engine.support.wording import quote, unknown

_TOO_LATE = "a bot or a reader is bound after its ruleset is complete"


class PartSetup(Setup):
    def __init__(self, workshop: Workshop, key: Key, section: str) -> None:
        book = workshop.book
        super().__init__(book.grid, book.tiles, book.players, section)
        self._workshop = workshop
        self._book = book
        self._key = key
        self.has_removed = False  # whether an earlier effect of the same move takes tiles at once

    @property
    def gravity(self) -> str | None:
        if type(self._book.gravity) is Gravity:
            return None
        return str(self._book.gravity.direction or "other")

    @property
    def refills(self) -> bool:
        return type(self._book.refill) is not Refill

    @property
    def detects(self) -> bool:
        return bool(self._book.detectors.scanners)

    @property
    def pieces(self) -> Pieces | None:
        self._workshop.pieces_wanted = True
        return self._workshop.profile.pieces

    def mentions(self, word: str) -> bool:
        return _mentions(rules_in(self._workshop.origins.data), word)

    def refuse(self, message: str, key: str = "") -> None:
        self._workshop.report(self._within(key), message)

    def idle(self, message: str, key: str) -> None:
        self._workshop.find_idle(self._within(key), message)

    def code(self, symbol: str, key: str = "") -> int:
        codes = self._book.tiles.codes
        if not codes.get(symbol):
            self.refuse(unknown("tile", symbol, [tile.symbol for tile in self.tiles]), key)
        return codes.get(symbol) or 1

    def select(self, tiles: str | Iterable[str], key: str = "") -> vec[bool]:
        try:
            return select(tiles, self._book.tiles)
        except ValueError as error:
            self.refuse(str(error), key)
            return vec[bool]([False] * (len(self.tiles) + 1))

    def shape(self, rows: str | Iterable[str], key: str = "") -> list[tuple[int, int]]:
        lines = ["".join(row.split()) for _, row in numbered_rows(rows)]
        drawing = "".join(lines)
        if set(drawing) - {"."} != {"#"} or len(set(map(len, lines))) != 1 or len(drawing) > 1024:
            self.refuse("draw rows of equal length in # and ., 1,024 cells at most, with a #", key)
            return [(0, 0)]
        left, top = (len(lines[0]) - 1) // 2, (len(lines) - 1) // 2
        marked = [divmod(i, len(lines[0])) for i, mark in enumerate(drawing) if mark == "#"]
        return [(x - left, y - top) for y, x in marked]

    def bag(self, weights: Mapping[str, int] | None = None, key: str = "") -> Bag:
        bag = self._book.bag
        if weights is not None:
            bag = Bag(sorted((self.code(s, f"{key}.{s}"), n) for s, n in weights.items()))
        if not len(bag.codes):
            self.refuse("there is no tile to deal: every weight is 0", key)
            return Bag([(1, 1)])
        return bag

    def odds(self, weights: Mapping[str, int | str] | None = None, key: str = "") -> Odds:
        if weights is None:
            self._workshop.has_drawn = True
            if not isinstance(self._book.odds, RuledOdds):
                self.bag(None, key)
            return self._book.odds
        numbers = {tile: weight for tile, weight in weights.items() if isinstance(weight, int)}
        if len(numbers) == len(weights):
            return FixedOdds(self.bag(numbers, key))
        return LiveOdds(*self.weights(weights, "cell", key))

    def weights(
        self, weights: Mapping[str, int | str], scope: Scope, key: str
    ) -> tuple[list[int], list[Formula]]:
        """In the order of the codes, since a save does not keep that of the table."""
        tiles = sorted((self.code(tile, f"{key}.{tile}"), tile) for tile in weights)
        formulas = [self.formula(weights[tile], scope, f"{key}.{tile}") for _, tile in tiles]
        return [code for code, _ in tiles], formulas

    def formula(self, text: str | int, scope: Scope, key: str = "") -> Formula:
        vocabulary = self._workshop.vocabulary
        try:
            formula = parser.parse(text, vocabulary, scope)
            if why := places.misplaced(vocabulary, self.section, key, self.has_removed):
                raise FormulaError(why)
            for section, name in sorted(vocabulary.shadowed):
                if not self._workshop.origins.knows_of(self._within(key), (section, name)):
                    raise FormulaError(
                        f"{name!r} is ambiguous here: a ruleset that extends this one adds a "
                        f"{section[:-1]} of that name. Rename the {section[:-1]}"
                    )
        except FormulaError as error:
            place = ("formulas", error.within) if error.within else self._within(key)
            self._workshop.report(place, str(error))
            return parser.parse(0, vocabulary, scope)
        if vocabulary.later:
            self._workshop.unfinished.append((self._within(key), [*vocabulary.later]))
        return formula

    def counter(self, name: str, start: int = 0, hidden: bool = False) -> int:
        memory = self._book.memory
        if name not in memory.slots and not self.section:
            self.refuse(f"{_TOO_LATE}, so it cannot add the counter {name!r}")
            return 0
        if name not in memory.slots:
            memory.declare(name, start)
            self._workshop.profile.labels[name] = None if hidden else plain_label(name)
        elif memory.start[memory.slots[name]] != start:
            self.refuse(f"this part keeps the counter {name!r}, which must start at {start}")
        elif name in memory.own:
            self.refuse(f"this part keeps the counter {name!r}, which the players must share")
        return memory.slots[name]

    def deal(self, bag: Bag, preview: int, key: str = "") -> None:
        if not self.section:
            self.refuse(f"{_TOO_LATE}, so it cannot add a queue")
            return
        queue = (bounds_of(bag), preview)
        if self._book.dealer is not None and queue != self._workshop.queue:
            self.refuse("the game already has pieces, and it can have just one queue", key)
        self._workshop.queue = queue
        self._workshop.has_own_queue = bag is not self._book.bag
        self._book.dealer = Dealer(
            FromBag(bag, 1), "a queue", 1, max(0, preview - 1), len(self.tiles), -1
        )

    def part(self, kind: type[Kind], table: Mapping[str, Any], key: str = "") -> Kind:
        names = [name for name, (_, base) in hooks.KINDS.items() if base is kind]
        if not names:
            raise TypeError(f"expected a kind of part, such as Move, not {quote(kind)}")
        sections = [section for section in SECTIONS.values() if section.kind == names[0]]
        section = Section(names[0], default_type=sections[0].default_type if sections else None)
        chosen = self._workshop.choose(table, section, self._within(key))
        if chosen is None:
            return kind()
        inner = PartSetup(self._workshop, chosen.key, self.section)
        inner.keys, inner.has_removed = self.keys, self.has_removed
        worker: Kind = self._workshop.bind(chosen, inner)
        return worker

    def _within(self, option: str) -> Key:
        names = [int(n) if n.isascii() and n.isdigit() else n for n in option.split(".") if n]
        return (*self._key, *names)


def _mentions(data: object, word: str) -> bool:
    if isinstance(data, dict | list):
        return any(
            _mentions(each, word) for each in (data.values() if isinstance(data, dict) else data)
        )
    return isinstance(data, str) and word in re.findall(r"\w+", data)
