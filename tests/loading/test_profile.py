"""What a ruleset says that it is, whoever wrote its parts."""

from dataclasses import dataclass

import pytest

import rules_engine
from rules_engine import Detector, Ending, Gravity, RulesetError
from rules_engine.terminal.animation import falls_down

from support import offering, rules, tiny


def test_bundled_games():
    described = {
        name: (each.gravity, each.playable, each.winnable, each.goals)
        for name in ("puyo", "samegame", "tictactoe", "match-n")
        for each in [rules(name)]
    }
    assert described == {
        "puyo": ("down", True, False, ()),
        "samegame": ("down", True, True, ("cleared",)),
        "tictactoe": (None, True, True, ()),
        "match-n": (None, False, False, ()),
    }
    assert rules("gomoku").description == "Five or more in a row on 15x15"


@pytest.mark.parametrize(
    ("direction", "said"), [("up", "up"), ("inward", "other"), (None, "other")]
)
def test_a_plugins_gravity_names_its_direction(direction, said):
    plugin = offering("gravity", own=type("Own", (Gravity,), {"direction": direction}))
    loaded, _ = tiny("A.", gravity={"type": "own"}, plugins=[plugin])
    assert (loaded.gravity, falls_down(loaded)) == (said, said == "other")


@pytest.mark.parametrize(
    ("says", "winnable", "goals"),
    [
        ({}, True, ()),
        ({"winnable": False}, False, ()),
        ({"goal_text": "get out"}, True, ("get out",)),
        ({"winnable": lambda self, turn: False, "goal_text": 7}, True, ()),  # names of its own
    ],
)
def test_a_plugins_ending_says_whether_it_is_a_goal(says, winnable, goals):
    plugin = offering("endings", own=type("Own", (Ending,), says))
    loaded, _ = tiny("A.", endings=[{"type": "own"}], plugins=[plugin])
    assert (loaded.winnable, loaded.goals) == (winnable, goals)


def test_an_ability_gives_way_to_a_subclass():
    @dataclass
    class Required(Detector):
        reach: int
        size: int

    assigned = type("Own", (Detector,), {})()
    assigned.reach = 3
    assert [part.reach for part in (Detector(), Required(2, 0), assigned)] == [None, 2, 3]
    with pytest.raises(RulesetError, match="reach: this key is missing"):
        tiny("A.", {"type": "own", "size": 1}, plugins=[offering("detectors", own=Required)])


def test_an_option_named_like_an_ability_goes_with_the_type_that_had_it():
    data = rules("puyo").as_dict() | {"gravity": {"type": "fall", "direction": "down"}}
    assert rules_engine.load(data, overrides={"gravity.type": "none"}).as_dict()["gravity"] == {
        "type": "none"
    }
