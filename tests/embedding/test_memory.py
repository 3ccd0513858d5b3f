"""Compiled objects are freed cleanly, however deeply they are nested.

From a depth of 50, CPython defers a free through the object's GC header. An object without
one corrupts the heap, which the debug allocator turns into a sure abort.
"""

import subprocess

import pytest

from support import PYTHON, child_environment

LONG_GAME = """
game = rules.new_game(0)
for _ in range(120):
    game.play(game.legal_moves()[0])
del game
rules.new_game(0).play((0, 0))
"""

NESTED_RESULTS = """
nest = None
for seed in range(120):
    result = rules.resolve("RRR.../GGGB..", seed=seed)
    nest = [nest, result, result.board, *result.opening, *result.steps[0].matches]
    nest.append(rules_engine.Random(seed))
del nest, result
"""


@pytest.mark.parametrize("script", [LONG_GAME, NESTED_RESULTS], ids=["game", "results"])
def test_deep_chains_are_freed_cleanly(script):
    start = "import rules_engine; rules = rules_engine.load('pad')"
    done = subprocess.run(
        [*PYTHON, "-c", start + script],
        env=child_environment(PYTHONMALLOC="debug"),
        capture_output=True,
        errors="replace",
    )
    assert (done.returncode, done.stderr) == (0, "")
