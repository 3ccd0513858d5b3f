"""Detectors: what counts as a match."""

from rules_engine import Detector, hookimpl

from .cluster import Cluster
from .line import Line
from .pattern import Pattern


@hookimpl
def register_detectors() -> dict[str, type[Detector]]:
    return {"line": Line, "cluster": Cluster, "pattern": Pattern}
