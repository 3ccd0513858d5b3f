"""Resolving and detecting, against plain C and SciPy; and start-up."""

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

from support import EXAMPLES

BASELINE = Path(__file__).with_name("baseline.c")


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
        "≤ 1.25×",
        engine <= 1.25 * c,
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
        "≤ 0.5×",
        engine <= c / 2,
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
    baseline = compile_baseline()
    puyo(baseline, 4)
    puyo(baseline, 5)
    lines(baseline)
    clusters()
    start_up()


if __name__ == "__main__":
    main()
