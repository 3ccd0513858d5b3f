"""The ruleset keys that hold parts, and the keys that all parts there share."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from rules_engine.loading.formats.spec import PartTable


@dataclass
class DetectorKeys:
    """Keys that every detector takes."""

    tiles: str | list[str] | None = None
    """The tiles that it looks at; by default all."""
    where: str | int | None = None
    """A cell formula about the board, which must hold at every cell of a match."""


@dataclass
class EffectKeys:
    """Keys that every effect takes."""

    when: str | int = 1
    """The effect runs if this is not 0: a step formula in `[[effects]]`, else a turn formula."""


@dataclass
class AfterKeys(EffectKeys):
    """Keys that every `[[after]]` effect takes."""

    cascade: bool = True
    """Whether to look for matches afterwards."""


@dataclass
class MoveKeys:
    """Keys that every move takes."""

    name: str | None = None
    """What screens call it, where there are several."""
    when: str | int | None = None
    """A turn formula that must hold before it."""
    where: str | int | None = None
    """A cell formula that must hold at every cell that it concerns; `origin` is the last."""
    requires: str | int | None = None
    """A turn formula that must hold once it is tried, as far as its first matches."""
    effects: list[PartTable] = field(default_factory=list)
    """Effects that are part of it. They run before anything settles."""


@dataclass(frozen=True)
class Section:
    """A ruleset key that holds parts."""

    kind: str
    many: bool = False
    default_type: str | None = None
    shared_keys: type | None = None
    either: bool = False  # it holds a table, or an array of them

    def tables(self, name: str, value: Any) -> dict[tuple[str | int, ...], Any]:
        """What it holds, by key."""
        if self.many or (self.either and isinstance(value, list)):
            return {(name, i): t for i, t in enumerate(value if isinstance(value, list) else [])}
        return {(name,): value}


# In the order that parts are bound, since a part may ask about earlier ones.
SECTIONS = {
    "detectors": Section("detector", many=True, shared_keys=DetectorKeys),
    "gravity": Section("gravity"),
    "refill": Section("refill"),
    "move": Section("move", shared_keys=MoveKeys, either=True),
    "effects": Section("effect", many=True, shared_keys=EffectKeys),
    "after": Section("effect", many=True, shared_keys=AfterKeys),
    "settle": Section("effect", many=True, shared_keys=EffectKeys),
    "start": Section("effect", many=True, shared_keys=EffectKeys),
    "scoring": Section("scoring", default_type="formula"),
    "endings": Section("ending", many=True, default_type="condition"),
}
