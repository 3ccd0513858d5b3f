"""From `[clock]` to the timings of a live game."""

from __future__ import annotations

from rules_engine.core.formulas.parser import constant_of
from rules_engine.core.resolution.timings import Timings
from rules_engine.loading.building.level import SECONDS_LEFT
from rules_engine.loading.building.part_setup import PartSetup
from rules_engine.loading.building.workshop import Workshop
from rules_engine.loading.formats.spec import ClockSpec

_OF_A_TURN = ("beat", "fall", "soft", "lock", "settle", "entry", "move", "hover")
_OF_A_STEP = ("clear", "stop")
_IN_PHASES = "fall rows soft hard_drop lock resets landings settle entry pace".split()
_IN_FLOW = "move hover stop".split()


def bind_clock(spec: ClockSpec, workshop: Workshop) -> None:
    """After the moves, which decide how time passes."""
    setup, profile = PartSetup(workshop, ("clock",), "clock"), workshop.profile
    texts = vars(spec) | ({"soft": 2 * spec.rows} if spec.soft is None else {})
    timings = workshop.book.timings = Timings({})
    for key in (key for key in _OF_A_TURN + _OF_A_STEP if texts[key] is not None):
        formula = setup.formula(texts[key], "step" if key in _OF_A_STEP else "turn", key)
        least, constant = int(key in ("beat", "fall", "soft")), constant_of(formula)
        if constant is not None and constant < least and formula.text == str(texts[key]):
            setup.refuse(f"this is a number of frames, at least {least}", key)
        timings.formulas[key] = formula
    for key in ("stop", "hurry"):
        if texts[key] is not None and spec.beat is None:
            setup.refuse("this is about the `beat`, and there is none", key)
    timings.rows, timings.delay, timings.repeat = spec.rows, spec.delay, spec.repeat
    timings.resets, timings.landings, timings.pace = spec.resets, spec.landings or 0, spec.pace
    timings.hurry, timings.hard_drop = spec.hurry or 0, spec.hard_drop
    timings.swipes = any(move.gesture == "swipe" for move in profile.moves)
    for index, move in reversed([*enumerate(profile.moves)]):
        if move.shape_of is not None and move.gesture != "fit":
            timings.steered, timings.shape_of = index, move.shape_of
            timings.hold = move.buttons.get("hold")
    in_flow = timings.steered < 0
    has_shapeless_pieces = workshop.book.dealer and not any(m.shape_of for m in profile.moves)
    for key in _IN_PHASES if in_flow else _IN_FLOW:
        if key not in workshop.origins.data["clock"]:
            continue
        if in_flow and has_shapeless_pieces:  # a plugin may have taken a built-in move's name
            workshop.idle.add(("clock", key))
        else:
            setup.idle(f"{'no' if in_flow else 'a'} move has pieces, so this does nothing", key)
    if profile.level and profile.level.counter == SECONDS_LEFT:
        timings.seconds = workshop.book.memory.slots[SECONDS_LEFT]
