"""A ruleset's or a plugin's own name wins, and only an ambiguous use is refused."""

import pytest

import rules_engine
from rules_engine import RulesetError
from rules_engine.core.formulas.vocabulary import NAMES

from support import tiny


@pytest.mark.parametrize("name", NAMES)
def test_a_counter_may_take_any_name(name):
    ruleset, board = tiny("AAAB", counters={name: 77, "seen": {"turn": name}})
    result = ruleset.resolve(board)
    assert (result.counters["seen"], result.score) == (77, 3)


@pytest.mark.parametrize(
    ("name", "formula", "value"), [("x", "count({} == 2)", 1), ("size", "sum({})", 3)]
)
def test_a_name_that_the_cell_or_the_match_has_too_is_refused_there(name, formula, value):
    with pytest.raises(RulesetError, match=rf"'{name}' is ambiguous.* write {name}\(\)"):
        tiny("AAAB", counters={name: 0, "n": {"turn": formula.format(name)}})
    ruleset, board = tiny("AAAB", counters={name: 0, "n": {"turn": formula.format(f"{name}()")}})
    assert ruleset.resolve(board).counters["n"] == value


def test_a_counter_cannot_change_what_an_inherited_formula_means():
    for given in ({"counters": {"chain": 0}}, {"overrides": {"counters.chain.start": 0}}):
        with pytest.raises(RulesetError, match=r"puyo\.toml:\d+: scoring\.step: 'chain' is ambig"):
            rules_engine.load({"extends": "puyo", **given})
    own = {"extends": "match-n", "counters": {"chain": 5}, "scoring": {"turn": "chain"}}
    ruleset = rules_engine.load(own, overrides={"counters.chain": 6})
    assert ruleset.resolve(ruleset.board()).score == 6


def test_the_formulas_of_a_level_keep_their_meaning():
    tiles = {"A": {}, "B": {}, "c": {"matches": False, "becomes": "c"}}
    level = {"moves": 3, "goals": [{"bring": "c"}], "stars": [50]}
    ruleset, board = tiny(
        "c./AB", tiles=tiles, gravity={"type": "fall"}, level=level,
        move={"type": "act", "effects": [{"type": "hit", "where": "origin"}]},
        counters=dict.fromkeys(["x", "y", "played", "score"], 99),
    )  # fmt: skip
    game = ruleset.new_game(board=board)
    game.play((0, 1))
    assert (game.winner, game.counters["moves_left"], game.counters["stars"]) == (0, 2, 0)
