"""Gravity: how tiles settle."""

from rules_engine import Gravity, hookimpl

from .fall import Fall
from .none import NoGravity


@hookimpl
def register_gravity() -> dict[str, type[Gravity]]:
    return {"none": NoGravity, "fall": Fall}
