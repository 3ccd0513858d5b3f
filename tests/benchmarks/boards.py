"""Resolving and detecting, against plain C and SciPy; growth with size; start-up."""

import ctypes
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from scipy import ndimage
from timing import report, side_by_side
from workloads import ALL_WAYS

import rules_engine

from support import EXAMPLES, PYTHON, ROOT

BASELINE = ROOT.parent / "shared" / "baseline.c"


def square_rules(side, tiles, detector, **more):
    board = {"width": side, "height": side}
    return rules_engine.load({"tiles": tiles, "board": board, "detectors": [detector], **more})


def compile_baseline():
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder, "baseline.so")
        subprocess.run(["cc", "-O3", "-shared", "-fPIC", BASELINE, "-o", library], check=True)
        baseline = ctypes.CDLL(str(library))
    baseline.puyo.restype = baseline.full_scan.restype = ctypes.c_long
    return baseline


def puyo(baseline, colours, count=20_000):
    rules = rules_engine.load("puyo")
    grids = np.random.default_rng(0).integers(1, colours + 1, (count, 13, 6), dtype=np.uint8)
    boards, cells = [rules.board(grid) for grid in grids], grids.tobytes()

    def ours():
        total = 0
        for board in boards:
            total += rules.resolve(board, events=False).score
        return total

    assert ours() == baseline.puyo(cells, count)
    engine, c = side_by_side(ours, lambda: baseline.puyo(cells, count))
    figures = f"{engine / count * 1e6:.2f} µs; C {c / count * 1e6:.2f} µs"
    report(
        f"`resolve`, random full Puyo boards, {colours} colours",
        figures,
        f"{engine / c:.2f}× the time",
        "≤ 2×",
        engine <= 2 * c,
    )


def lines(baseline):
    rules = square_rules(1000, "A", {"type": "line", "min": 5, "directions": ALL_WAYS})
    grid = np.random.default_rng(0).integers(0, 2, (1000, 1000), dtype=np.uint8)
    board, cells = rules.board(grid), grid.tobytes()
    assert len(rules.detect(board)) == baseline.full_scan(cells, 1000, 1000, 5)
    engine, c = side_by_side(
        lambda: rules.detect(board), lambda: baseline.full_scan(cells, 1000, 1000, 5)
    )
    figures = f"{engine * 1e3:.1f} ms; C full scan {c * 1e3:.1f} ms"
    report(
        "`line` of 5, 1000×1000, half empty",
        figures,
        f"{engine / c:.2f}× the time",
        "< 1×",
        engine < c,
    )


def clusters():
    rules = square_rules(1000, "ABCD", {"type": "cluster", "min": 4})
    grid = np.random.default_rng(0).integers(1, 5, (1000, 1000), dtype=np.uint8)
    board = rules.board(grid)

    def scipy_count():
        labels = (ndimage.label(grid == colour)[0] for colour in range(1, 5))
        return sum(int((np.bincount(each.ravel())[1:] >= 4).sum()) for each in labels)

    assert len(rules.detect(board)) == scipy_count()
    engine, scipy = side_by_side(lambda: rules.detect(board), scipy_count)
    figures = f"{engine * 1e3:.1f} ms; SciPy {scipy * 1e3:.1f} ms"
    report(
        "`cluster` of 4, 1000×1000, 4 colours",
        figures,
        f"{engine / scipy:.2f}× the time",
        "≤ 1×",
        engine <= scipy,
    )


GROWTH = """
import random, sys, time, rules_engine
side, tiles, detector = int(sys.argv[1]), sys.argv[2], eval(sys.argv[3])
def peak():
    return int(next(l for l in open("/proc/self/status") if "VmHWM" in l).split()[1]) / 1024
base = peak()
rules = rules_engine.load({
    "tiles": tiles, "board": {"width": side, "height": side}, "detectors": [detector],
    "gravity": {"type": "fall"}, "loop": {"cascade": False},
})
boards = [  # a million cells in all, so that the processor cannot learn a small board by heart
    rules.board(["".join(random.choices(tiles, k=side)) for _ in range(side)])
    for _ in range(1_000_000 // side**2)
]
times = []
for _ in range(7):
    start = time.perf_counter()
    for board in boards:
        rules.resolve(board, events=False)
    times.append(time.perf_counter() - start)
print(min(times) * 1e3, peak(), peak() - base)
"""


def growth():
    """One step of the loop, since a larger random board also has a longer cascade."""
    for detector in ({"type": "cluster"}, {"type": "line", "min": 3, "directions": ALL_WAYS}):
        for tiles in ("A", "ABCD"):
            small, half, large = (
                [
                    float(n)
                    for n in subprocess.check_output(
                        [*PYTHON, "-c", GROWTH, side, tiles, repr(detector)]
                    ).split()
                ]
                for side in ("100", "500", "1000")
            )
            figures = (
                f"{small[0]:.0f} → {large[0]:.0f} ns a cell; "
                f"{half[2] * 4:.0f} → {large[2]:.0f} bytes a cell; peak {large[1]:.0f} MB"
            )
            ratio = large[0] / small[0]
            work = f"one step, `{detector['type']}`, {len(tiles)} colour(s), 100×100 to 1000×1000"
            report(
                work,
                figures,
                f"{ratio:.1f}× the time a cell",
                "< 2×; < 200 MB",
                ratio < 2 and large[1] < 200,
            )


def start_up():
    def timed(*command):
        return lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

    script = Path(sys.executable).with_name("rules-engine")
    engine, numpy = side_by_side(
        timed(script, "resolve", "puyo", EXAMPLES / "chain.txt"),
        timed(sys.executable, "-c", "import numpy"),
    )
    figures = f"{engine * 1e3:.0f} ms; `import numpy` {numpy * 1e3:.0f} ms"
    report(
        "`rules-engine resolve`, start to finish",
        figures,
        f"{engine / numpy:.1f}× the time",
        "≤ 3×",
        engine <= 3 * numpy,
    )


def main():
    if BASELINE.is_file():
        baseline = compile_baseline()
        puyo(baseline, 4)
        puyo(baseline, 5)
        lines(baseline)
    else:
        print("skipped the comparisons with C: ../shared/baseline.c is absent")
    clusters()
    growth()
    start_up()


if __name__ == "__main__":
    main()
