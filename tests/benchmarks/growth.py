"""The time that a cell costs on a board of a million cells, against one of ten thousand."""

import sys

from scenes import SCENES
from timing import report, side_by_side

SIDES = (100, 316, 1000)


def nanoseconds_a_cell(scene):
    batches = [scene(side) for side in SIDES]
    works = [lambda batch=batch: [work() and None for work in batch] for batch in batches]
    times = side_by_side(*works, rounds=3)
    return [
        1e9 * time / len(b) / side**2 for time, b, side in zip(times, batches, SIDES, strict=True)
    ]


for name, scene in SCENES.items():
    if all(word in name for word in sys.argv[1:]):
        costs = nanoseconds_a_cell(scene)
        tenfold = 10 * (costs[-1] / costs[0]) ** 0.5
        figures = " → ".join(f"{cost:.0f}" for cost in costs) + " ns a cell"
        report(name, figures, f"{tenfold:.0f}× the time for 10× the cells", "≤ 15×", tenfold <= 15)
