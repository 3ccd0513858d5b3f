"""Every word, in every place that takes a formula, is refused at load or can be other than 0."""

import re

import pytest

import rules_engine
from rules_engine import RulesEngineError, RulesetError
from rules_engine.core.formulas.vocabulary import NAMES, USAGE
from rules_engine.toolkit import Explorer

from support import COMPILED, tiny

CALLS = {
    "count": 'count("A")', "row": "row(2)", "filled": "filled(0, 2)", "layer": 'layer("ice")',
    "cleared": 'cleared("A")', "hits": 'hits("match")', "tile": 'tile("A")',
    "data": 'data("worth")', "sum": "sum(size)", "stuck": "stuck(0)", "beside": 'beside("A")',
    "rival": "rival(count())", "min": "min(1, 2)", "max": "max(1, 2)", "abs": "abs(1)",
    "clamp": "clamp(1, 1, 2)", "number": "number(2)", "coming": 'coming("A")',
    "total": "total(1)", "random": "random(99)", "most": "most(1)", "in_row": 'in_row("A")',
    "in_column": 'in_column("A")', "joined": "joined(y < 9, x == 0)", "above": 'above("A")',
    "alike": "alike(1, 0)", "open_lines": "open_lines(2, 2)", "most_groups": 'most_groups("A", 2)',
    "stranded": 'stranded("A", 9)',
}  # fmt: skip
# A game may have these for a level, a move or a clock that another ruleset gives it.
WAITING = ("goal", "spin", "enclosed", "live", "frame", "beat", "dealt")
WORDS = [*(name for name in NAMES if name not in ("false", *WAITING)), *CALLS.values()]
NO_HIT = {"type": "hit", "count": 0}


def at(key):
    return lambda formula: {key: formula}


def in_effect(section, key):
    return lambda formula: {f"{section}.+": NO_HIT | {key: formula}}


SECTIONS = ["start", "move.1.effects", "effects", "settle", "after"]
PLACES = {
    **{f"{s}.{key}": in_effect(s, key) for s in SECTIONS for key in ("when", "where", "count")},
    **{key: at(key) for key in ("scoring.match", "scoring.step", "scoring.turn", "turns.again")},
    **{f"move.{key}": at(f"move.1.{key}") for key in ("when", "where", "requires")},
    **{f"counters.{k}": at(f"counters.n.{k}") for k in "start move step rest turn others".split()},
    **{f"search.{key}": at(f"search.{key}") for key in ("value", "hopeless")},
    "create": lambda f: {"effects.+": {"type": "create", "rules": [{"tile": "B", "when": f}]}},
    "refill": lambda f: {"refill": {"type": "random", "weights": {"A": 1, "B": f}}},
    "endings.when": lambda f: {"endings.+": {"when": f, "outcome": "draw"}},
    "endings.by": lambda f: {"endings.+": {"when": 1, "outcome": "highest", "by": f}},
}  # fmt: skip
GAME = {
    "players": "AB",
    "tiles": {"A": {"data": {"worth": 1}}, "B": {}},
    "board": {"width": 3, "height": 3, "layout": "A.B/AB./AAB"},
    "layers": {"ice": "111/111/111"},
    "counters": {"n": {"each": True}},
    "detectors": [{"type": "cluster", "min": 5}, {"type": "line", "min": 3}],
    "start": [NO_HIT],
    "move": [
        {"type": "place", "when": "count() < 5"},
        {"type": "act", "number": 1, "when": "score < 6", "effects": [{"type": "spawn"}]},
    ],
    "after": [{"type": "spawn", "count": 2}],
}
ACT = {"type": "act", "number": 1, "effects": [{"type": "spawn"}]}
# Between them, these changes to it let every word be other than 0 wherever it can be.
VARIANTS = [
    {},
    {"move": [ACT | {"when": "count() < 5"}, {"type": "place", "when": "count() == 6 or n"}]},
    {"move": [ACT | {"when": 0}, ACT | {"number": 2, "when": "count() > 5"}]},
    {"move": [ACT | {"when": 0}, {"type": "place", "when": "count() < 7"}]},
    {"move": [ACT | {"when": 0}, {"type": "place", "when": "count() < 8"}]},
]
# These depend on more than the game above has: a queue, a removal, a board with no move.
POSSIBLE = {"coming": "search.hopeless", "player": "start", "stuck": "start"}
POSSIBLE["cleared"] = ("start", "counters.move")
POSSIBLE["empty"] = tuple(f"{s}.where" for s in SECTIONS)  # and an effect that fills cells
POSSIBLE["points"] = "scoring.match"  # and an earlier match that scored


def is_ever_true(word, place, variant):
    """The formula divides by zero if the word is not 0, which shows wherever it is asked."""
    trap = f"1 // (1 - (({word}) != 0))" + " - 1" * (not place.startswith(("move.w", "move.r")))
    scored = GAME | {"scoring": {"match": 1, "step": 1}} | variant
    ruleset = rules_engine.load(scored, overrides=PLACES[place](trap))
    for seed in range(30):
        try:
            game = ruleset.new_game(seed=seed, scores=[seed % 2 * 6, seed % 3 * 3], player=seed % 2)
            while len(game.moves) < 8:
                game.value(seed % 2)
                Explorer(game).is_hopeless()
                game.play(game.suggest("random"))
        except RulesEngineError as error:
            if "divided by zero" in str(error):
                return True
    return False


def test_every_function_is_tried():
    assert CALLS.keys() == USAGE.keys()


@pytest.mark.skipif(not COMPILED, reason="it plays thousands of games")
@pytest.mark.parametrize("place", PLACES)
def test_no_word_is_always_0(place):
    zeros, refused = [], 0
    variants = VARIANTS[2:3] if place == "refill" else VARIANTS
    for word in WORDS:
        try:
            if not any(is_ever_true(word, place, variant) for variant in variants):
                zeros.append(word)
        except RulesetError as error:
            assert re.search("always be 0|is about one|known only in|needs a|cannot", str(error))
            refused += 1
    assert [w for w in zeros if not place.startswith(POSSIBLE.get(w.split("(")[0], "?"))] == []
    assert 0 < refused < len(WORDS)


@pytest.mark.parametrize(
    ("more", "why"),
    [
        ({"effects": [{"type": "hit", "when": 'cleared("A") >= 3'}]}, "nothing has been cleared"),
        ({"scoring": {"match": 'tile("row")'}}, "has just its colour"),
        ({"scoring": {"match": 'tile("A-")'}}, "has just its colour"),
        ({"scoring": {"match": 'data("bonus")'}}, "has just its colour"),
        ({"scoring": {"turn": "count(mine)"}}, "give the players tiles"),
        ({"scoring": {"step": "10 * points"}}, "nothing has scored"),
        ({"scoring": {"turn": "points"}}, "nothing has scored"),
        ({"scoring": {"match": "points"}}, "nothing has scored"),
        ({"scoring": {"turn": "stuck"}}, r"has no \[move\]"),
        ({"scoring": {"turn": "number(2)"}, "move": {"type": "act"}}, "no move has that many"),
        ({"counters": {"a": {"start": "b"}, "b": {"start": "count()"}}}, "write it first"),
    ],
)
def test_a_word_that_these_rules_give_no_meaning_is_refused(more, why):
    with pytest.raises(RulesetError, match=why):
        tiny("AAAB", kinds={"row": {"suffix": "-", "data": {"bonus": 1}}}, **more)


def test_a_weight_may_ask_about_other_cells_tiles():
    weights = {"A": 'beside("A")', "B": 'count(tile("B"))'}
    ruleset, board = tiny("A.", refill={"type": "random", "weights": weights})
    assert ruleset.resolve(board).board.rows() == ["AA"]


def test_a_moves_effect_may_ask_what_an_earlier_one_removed():
    spawn = {"type": "spawn", "count": 'cleared("B")', "weights": {"C": 1}}
    hit = {"type": "hit", "where": "origin"}
    ruleset, board = tiny("AB", move={"type": "act", "effects": [hit | {"remove": True}, spawn]})
    assert ruleset.new_game(board=board).play((1, 0)).board.rows() == ["AC"]
    with pytest.raises(RulesetError, match="no step has run"):
        tiny("AB", move={"type": "act", "effects": [hit, spawn]})
