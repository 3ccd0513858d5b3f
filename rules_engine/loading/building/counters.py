"""From `[counters]`, `[formulas]`, `[turns]` and `[search]` to slots and formulas."""

from __future__ import annotations

import keyword
from dataclasses import replace
from typing import get_args

from rules_engine.core.formulas.parser import constant_of, parse
from rules_engine.core.formulas.syntax import FormulaError, ScopeError
from rules_engine.core.resolution.formula import Scope, root_of
from rules_engine.core.resolution.updates import EVERYONE, MOVER, OTHERS, SHARED, Update
from rules_engine.loading.building.part_setup import PartSetup
from rules_engine.loading.building.workshop import Workshop, plain_label
from rules_engine.loading.formats.spec import CounterSpec, RulesetSpec, SearchSpec, TurnsSpec


def declare_counters(spec: RulesetSpec, workshop: Workshop) -> None:
    """Before the parts, whose formulas may use them."""
    for section in ("counters", "tables", "formulas"):
        for name in getattr(spec, section):
            if not name.isidentifier() or keyword.iskeyword(name):
                workshop.report((section, name), "a formula needs a name of letters, digits and _")
    for name, counter in _counters(spec).items():
        start = 0 if isinstance(counter.start, str) else counter.start
        workshop.book.memory.declare(name, start, counter.each)
        profile = workshop.profile
        profile.labels[name] = (
            None if counter.hidden is True else counter.label or plain_label(name)
        )
        profile.hidden_live |= {name} if counter.hidden == "live" else set()
        profile.marks |= {name: counter.marks} if counter.marks else {}


def bind_counters(spec: RulesetSpec, workshop: Workshop) -> None:
    """After the parts, which may have added counters of their own."""
    book = workshop.book
    unset = {name for name, counter in _counters(spec).items() if isinstance(counter.start, str)}
    for name, counter in _counters(spec).items():
        setup = PartSetup(workshop, ("counters", name), "counters")
        if counter.others is not None and not counter.each:
            setup.refuse("only a counter with each = true has values for the others", "others")
        start = counter.start if isinstance(counter.start, str) else None
        for key, text, updates, whose in (
            ("start", start, book.start_updates, EVERYONE),
            ("move", counter.move, book.move_updates, MOVER),
            ("step", counter.step, book.step_updates, MOVER),
            ("rest", counter.rest, book.rest_updates, MOVER),
            ("turn", counter.turn, book.turn_updates, MOVER),
            ("others", counter.others, book.turn_updates, OTHERS),
        ):
            if text is not None:
                formula = setup.formula(text, "step" if key == "step" else "turn", key)
                if key == "start" and (early := sorted(workshop.vocabulary.counters & unset)):
                    setup.refuse(f"{early[0]!r} would always be 0 here: write it first", key)
                slot = book.memory.slots[name]
                updates.append(
                    Update(slot, formula, whose if counter.each else SHARED, book.players)
                )
        unset.discard(name)


def check_formulas(workshop: Workshop) -> None:
    """Last of all. A named formula that is used has been checked wherever it stands."""
    vocabulary = workshop.vocabulary
    for name in vocabulary.formulas:
        if name in workshop.book.memory.slots:
            workshop.report(("formulas", name), "a counter has this name too")
        if name in vocabulary.unused and name.isidentifier():
            _check_in_any_scope(name, workshop)


def _check_in_any_scope(name: str, workshop: Workshop) -> None:
    vocabulary, faults = workshop.vocabulary, []
    for scope in get_args(Scope):
        try:
            parse(vocabulary.formulas[name], vocabulary, scope)
            return workshop.unfinished.append((("formulas", name), vocabulary.later))
        except FormulaError as error:
            faults.append(error)
    fault = min(faults, key=lambda each: isinstance(each, ScopeError))
    return workshop.report(("formulas", fault.within or name), str(fault))


def bind_turns(turns: TurnsSpec, workshop: Workshop) -> None:
    if turns == TurnsSpec():
        return
    book, setup = workshop.book, PartSetup(workshop, ("turns",), "turns")
    if book.players == 1:
        setup.refuse("there is only one player, who has every turn")
    again = None if turns.again is None else setup.formula(turns.again, "turn", "again")
    if again is not None and constant_of(again):
        setup.refuse("this always holds, so the first player would move for ever", "again")
    book.again, book.skips_stuck = again, turns.skip_stuck
    book.streak = book.memory.reserve("#streak", 0)


def bind_search(search: SearchSpec, workshop: Workshop) -> None:
    setup = PartSetup(workshop, ("search",), "search")
    if workshop.book.value is not None:
        workshop.vocabulary.progress = root_of(workshop.book.value)
    if search.value is not None:
        # A bundled game's advice gives way, where it does not fit a ruleset that extends it.
        is_bundled = workshop.origins.needs(("search", "value")) == ()
        lenient = replace(
            workshop,
            report=lambda _, why: workshop.find_idle(("search", "value"), why),
            unfinished=[],
        )
        own = PartSetup(lenient, ("search",), "search") if is_bundled else setup
        workshop.book.value = own.formula(search.value, "turn", "value")
    workshop.book.least_chain = search.least_chain or 0
    if search.hopeless is not None:
        workshop.book.hopeless = setup.formula(search.hopeless, "turn", "hopeless")


def _counters(spec: RulesetSpec) -> dict[str, CounterSpec]:
    return {
        name: counter if isinstance(counter, CounterSpec) else CounterSpec(counter)
        for name, counter in spec.counters.items()
    }
