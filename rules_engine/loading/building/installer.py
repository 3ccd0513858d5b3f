"""Binding each part, and giving it its place in the rulebook."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rules_engine.core.formulas.vocabulary import Vocabulary
from rules_engine.core.grid.geometry import DIRECTIONS
from rules_engine.core.play.origin import Profile
from rules_engine.core.resolution.detection import Scanner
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
from rules_engine.core.resolution.rulebook import After, Rulebook
from rules_engine.core.resolution.setup import Setup
from rules_engine.loading.building import part_builder
from rules_engine.loading.building.part_builder import Chosen
from rules_engine.loading.plugins.catalog import BUILT_IN
from rules_engine.support.blame import blame
from rules_engine.support.chance import Random


class Installer:
    def __init__(self, book: Rulebook, vocabulary: Vocabulary, profile: Profile) -> None:
        self._book = book
        self._vocabulary = vocabulary
        self._profile = profile

    def install(self, chosen: Chosen, setup: Setup) -> None:
        worker, offer = part_builder.bind(chosen, setup), chosen.offer
        self._book.labels[id(worker)] = offer.label
        if offer.plugin not in (BUILT_IN, *self._profile.plugins):
            self._profile.plugins.append(offer.plugin)
        places: dict[str, Callable[[Any, Chosen, Setup], None]] = {
            "detectors": self._detector, "gravity": self._gravity, "refill": self._refill,
            "move": self._move, "effects": self._effect, "after": self._after,
            "scoring": self._scoring, "endings": self._ending,
        }  # fmt: skip
        try:
            places[setup.section](worker, chosen, setup)
        except Exception as error:
            raise blame(error, offer.label) from error

    def _detector(self, detector: Detector, chosen: Chosen, setup: Setup) -> None:
        scanners, which = self._book.detectors.scanners, chosen.shared.get("tiles")
        shown = None if which is None else self._book.tiles.showing(setup.select(which, "tiles"))
        names = _said(tuple | list, detector, chosen, lambda part: part.values)
        for name in names or ():
            self._vocabulary.given.setdefault(str(name), {})[len(scanners)] = chosen.offer.label
        if names is None and chosen.offer.plugin != BUILT_IN:
            self._vocabulary.hint = (
                '. A detector names its own in a class attribute: values = ("a",)'
            )
        scanners.append(Scanner(detector, len(scanners), shown, chosen.offer.label))
        self._profile.detectors.append(chosen.offer.name)

    def _gravity(self, gravity: Gravity, chosen: Chosen, setup: Setup) -> None:
        self._book.gravity = gravity
        self._book.falls_down = setup.gravity == "down"
        if setup.gravity is not None:
            direction = _said(str, gravity, chosen, lambda part: part.direction)
            self._profile.gravity = direction if direction in DIRECTIONS else "other"

    def _refill(self, refill: Refill, chosen: Chosen, setup: Setup) -> None:
        self._book.refill = refill

    def _move(self, move: Move, chosen: Chosen, setup: Setup) -> None:
        book, label = self._book, chosen.offer.label
        book.moves = Moves(move, label, book.layout)
        size = len(tuple(move.deal_piece(Random(0), 0)))
        if size:
            preview = _said(object, move, chosen, lambda part: part.preview)
            book.dealer = Dealer(move, label, size, preview or 0, len(setup.tiles))
        self._profile.gesture = _said(str, move, chosen, lambda part: part.gesture)

    def _effect(self, effect: Effect, chosen: Chosen, setup: Setup) -> None:
        self._book.effects.append(effect)
        if type(effect).on_hit is not Effect.on_hit:
            self._book.reactions.append(effect)

    def _after(self, effect: Effect, chosen: Chosen, setup: Setup) -> None:
        if type(effect).apply is Effect.apply:
            setup.refuse("this effect only reacts to hits, so it belongs in [[effects]]")
        when = setup.formula(chosen.shared.get("when", 1), "turn", "when")
        self._book.after.append(After(when, effect))

    def _scoring(self, scoring: Scoring, chosen: Chosen, setup: Setup) -> None:
        self._book.scoring = scoring

    def _ending(self, ending: Ending, chosen: Chosen, setup: Setup) -> None:
        self._book.endings.append(ending)
        if _said(bool, ending, chosen, lambda part: part.can_win) is not False:
            self._profile.winnable = True
        if goal := _said(str, ending, chosen, lambda part: part.goal_text):
            self._profile.goals.append(goal)


def _said(kind: Any, worker: Part, chosen: Chosen, ability: Callable[[Any], object]) -> Any:
    """What a worker says of itself, else its options. Other uses of the name are ignored."""
    answers = (ability(part) for part in (worker, chosen.part))
    return next((each for each in answers if each is not None and isinstance(each, kind)), None)
