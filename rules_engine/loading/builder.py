"""From a resolved ruleset's data to a rulebook, finding every fault on the way."""

from __future__ import annotations

import keyword
from collections.abc import Sequence
from typing import Any

from rules_engine.core.blame import blame
from rules_engine.core.chance import Bag, Random
from rules_engine.core.errors import PluginError, Problem, RulesetError
from rules_engine.core.parts import Effect
from rules_engine.core.rulebook import After, CounterUpdate, Rulebook
from rules_engine.core.scanner import Scanner
from rules_engine.core.setup import Setup
from rules_engine.core.tileset import TileSet
from rules_engine.core.vocabulary import RESERVED_NAMES, Vocabulary
from rules_engine.loading import part_builder
from rules_engine.loading.catalog import BUILT_IN, Catalog
from rules_engine.loading.inheritance import Resolved
from rules_engine.loading.layout import build_layout, shape_faults
from rules_engine.loading.options import INVALID, Key, check
from rules_engine.loading.part_builder import Chosen
from rules_engine.loading.spec import SECTIONS, CounterSpec, RulesetSpec
from rules_engine.loading.tile_builder import TileBuilder

_MOST_PROBLEMS = 100
_NAMING_KEYS = ("kinds", "layers", "tables", "counters")


class Builder:
    """Use it once: call `build`."""

    book: Rulebook
    vocabulary: Vocabulary

    def __init__(self, resolved: Resolved, catalog: Catalog, needs: Sequence[str] = ()) -> None:
        self.plugins_used: list[str] = []
        self._resolved = resolved
        self._catalog = catalog
        self._needs = list(needs)
        self._problems: list[Problem] = list(resolved.faults)
        self._unknown_types = False
        self._names_lost = False

    def build(self) -> None:
        spec = check(self._resolved.data, RulesetSpec, (), self._report)
        if spec is INVALID:
            spec = self._with_stand_in_board()
        self._names_lost = any(p.key.split(".")[0] in _NAMING_KEYS for p in self._problems)
        chosen = {name: self._choose(name, spec) for name in SECTIONS}
        if spec is not INVALID and self._start_book(spec):
            self._declare_counters(spec)
            for name, parts in chosen.items():
                for part in parts:
                    self._bind(name, part)
            self._bind_counters(spec)
            bare = spec.board.layout is None and spec.board.fill == "none"
            self.book.starts_empty = bare and not self.setup(()).refills
        if self._problems:
            raise self._error(spec)

    def _with_stand_in_board(self) -> Any:
        """A spec to check the parts against, when the board's size is what is wrong."""
        data = {**self._resolved.data, "board": {"width": 99, "height": 99}}
        if isinstance(data.get("layers"), dict):
            data["layers"] = dict.fromkeys(data["layers"], ["." * 99] * 99)
        return check(data, RulesetSpec, (), lambda key, message: None)

    def setup(self, key: Key) -> Setup:
        def report(message: str, option: str) -> None:
            names = [int(n) if n.isascii() and n.isdigit() else n for n in option.split(".") if n]
            if not (self._names_lost and message.startswith("unknown")):  # it would only follow
                self._report((*key, *names), message)

        return Setup(self.book, self.vocabulary, str(key[0]) if key else "", report)

    def _report(self, key: Key, message: str, row: int | None = None) -> None:
        problem = self._resolved.problem(key, message, row)
        if problem not in self._problems:
            self._problems.append(problem)
        if len(self._problems) >= _MOST_PROBLEMS:
            raise RulesetError(*self._problems, f"stopped after {_MOST_PROBLEMS} faults")

    def _error(self, spec: RulesetSpec) -> Exception:
        problems = sorted(self._problems, key=lambda p: (p.file or "", p.line or 0))
        if self._unknown_types:
            named = [] if spec is INVALID else spec.plugins
            causes = part_builder.missing_plugins(named or self._needs, self._catalog)
            if causes:
                return PluginError("\n".join([*map(str, problems), *causes]))
        return RulesetError(*problems)

    def _choose(self, name: str, spec: RulesetSpec) -> list[Chosen]:
        # From the raw data, so that parts are checked even when the rest is too broken to use.
        section = SECTIONS[name]
        value = self._resolved.data.get(name, None if spec is INVALID else getattr(spec, name))
        tables: dict[Key, Any] = {(name,): value}
        if section.many:
            tables = {(name, i): t for i, t in enumerate(value if isinstance(value, list) else [])}
        chosen = []
        for key, table in tables.items():
            if isinstance(table, dict):
                leftovers = self._resolved.leftovers
                part = part_builder.choose(
                    table, section, key, self._catalog, self._report, leftovers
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
        layout = build_layout(spec, TileSet(tiles, spec.layers, spec.board.empty), self._report)
        book = Rulebook(layout, tile_builder.players, Bag((t.code, t.weight) for t in tiles))
        book.fill = spec.board.fill
        book.scan_touched = spec.loop.scan == "touched"
        book.cascade = spec.loop.cascade
        book.max_steps = spec.loop.max_steps
        self.book, self.vocabulary = book, Vocabulary(book, spec.tables)
        if book.fill != "none":
            self.setup(("board", "fill")).bag()
        return True

    def _declare_counters(self, spec: RulesetSpec) -> None:
        for section, names in (("counters", spec.counters), ("tables", spec.tables)):
            for name in names:
                if not name.isidentifier() or keyword.iskeyword(name):
                    self._report((section, name), "a formula needs a name of letters, digits and _")
                elif section == "counters" and name in RESERVED_NAMES:
                    self._report((section, name), "formulas already have this name; choose another")
        for name, counter in spec.counters.items():
            start = counter.start if isinstance(counter, CounterSpec) else counter
            self.setup(()).counter(name, start)

    def _bind_counters(self, spec: RulesetSpec) -> None:
        for name, counter in spec.counters.items():
            setup, slot = self.setup(("counters", name)), self.book.counters[name]
            if isinstance(counter, CounterSpec) and counter.step is not None:
                formula = setup.formula(counter.step, "step", "step")
                self.book.step_updates.append(CounterUpdate(slot, formula))
            if isinstance(counter, CounterSpec) and counter.turn is not None:
                formula = setup.formula(counter.turn, "turn", "turn")
                self.book.turn_updates.append(CounterUpdate(slot, formula))

    def _bind(self, section: str, chosen: Chosen) -> None:
        setup, label = self.setup(chosen.key), chosen.offer.label
        worker = part_builder.bind(chosen, setup)
        self.book.labels[id(worker)] = label
        if chosen.offer.plugin not in (BUILT_IN, *self.plugins_used):
            self.plugins_used.append(chosen.offer.plugin)
        try:
            self._install(section, chosen, worker, setup)
        except Exception as error:
            raise blame(error, label) from error

    def _declare_values(self, chosen: Chosen, worker: object) -> None:
        names = getattr(worker, "values", getattr(chosen.part, "values", None))
        if isinstance(names, tuple | list):
            for name in names:
                givers = self.vocabulary.given.setdefault(str(name), {})
                givers[len(self.book.scanners) - 1] = chosen.offer.label
        elif chosen.offer.plugin != BUILT_IN:
            self.vocabulary.hint = (
                '. A detector names its own in a class attribute: values = ("a",)'
            )

    def _install(self, section: str, chosen: Chosen, worker: Any, setup: Setup) -> None:
        book = self.book
        match section:
            case "detectors":
                which, tiles = chosen.shared.get("tiles"), book.layout._tiles
                shown = None if which is None else tiles.showing(setup.select(which, "tiles"))
                book.scanners.append(Scanner(worker, len(book.scanners), shown, chosen.offer.label))
                self._declare_values(chosen, worker)
            case "gravity":
                book.gravity = worker
                book.falls_down = setup.gravity == "down"
            case "refill":
                book.refill = worker
            case "move":
                book.move = worker
                book.piece_size = len(tuple(worker.deal_piece(Random(0), 0)))
                book.preview = getattr(worker, "preview", getattr(chosen.part, "preview", 0))
            case "effects":
                book.effects.append(worker)
                if type(worker).on_hit is not Effect.on_hit:
                    book.reactions.append(worker)
            case "after":
                if type(worker).apply is Effect.apply:
                    setup.refuse("this effect only reacts to hits, so it belongs in [[effects]]")
                when = setup.formula(chosen.shared.get("when", 1), "turn", "when")
                book.after.append(After(when, worker))
            case "scoring":
                book.scoring = worker
            case "endings":
                book.endings.append(worker)


def _drop_leftovers(table: dict[str, Any], chosen: Chosen, leftovers: set[Key]) -> None:
    for option in list(table):
        unused = (
            option != "type" and not hasattr(chosen.part, option) and option not in chosen.shared
        )
        if unused and (*chosen.key, option) in leftovers:
            del table[option]
