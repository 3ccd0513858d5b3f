"""The workers for small boards give what the general ones do, in the same order."""

import random

import pytest

import rules_engine
from rules_engine.plugins.detectors import small
from rules_engine.toolkit import state_of

from support import COMPILED

CASES = 400 if COMPILED else 80
SHAPES = [(8, 8), (6, 13), (16, 8), (8, 16), (128, 1), (1, 128), (64, 2), (63, 2), (13, 5), (3, 3)]
DRAWINGS = ["##/##", "###/.#.", "#.#", "aa/bb", "aba", "a?/_a", "##", "#./##/#.", ".#/#.", "???"]
WAYS = ["horizontal", "vertical", "diagonal"]


def some_ways(rng):
    return rng.sample(WAYS, rng.randint(1, 3))


def line(rng):
    options = {"min": rng.randint(2, 5), "directions": some_ways(rng)}
    if rng.random() < 0.3:
        options |= {"max": options["min"] + 1, "overlong": rng.choice(["split", "ignore"])}
    if rng.random() < 0.4:
        options |= {"merge": rng.choice(["crossing", "touching"]), "min_group": rng.randint(2, 6)}
    return options


def cluster(rng):
    return {"min": rng.randint(2, 6), "diagonals": rng.random() < 0.4}


def pattern(rng):
    turns = {"rotations": rng.random() < 0.5, "mirrors": rng.random() < 0.5}
    return {"shape": rng.choice(DRAWINGS), **turns}


def random_case(kinds, seed):
    rng = random.Random(seed)
    width, height = rng.choice([*SHAPES, (rng.randint(2, 11), rng.randint(1, 11))])
    colours = "ABCDEFGHIJKLMNO"[: rng.choice([2, 3, 4, 9, 15])]
    tiles = {c: {} for c in colours} | {"a": {"matches": "A"}, "#": {"matches": False}}
    tiles |= {"f": {"matches": "B", "fixed": True}, "!": {"matches": False}}
    detectors = [{"type": kind.__name__, **kind(rng)} for kind in kinds]
    if rng.random() < 0.2:
        detectors[0]["tiles"] = "Bfa"
    move = {"type": "swap", "directions": some_ways(rng), "gaps": rng.random() < 0.3}
    if rng.random() < 0.3:
        move["pairs"] = [{"first": "!", "second": rng.choice("A!"), "area": "row"}]
    data = {"tiles": tiles, "detectors": detectors, "move": move}
    data["board"] = {
        "width": width,
        "height": height,
        "hidden_rows": int(seed % 5 == 0 < height - 1),
    }
    mix = [*colours[-3:] * 3, *rng.choice(["", "AAaa", "..#", "BBf!A."])]
    return data, [rng.choices(mix, k=width) for _ in range(height)]


def answers(data, rows):
    rules = rules_engine.load(data)
    matches = [(m, m.detector, m.lines) for m in rules.detect(rules.board(rows))]
    game = rules.new_game(0, rows)
    return matches, game.legal_moves(), state_of(game)


@pytest.mark.parametrize(
    "kinds", [[line], [cluster], [pattern], [line, pattern]], ids=lambda k: k[-1].__name__
)
def test_the_same_matches_and_swaps(kinds, monkeypatch):
    with_matches = with_quick_swaps = 0
    for seed in range(CASES):
        data, rows = random_case(kinds, seed)
        try:
            matches, swaps, state = answers(data, rows)
        except rules_engine.RulesetError as error:
            assert "no move" in str(error) or "never" in str(error), data
            continue
        with monkeypatch.context() as patch:
            patch.setattr(small, "MOST_CELLS", 0)
            *expected, general = answers(data, rows)
        assert [matches, swaps] == expected, (data, rows)
        assert general.matching_swaps([(1, 0)]) is None
        with_matches += bool(matches)
        with_quick_swaps += bool(swaps) and state.matching_swaps([(1, 0)]) is not None
    assert with_matches > CASES // 3 and with_quick_swaps > CASES // 20


@pytest.mark.parametrize(
    ("name", "method", "general", "quick"),
    [
        ("match3", "skip-scan", "SkipScan", "WordLines"),
        ("puyo", "union-find", "UnionFind", "WordClusters"),
    ],
)
def test_a_method_can_be_named(name, method, general, quick):
    def play(**overrides):
        game = rules_engine.load(name, overrides=overrides).new_game(5)
        game.autoplay(max_moves=20)
        (scanner,) = state_of(game).book.detectors.scanners
        return type(scanner.detector).__name__, game.board, game.scores

    named, default = play(**{"detectors.0.method": method}), play()
    assert (named[0], default[0]) == (general, quick)
    assert named[1:] == default[1:]


def test_sixteen_colours_are_told_apart():
    data = {"tiles": "ABCDEFGHIJKLMNOPQ", "board": {"width": 6, "height": 1}}
    rules = rules_engine.load(data | {"detectors": [{"type": "line"}]})
    assert [match.tile for match in rules.detect("QAQPPP")] == ["P"]


def test_wide_boards_give_the_skip_scans_lines():
    found = 0
    for seed in range(CASES // 4):
        rng = random.Random(seed)
        width, height = rng.choice(
            [(200, 1), (1, 140), (58, 6), (59, 9), (rng.randint(12, 130), 19)]
        )
        detector = {"type": "line", **line(rng), **rng.choice([{}, {}, {"min": 16, "max": 16}])}
        colours = rng.choice(["AB", "AAAAAAAAAAAAAAB.", "ABCDEFGHIJKLMNO" + "NO" * 20, "A."])
        rows = ["".join(rng.choices(colours, k=width)) for _ in range(height)]
        board = {"width": width, "height": height, "hidden_rows": seed % 2 * (height > 1)}
        data = {"tiles": "ABCDEFGHIJKLMNO", "board": board, "detectors": [detector]}
        scan = rules_engine.load(data, overrides={"detectors.0.method": "skip-scan"})
        matches = rules_engine.load(data).detect(rows)
        assert matches == scan.detect(rows), seed
        found += len(matches)
    assert found > 5 * CASES
