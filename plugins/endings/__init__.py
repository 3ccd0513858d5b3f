"""Endings."""

from rules_engine import Ending, hookimpl

from .condition import Condition


@hookimpl
def register_endings() -> dict[str, type[Ending]]:
    return {"condition": Condition}
