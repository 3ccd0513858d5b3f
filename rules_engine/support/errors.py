"""Everything that the engine raises."""

from __future__ import annotations

from dataclasses import dataclass


class RulesEngineError(Exception):
    """The base of every error that the engine raises."""


@dataclass(frozen=True)
class Problem:
    """One fault in a ruleset. `line` counts from 1; `line` and `file` are None where unknown."""

    message: str
    key: str = ""
    file: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        return ": ".join(part for part in (place, self.key, self.message) if part)


class RulesetError(RulesEngineError):
    """A ruleset cannot be used. `problems` lists every fault found."""

    def __init__(self, *problems: Problem | str) -> None:
        super().__init__(*problems)
        self.problems = [p if isinstance(p, Problem) else Problem(p) for p in problems]

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class BoardError(RulesEngineError):
    """A board, a cell or a piece does not fit the ruleset."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message, line)
        self.message = message
        self.line = line

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}" if self.line else self.message


class IllegalMoveError(RulesEngineError):
    """A move is malformed or not allowed now. The game is unchanged."""


class PluginError(RulesEngineError):
    """A plugin failed to load, raised, or broke its contract."""


class LimitError(RulesEngineError):
    """Something grew past a stated limit."""


class SaveError(RulesEngineError):
    """A saved game cannot be written or opened."""
