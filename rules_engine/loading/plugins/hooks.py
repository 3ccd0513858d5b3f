"""Every hook that a plugin can implement.

Each returns a dict from the name that rulesets use to a subclass of the part's base class, or None.
Hooks are called when a ruleset loads, never during play.
"""

# mypy: disable-error-code="empty-body"

from __future__ import annotations

import os
from collections.abc import Mapping

import pluggy

from rules_engine.core.play.bot import Bot
from rules_engine.core.play.reader import BoardReader
from rules_engine.core.resolution import parts

PROJECT = "rules_engine"  # also the entry-point group

hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)


@hookspec
def register_detectors() -> Mapping[str, type[parts.Detector]]:
    """Types for `[[detectors]]`."""


@hookspec
def register_effects() -> Mapping[str, type[parts.Effect]]:
    """Types for `[[effects]]`, and for every other place where effects go."""


@hookspec
def register_gravity() -> Mapping[str, type[parts.Gravity]]:
    """Types for `[gravity]`."""


@hookspec
def register_refills() -> Mapping[str, type[parts.Refill]]:
    """Types for `[refill]`."""


@hookspec
def register_scoring() -> Mapping[str, type[parts.Scoring]]:
    """Types for `[scoring]`."""


@hookspec
def register_moves() -> Mapping[str, type[parts.Move]]:
    """Types for `[move]`."""


@hookspec
def register_endings() -> Mapping[str, type[parts.Ending]]:
    """Types for `[[endings]]`."""


@hookspec
def register_bots() -> Mapping[str, type[Bot]]:
    """Bots, for `Ruleset.bot` and `--bot`."""


@hookspec
def register_board_readers() -> Mapping[str, type[BoardReader]]:
    """Readers of other board notations. Each is offered any text given as a board."""


@hookspec
def register_rulesets() -> Mapping[str, str | os.PathLike[str]]:
    """Ruleset files, by the name that `load` and `extends` will know them by."""


# Each kind of offer: its hook, and the class that its parts derive from.
KINDS: dict[str, tuple[str, type[parts.Part] | None]] = {
    "detector": ("register_detectors", parts.Detector),
    "effect": ("register_effects", parts.Effect),
    "gravity": ("register_gravity", parts.Gravity),
    "refill": ("register_refills", parts.Refill),
    "scoring": ("register_scoring", parts.Scoring),
    "move": ("register_moves", parts.Move),
    "ending": ("register_endings", parts.Ending),
    "bot": ("register_bots", Bot),
    "board reader": ("register_board_readers", BoardReader),
    "ruleset": ("register_rulesets", None),
}
