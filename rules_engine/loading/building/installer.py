"""Binding each part, and giving it its place in the rulebook."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from rules_engine.core.grid.geometry import DIRECTIONS
from rules_engine.core.grid.tileset import TileSet
from rules_engine.core.play.source import MoveProfile
from rules_engine.core.resolution.combined import Guarded, Several
from rules_engine.core.resolution.confined import Confined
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
from rules_engine.core.resolution.rulebook import Sparing, Timed
from rules_engine.core.resolution.setup import Setup
from rules_engine.loading.building import places
from rules_engine.loading.building.part_builder import Chosen
from rules_engine.loading.building.part_setup import PartSetup
from rules_engine.loading.building.stacking import Stacking
from rules_engine.loading.building.workshop import Workshop
from rules_engine.loading.formats.sections import SECTIONS
from rules_engine.loading.plugins.catalog import BUILT_IN
from rules_engine.support.blame import blame
from rules_engine.support.chance import Random
from rules_engine.support.integers import whole_numbers


class Installer:
    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop
        self._book = workshop.book
        self._vocabulary = workshop.vocabulary
        self._profile = workshop.profile
        self.takers: list[bool | None] = []  # what each move says of `takes_matches`
        self.handled = False  # whether an effect sees to matches
        self.stacking = Stacking()
        self._keepers: list[int] = []  # the moves that see to those they supply

    def install(self, section: str, parts: list[Chosen]) -> None:
        for chosen in parts:
            self._install(chosen, PartSetup(self._workshop, chosen.key, section))
        if section == "move" and parts:
            self._join_moves(parts)

    def clear_first(self) -> None:
        """Add the effect `clear`, ahead of the ruleset's own."""
        workshop = self._workshop
        if chosen := workshop.choose_built_in({"type": "clear"}, SECTIONS["effects"], ("effects",)):
            clear = workshop.bind(chosen, PartSetup(workshop, chosen.key, "effects"))
            self.handled = True
            self.stacking.note("effects", clear, chosen)
            self._book.effects.insert(0, Sparing(clear, self._keepers) if self._keepers else clear)

    def _install(self, chosen: Chosen, setup: Setup) -> None:
        if shown := self._shown(chosen, setup):
            setup.keys = list(bytes(shown.keys))
        worker, offer = self._workshop.bind(chosen, setup), chosen.offer
        installers: dict[str, Callable[[Any, Chosen, Setup], None]] = {
            "detectors": self._detector, "gravity": self._gravity, "refill": self._refill,
            "move": self._move, "effects": self._effect, "after": self._timed,
            "settle": self._timed, "start": self._timed, "scoring": self._scoring,
            "endings": self._ending,
        }  # fmt: skip
        try:
            installers[setup.section](worker, chosen, setup)
            self.stacking.note(setup.section, worker, chosen)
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
        if "where" in chosen.shared:
            where = setup.formula(chosen.shared["where"], "cell", "where")
            detector = Confined(detector, where, self._book)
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
        self.takers.append(_said(bool, move, chosen, "takes_matches"))
        if _said(bool, move, chosen, "handles_matches"):
            self._keepers.append(len(book.move_kinds))
        moves = Moves(self._guarded(move, chosen, setup), label, book.layout)
        book.move_kinds.append(moves)
        gesture = _said(str, move, chosen, "gesture")
        name = chosen.shared.get("name", chosen.offer.name)
        route = move.route if gesture == "aim" else None
        buttons = dict(_said(Mapping, move, chosen, "buttons") or {})
        shape_of = _said(Callable, move, chosen, "shape_of")
        self._profile.moves.append(MoveProfile(name, gesture, moves.all, route, buttons, shape_of))

    def _guarded(self, move: Move, chosen: Chosen, setup: Setup) -> Move:
        keys = chosen.shared
        if not keys.keys() - {"name"}:
            return move
        guarded = Guarded(move, len(self._book.move_kinds), self._book)
        self._book.labels[id(guarded)] = chosen.offer.label
        if "when" in keys:
            guarded.when = setup.formula(keys["when"], "turn", "when")
        if "where" in keys:
            guarded.where = setup.formula(keys["where"], "cell", "where")
            guarded.varies = bool(guarded.where.words & {"origin", "number"})
        if "requires" in keys:
            guarded.requires = setup.formula(keys["requires"], "turn", "requires")
            guarded.scans = places.scans(guarded.requires.words)
            is_built_in = not self._vocabulary.shadowed
            guarded.any_match_will_do = is_built_in and guarded.requires.text == "matches"
            guarded.compares = "changed" in guarded.requires.words
        has_removed = False
        for index, table in enumerate(keys.get("effects", [])):
            effect = self._workshop.choose(
                table, SECTIONS["start"], (*chosen.key, "effects", index)
            )
            if effect is not None:
                inner = PartSetup(self._workshop, effect.key, "move.effects")
                inner.has_removed = has_removed
                worker = self._workshop.bind(effect, inner)
                guarded.effects.append(_timed(worker, effect, inner))
                has_removed |= bool(_said(bool, worker, effect, "removes"))
        return guarded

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
        self.handled |= bool(_said(bool, effect, chosen, "handles_matches"))
        reacts = type(effect).on_hit is not Effect.on_hit
        if "when" in chosen.shared:
            effect = Timed(effect, setup.formula(chosen.shared["when"], "step", "when"), True)
            self._book.labels[id(effect)] = chosen.offer.label
        self._book.effects.append(effect)
        if reacts:
            self._book.reactions.append(effect)

    def _timed(self, effect: Effect, chosen: Chosen, setup: Setup) -> None:
        book = self._book
        lists = {"after": book.after, "settle": book.on_settle, "start": book.on_start}
        lists[setup.section].append(_timed(effect, chosen, setup))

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
