"""Refills: how new tiles arrive."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from rules_engine import Refill, Setup, hookimpl

from .drawing import Drawing


@dataclass
class NoRefill(Refill):
    """Empty cells stay empty."""

    def bind(self, setup: Setup) -> Refill:
        return Refill()


@dataclass
class RandomRefill(Refill):
    """Every empty cell that gravity can feed gets a random tile, in reading order."""

    weights: dict[str, Annotated[int, Meta(ge=0, le=1_000_000)]] | None = None
    """The tiles to draw and how often, like `{ R = 3, G = 1 }`; by default their own weights."""

    def bind(self, setup: Setup) -> Refill:
        return Drawing(setup.bag(self.weights, "weights"))


@hookimpl
def register_refills() -> dict[str, type[Refill]]:
    return {"none": NoRefill, "random": RandomRefill}
