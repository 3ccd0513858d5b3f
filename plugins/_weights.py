"""The option that says which tiles to draw."""

from rules_engine import Setup

from ._options import Weight
from .workers.odds import FixedOdds, LiveOdds, Odds

Weights = dict[str, Weight | str]


def odds(setup: Setup, weights: Weights | None) -> Odds:
    numbers = {tile: weight for tile, weight in (weights or {}).items() if isinstance(weight, int)}
    if weights is None or len(numbers) == len(weights):
        return FixedOdds(setup.bag(None if weights is None else numbers, "weights"))
    # In the order of the codes, since a save does not keep that of the table.
    tiles = sorted((setup.code(tile, f"weights.{tile}"), tile) for tile in weights)
    formulas = [setup.formula(weights[tile], "cell", f"weights.{tile}") for _, tile in tiles]
    return LiveOdds([code for code, _ in tiles], formulas)
