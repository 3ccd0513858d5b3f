import pytest

from rules_engine.loading.examples import run_examples

from playing import play_at_random
from support import BUNDLED, COMPILED, LEVELS, PLAYABLE, rules


@pytest.mark.parametrize("name", PLAYABLE + LEVELS)
def test_random_play(name):
    for seed in range(4 if COMPILED else 1):
        assert play_at_random(rules(name), seed, moves=100 if COMPILED else 40).moves


@pytest.mark.parametrize("name", BUNDLED + LEVELS)
def test_examples(name):
    verdicts = run_examples(rules(name))
    assert verdicts
    assert [str(failure) for verdict in verdicts for failure in verdict.failures] == []
