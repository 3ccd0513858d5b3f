"""What a ruleset needs from the loader that made it, without the core importing the loader."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol

from rules_engine.core.grid.pieces import Pieces
from rules_engine.core.grid.shape import Shape
from rules_engine.core.play.reader import Puzzle
from rules_engine.core.resolution.position import Position

if TYPE_CHECKING:
    from rules_engine.core.play.bot import Bot
    from rules_engine.core.play.ruleset import Ruleset


@dataclass
class MoveProfile:
    name: str
    gesture: str | None
    all: Callable[[], list[tuple[int, ...]]]
    route: Callable[[Position, tuple[int, ...]], Any] | None = None  # for the gesture "aim"
    buttons: dict[str, tuple[int, ...]] = field(default_factory=dict)
    shape_of: Callable[[tuple[int, ...]], Shape] | None = None


@dataclass
class GoalProfile:
    kind: str  # "collect", "clear", "bring", "score" or "when"
    text: str
    counter: str
    count: int | None = None
    codes: list[int] = field(default_factory=list)  # of its tiles
    layer: str | None = None
    when: str | None = None
    label: str | None = None  # if it has one of its own


@dataclass
class LevelProfile:
    moves: int
    stars: list[int]
    goals: list[GoalProfile]
    counter: str  # of what is left of `moves`
    seed: int | None = None
    pieces: list[str] | None = None


@dataclass
class Profile:
    """What a ruleset and its parts say of themselves."""

    name: str
    description: str
    gravity: str | None = None
    boards_each: bool = False
    pieces: Pieces | None = None
    portals: list[list[int]] = field(default_factory=list)
    moves: list[MoveProfile] = field(default_factory=list)
    labels: dict[str, str | None] = field(default_factory=dict)  # by counter; None hides it
    hidden_live: set[str] = field(default_factory=set)  # counters
    marks: dict[str, str] = field(default_factory=dict)  # by counter: "column" or "row"
    goals: list[str] = field(default_factory=list)
    level: LevelProfile | None = None
    winnable: bool = False
    detectors: list[str] = field(default_factory=list)
    plugins: list[str] = field(default_factory=list)


class Source(Protocol):
    data: dict[str, Any]
    profile: Profile

    @property
    def fingerprint(self) -> str: ...

    def read_puzzle(self, text: str) -> Puzzle | None: ...

    def with_goal(self, puzzle: Puzzle) -> Ruleset: ...

    def bot(self, name: str, options: Mapping[str, Any]) -> Bot: ...

    def upgraded(self, snapshot: object, rules: Ruleset) -> object:
        """A snapshot in today's format, if it is in any."""

    def differs_from_its_namesake(self) -> bool:
        """Whether a ruleset of its name is on offer, and has other rules."""

    def recipe(self) -> tuple[Any, ...]:
        """What pickle needs to load the ruleset again."""


_LOOKS = {"tiles": ("image", "look"), "kinds": ("image", "look")}
_NO_RULES = ("name", "description", "format", "examples", "search")
_FOR_SHOW = {"tiles": ("name", "color", "icon"), "counters": ("label", "hidden", "marks")}


def without_looks(data: Mapping[str, Any]) -> dict[str, Any]:
    """A ruleset's data, but for what only a page uses. A save keeps this much."""
    rules = _each_without(_without(dict(data), ("theme", "languages", "id")), _LOOKS)
    return rules | ({"level": _without(rules["level"], ("tip",))} if "level" in rules else {})


def rules_in(data: Mapping[str, Any]) -> dict[str, Any]:
    """The same, but for all that cannot change a game. Snapshots keep a hash of it."""
    rules = _each_without(_without(without_looks(data), _NO_RULES), _FOR_SHOW)
    if "level" in rules:
        goals = [_without(goal, ("label",)) for goal in rules["level"]["goals"]]
        rules["level"] = rules["level"] | {"goals": goals}
    return rules


def _each_without(rules: dict[str, Any], keys: Mapping[str, tuple[str, ...]]) -> dict[str, Any]:
    for section, shown in keys.items():
        if isinstance(rules.get(section), dict):
            rules[section] = {name: _without(each, shown) for name, each in rules[section].items()}
    return rules


def _without(table: Any, keys: tuple[str, ...]) -> Any:
    return {k: v for k, v in table.items() if k not in keys} if isinstance(table, dict) else table
