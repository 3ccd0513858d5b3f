"""Binding each part, and giving it its place in the rulebook."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rules_engine.core.grid.geometry import DIRECTIONS
from rules_engine.core.grid.tileset import TileSet
from rules_engine.core.play.source import MoveProfile
from rules_engine.core.resolution.combined import Guarded, Several
from rules_engine.core.resolution.detection import Scanner
from rules_engine.core.resolution.formula import Formula, Scope
from rules_engine.core.resolution.future import Dealer
from rules_engine.core.resolution.moves import Moves
from rules_engine.core.resolution.parts import (
    Detector,
    Effect,
    Ending,
    Gravity,
    Move,
    Part,
    Refill,
    Scoring,
)
from rules_engine.core.resolution.rulebook import Conditional, Timed
from rules_engine.core.resolution.setup import Setup
from rules_engine.loading.building.part_builder import Chosen
from rules_engine.loading.building.part_setup import PartSetup
from rules_engine.loading.building.workshop import Workshop
from rules_engine.loading.formats.sections import SECTIONS
from rules_engine.loading.plugins.catalog import BUILT_IN
from rules_engine.support.blame import blame
from rules_engine.support.chance import Random
from rules_engine.support.integers import whole_numbers

_OF_MATCHES = {"matches", "matched", "sum", "chain"}
_OF_STEPS = {"cleared", "hits", "points"}
# What each of a move's conditions is judged too early to know.
_NOT_YET = {
    "when": {"number", "placed", *_OF_MATCHES, *_OF_STEPS},
    "where": {"placed", *_OF_MATCHES, *_OF_STEPS},
    "requires": _OF_STEPS,
}
_INSTEAD = {"when": "`requires`", "where": "`requires`", "requires": "'matched' or 'changed'"}


class Installer:
    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop
        self._book = workshop.book
        self._vocabulary = workshop.vocabulary
        self._profile = workshop.profile

    def install(self, section: str, parts: list[Chosen]) -> None:
        for chosen in parts:
            self._install(chosen, PartSetup(self._workshop, chosen.key, section))
        if section == "move" and parts:
            self._join_moves(parts)

    def _install(self, chosen: Chosen, setup: Setup) -> None:
        if shown := self._shown(chosen, setup):
            setup.keys = list(bytes(shown.keys))
        worker, offer = self._workshop.bind(chosen, setup), chosen.offer
        places: dict[str, Callable[[Any, Chosen, Setup], None]] = {
            "detectors": self._detector, "gravity": self._gravity, "refill": self._refill,
            "move": self._move, "effects": self._effect, "after": self._timed,
            "settle": self._timed, "start": self._timed, "scoring": self._scoring,
            "endings": self._ending,
        }  # fmt: skip
        try:
            places[setup.section](worker, chosen, setup)
        except Exception as error:
            raise blame(error, offer.label) from error

    def _shown(self, chosen: Chosen, setup: Setup) -> TileSet | None:
        """The tiles as a detector that is limited to some of them sees them."""
        which = chosen.shared.get("tiles")
        return None if which is None else self._book.tiles.showing(setup.select(which, "tiles"))

    def _detector(self, detector: Detector, chosen: Chosen, setup: Setup) -> None:
        scanners, shown = self._book.detectors.scanners, self._shown(chosen, setup)
        names = _said(tuple | list, detector, chosen, "values")
        for name in names or ():
            self._vocabulary.given.setdefault(str(name), {})[len(scanners)] = chosen.offer.label
        if names is None and chosen.offer.plugin != BUILT_IN:
            self._vocabulary.hint = (
                '. A detector names its own in a class attribute: values = ("a",)'
            )
        self._book.detectors.self_contained &= detector.self_contained is True
        scanners.append(Scanner(detector, len(scanners), shown, chosen.offer.label))
        self._profile.detectors.append(chosen.offer.name)

    def _gravity(self, gravity: Gravity, chosen: Chosen, setup: Setup) -> None:
        self._book.gravity = gravity
        self._book.falls_down = setup.gravity == "down"
        if setup.gravity is not None:
            direction = _said(str, gravity, chosen, "direction")
            self._profile.gravity = direction if direction in DIRECTIONS else "other"
            portals = _said(list | tuple, gravity, chosen, "portals") or []
            self._profile.portals = [
                [*each] for each in portals if len(whole_numbers(each) or ()) == 4
            ]

    def _refill(self, refill: Refill, chosen: Chosen, setup: Setup) -> None:
        self._book.refill = refill

    def _move(self, move: Move, chosen: Chosen, setup: Setup) -> None:
        book, label = self._book, chosen.offer.label
        size = len(tuple(move.deal_piece(Random(0), 0)))
        if size:
            if book.dealer is not None:
                setup.refuse("the game already has pieces, and it can have just one queue")
            preview = _said(object, move, chosen, "preview")
            book.dealer = Dealer(
                move, label, size, preview or 0, len(setup.tiles), len(book.move_kinds)
            )
        moves = Moves(self._guarded(move, chosen, setup), label, book.layout)
        book.move_kinds.append(moves)
        gesture = _said(str, move, chosen, "gesture")
        name = chosen.shared.get("name", chosen.offer.name)
        route = move.route if gesture == "aim" else None
        self._profile.moves.append(MoveProfile(name, gesture, moves.all, route))

    def _guarded(self, move: Move, chosen: Chosen, setup: Setup) -> Move:
        keys = chosen.shared
        if not keys.keys() - {"name"}:
            return move
        guarded = Guarded(move, len(self._book.move_kinds), self._book)
        self._book.labels[id(guarded)] = chosen.offer.label
        if "when" in keys:
            guarded.when = self._condition(keys, "when", "turn", setup)
        if "where" in keys:
            guarded.where = self._condition(keys, "where", "cell", setup)
            guarded.varies = bool(self._vocabulary.asked & {"origin", "number"})
        if "requires" in keys:
            guarded.requires = self._condition(keys, "requires", "turn", setup)
            guarded.scans = bool(self._vocabulary.asked & _OF_MATCHES)
        for index, table in enumerate(keys.get("effects", [])):
            effect = self._workshop.choose(
                table, SECTIONS["start"], (*chosen.key, "effects", index)
            )
            if effect is not None:
                inner = PartSetup(self._workshop, effect.key, "move.effects")
                guarded.effects.append(_timed(self._workshop.bind(effect, inner), effect, inner))
        return guarded

    def _condition(self, keys: dict[str, Any], key: str, scope: Scope, setup: Setup) -> Formula:
        formula, asked = setup.formula(keys[key], scope, key), self._vocabulary.asked
        if "stuck" in asked:
            setup.refuse("whether a move is legal cannot depend on 'stuck'", key)
        elif early := sorted(asked & _NOT_YET[key]):
            setup.refuse(f"{early[0]!r} is not known yet: use {_INSTEAD[key]}", key)
        return formula

    def _join_moves(self, parts: list[Chosen]) -> None:
        book, kinds = self._book, self._book.move_kinds
        if len(kinds) == 1:
            book.moves = kinds[0]
            return
        lists = [moves.all() for moves in kinds]
        earlier: set[tuple[int, ...]] = set()
        for chosen, moves in zip(parts, lists, strict=True):
            if clash := next((move for move in moves if move in earlier), None):
                why = f"{clash} would also be an earlier move, so they cannot be told apart"
                self._workshop.report(chosen.key, why)
            earlier.update(moves)
        several = Several(
            [moves.part for moves in kinds], lists, book.memory.reserve("#holder", -1)
        )
        label = book.labels[id(several)] = " or ".join(each.offer.label for each in parts)
        book.moves = Moves(several, label, book.layout)

    def _effect(self, effect: Effect, chosen: Chosen, setup: Setup) -> None:
        reacts = type(effect).on_hit is not Effect.on_hit
        if "when" in chosen.shared:
            effect = Conditional(effect, setup.formula(chosen.shared["when"], "step", "when"))
            self._book.labels[id(effect)] = chosen.offer.label
        self._book.effects.append(effect)
        if reacts:
            self._book.reactions.append(effect)

    def _timed(self, effect: Effect, chosen: Chosen, setup: Setup) -> None:
        book = self._book
        places = {"after": book.after, "settle": book.on_settle, "start": book.on_start}
        places[setup.section].append(_timed(effect, chosen, setup))

    def _scoring(self, scoring: Scoring, chosen: Chosen, setup: Setup) -> None:
        self._book.scoring = scoring

    def _ending(self, ending: Ending, chosen: Chosen, setup: Setup) -> None:
        self._book.endings.append(ending)
        if _said(bool, ending, chosen, "winnable") is not False:
            self._profile.winnable = True
        if goal := _said(str, ending, chosen, "goal_text"):
            self._profile.goals.append(goal)


def _timed(effect: Effect, chosen: Chosen, setup: Setup) -> Timed:
    if type(effect).apply is Effect.apply:
        setup.refuse("this effect only reacts to hits, so it belongs in [[effects]]")
    keys = chosen.shared
    when = setup.formula(keys["when"], "turn", "when") if "when" in keys else None
    return Timed(effect, when, keys.get("cascade", True))


def _said(kind: Any, worker: Part, chosen: Chosen, name: str) -> Any:
    """What a worker says of itself, else its options. Another type is its own business."""
    answers = (getattr(part, name) for part in (worker, chosen.part))
    return next((each for each in answers if each is not None and isinstance(each, kind)), None)
