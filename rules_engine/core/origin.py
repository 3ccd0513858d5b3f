"""What a ruleset needs from the loader that made it, without the core importing the loader."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from rules_engine.core.parts import Bot
    from rules_engine.core.puzzle import Puzzle
    from rules_engine.core.ruleset import Ruleset


class Origin(Protocol):
    data: dict[str, Any]
    plugins_used: list[str]

    def read_puzzle(self, text: str) -> Puzzle | None: ...

    def with_goal(self, goal: Mapping[str, Any]) -> Ruleset: ...

    def bot(self, name: str, options: Mapping[str, Any]) -> Bot: ...

    def recipe(self) -> tuple[Any, ...]:
        """What pickle needs to load the ruleset again."""
