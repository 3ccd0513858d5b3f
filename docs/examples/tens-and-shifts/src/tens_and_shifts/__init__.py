"""A detector that adds tiles up, a move that shifts lines round, and a game for each."""

from pathlib import Path

from rules_engine import Detector, Move, hookimpl

from .shifts import Shift
from .sums import Sum

__all__ = ["Shift", "Sum"]


@hookimpl
def register_detectors() -> dict[str, type[Detector]]:
    return {"sum": Sum}


@hookimpl
def register_moves() -> dict[str, type[Move]]:
    return {"shift": Shift}


@hookimpl
def register_rulesets() -> dict[str, Path]:
    return {name: Path(__file__).with_name(f"{name}.toml") for name in ("tens", "shifts")}
