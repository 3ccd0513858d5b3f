"""Random moves a second in every bundled game, against `candy`."""

import sys

from timing import report, side_by_side
from workloads import simulated

from support import PLAYABLE

MOVES = 6000


def playing(name):
    """About so many moves, and how many they are."""
    sample = simulated(name, 20, 200)()
    work = simulated(name, max(1, MOVES * 20 // sample), 200)
    return work, work()


if __name__ == "__main__":
    candy, candy_moves = playing("candy")
    for name in sys.argv[1:] or PLAYABLE:
        work, moves = playing(name)
        ours, theirs = side_by_side(work, candy, rounds=7)
        ratio = (moves / ours) / (candy_moves / theirs)
        figures = f"{moves / ours:,.0f} moves a second"
        report(f"`{name}`", figures, f"{ratio:.2f}× `candy`", "≥ 0.2×", ratio >= 0.2)
