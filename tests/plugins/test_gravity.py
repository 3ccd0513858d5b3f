import random

import pytest

from rules_engine import RulesetError

from support import events_of, text, tiny

TILES = {"A": {}, "B": {}, "C": {}, "_": {"hole": True}, "#": {"fixed": True, "matches": False}}


def settled(rows, tiles="ABC", refill=None, **options):
    more = {"refill": {"type": "random", "weights": refill}} if refill else {}
    rules, board = tiny(
        rows, detectors=[], tiles=tiles, gravity={"type": "fall", **options}, **more
    )
    result = rules.resolve(board, seed=0)
    for event in events_of(result):
        board.apply(event)
    assert board == result.board == rules.resolve(rules.board(rows), seed=0, events=False).board
    return text(board)


@pytest.mark.parametrize(
    ("direction", "after"),
    [
        ("down", ".../A../CB."),
        ("up", "AB./C../..."),
        ("left", "AB./.../C.."),
        ("right", ".AB/.../..C"),
    ],
)
def test_four_directions(direction, after):
    assert settled("AB./.../C..", direction=direction) == after


@pytest.mark.parametrize(
    ("options", "after"),
    [
        ({"close": "left"}, "A.../BC.."),
        ({"close": "right"}, "..A./..BC"),
        ({"direction": "up", "close": "left"}, "AC../B..."),
    ],
)
def test_empty_columns_close(options, after):
    assert settled(".A.C/.B..", **options) == after


def test_empty_rows_close():
    assert settled(".A/../..", direction="left", close="down") == "../../A."


def test_holes_are_fallen_through_or_rested_on():
    assert settled("A/B/_/./_", TILES) == "./A/_/B/_"
    assert settled("A/./_/./_", TILES, through_holes=False) == "./A/_/./_"


def test_refill_reaches_under_holes_but_not_under_blockers():
    assert settled("../_#/..", TILES, {"A": 1}) == "AA/_#/A."
    assert settled("./_/.", TILES, {"A": 1}, through_holes=False) == "A/_/A"


def test_tiles_slide_only_into_sheltered_cells():
    assert settled("A#./B../C..", TILES, slide=True) == ".#./A../CB."
    assert settled("A../B../C..", TILES, slide=True) == "A../B../C.."
    assert settled(".#./.../...", TILES, {"A": 1}, slide=True) == "A#A/AAA/AAA"


def test_settling_twice_changes_nothing_and_loses_nothing():
    rng = random.Random(0)
    for _ in range(60):
        rows = "/".join("".join(rng.choices("AB...._#", k=5)) for _ in range(6))
        options = {"direction": rng.choice(["down", "up", "left", "right"])}
        options |= {"slide": rng.random() < 0.7, "through_holes": rng.random() < 0.5}
        once = settled(rows, TILES, **options)
        assert sorted(once) == sorted(rows)
        assert settled(once, TILES, **options) == once


def test_refill_follows_its_weights():
    after = settled("/".join(["." * 40] * 40), refill={"A": 3, "B": 1})
    assert 1130 < after.count("A") < 1270
    assert after.count("A") + after.count("B") == 1600


def test_linked_tiles_cannot_be_told_to_fall_through_holes():
    assert settled("A/_/.", TILES, unit="linked") == "A/_/."
    with pytest.raises(RulesetError, match="cannot fall through holes"):
        settled("A/_/.", TILES, unit="linked", through_holes=True)
