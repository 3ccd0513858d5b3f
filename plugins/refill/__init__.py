"""Refills: how new tiles arrive."""

from rules_engine import Refill, hookimpl

from .at_random import RandomRefill
from .none import NoRefill


@hookimpl
def register_refills() -> dict[str, type[Refill]]:
    return {"none": NoRefill, "random": RandomRefill}
