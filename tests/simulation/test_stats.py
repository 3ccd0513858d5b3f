import random
import statistics
from collections import Counter

import pytest

from rules_engine.simulation import Distribution, Rate


def distribution(values):
    return Distribution._of(Counter(values), 0, 0)


# As scipy.stats.binomtest(count, games).proportion_ci(method="wilson") gives them.
@pytest.mark.parametrize(
    ("count", "games", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))],
)
def test_wilson_intervals(count, games, interval):
    assert Rate(count, games).interval == pytest.approx(interval, abs=5e-5)


def test_an_interval_holds_its_rate_even_at_the_ends():
    for games in range(60):
        for count in range(games + 1):
            rate = Rate(count, games)
            assert 0 <= rate.interval[0] <= rate.rate <= rate.interval[1] <= 1


@pytest.mark.parametrize(("count", "t"), [(2, 12.7062), (10, 2.2622), (11, 2.2281), (31, 2.0423)])
def test_the_interval_of_a_mean_is_students(count, t):
    values = range(count)
    reach = distribution(values).interval[1] - statistics.mean(values)
    assert reach == pytest.approx(t * statistics.stdev(values) / count**0.5, rel=1e-4)


def test_one_value_has_no_interval_and_none_has_no_median():
    assert distribution([5]).interval is None
    assert distribution([]).quantile(0.5) is None
    assert distribution([]).histogram() == []


def test_quantiles_are_nearest_ranks():
    values = distribution(range(1, 101))
    assert [values.quantile(share) for share in (0, 0.07, 0.5, 1)] == [1, 7, 50, 100]
    with pytest.raises(ValueError, match="from 0 to 1"):
        values.quantile(50)


@pytest.mark.parametrize("seed", range(60))
def test_moments_and_histograms_are_exact_however_the_values_are_split(seed):
    chance = random.Random(seed)
    centre = chance.choice([0, 9_990, -9_990, -100_000, 10**6, 2**62, -(2**62)])
    spread = 10 ** chance.randrange(8)
    values = [centre + chance.randint(-spread, spread) for _ in range(200)]
    cut = chance.randrange(200)
    whole = distribution(values[:cut])
    whole._absorb(distribution(values[cut:]))

    assert whole == distribution(values)
    assert whole.mean == pytest.approx(statistics.mean(values))
    assert whole.stdev == pytest.approx(statistics.stdev(values))
    assert whole.quantile(0.5) == pytest.approx(statistics.median_low(values), rel=1e-3)
    bins = whole.histogram(12)
    assert len(bins) <= 12
    assert sum(count for _, _, count in bins) == len(values)
    for low, high, count in bins:
        assert count == sum(low <= value <= high for value in values)


def test_ever_new_values_do_not_take_ever_more_memory():
    assert len(distribution(range(10**6, 10**7, 200))._counts) == 9000
