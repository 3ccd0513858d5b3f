import random
import re

import pytest

import rules_engine
from rules_engine import LimitError, RulesetError
from rules_engine.protocol import describe

from support import tiny

ROWS = "AAAA./BBBCC"


def score(formula, formulas, scope="step", rows=ROWS, **more):
    loaded, board = tiny(rows, scoring={scope: formula}, formulas=formulas, **more)
    return loaded.resolve(board).score


def test_a_name_stands_for_its_text_in_brackets():
    rng, words = random.Random(0), ["3", "chain", "matched", 'count("C")', "sum(size)", "row(1)"]
    forms = ["{} + {}", "{} - {}", "{} * {}", "{} > {}", "{} or {}", "not {}", "min({}, {})"]
    for _ in range(60):
        named, spelled = {}, {}
        for name in "abcd":
            terms = rng.choices([*words, *named, *named], k=2)
            form = rng.choice(forms)
            named[name] = form.format(*terms)
            spelled[name] = f"({form.format(*[spelled.get(term, term) for term in terms])})"
        backwards = dict(reversed(named.items()))
        assert score("2 * d", backwards) == score(f"2 * {spelled['d']}", {}), named


def test_it_is_about_whatever_its_user_is_about():
    formulas = {"worth": 'count("C") + large', "large": "size > 3", "edge": "x == 0 or x == 4"}
    assert score("worth", formulas, "match") == 5
    assert score("sum(large) + 10 * count(edge)", formulas) == 41


def test_a_table_or_a_function_may_have_its_name():
    assert score("t[t] + count() * count", {"t": 1, "count": 10}, tables={"t": [4, 5]}) == 25


def test_it_wins_over_a_built_in_name():
    assert score("chain", {"chain": "chain() + 6"}) == 7


def test_a_move_requires_the_ruleset_s_own_matches():
    move = {"type": "swap", "free": True, "requires": "matches"}
    loaded, board = tiny("AABA", move=move, formulas={"matches": "matches() == 0"})
    assert (2, 0, 3, 0) not in loaded.new_game(board=board).legal_moves()
    assert (1, 0, 2, 0) in loaded.new_game(board=board).legal_moves()


def test_an_explanation_shows_its_value():
    formulas = {"bonus": "matched + ten", "ten": 10}
    loaded, board = tiny("AAA", scoring={"step": "ten * bonus + chain"}, formulas=formulas)
    assert loaded.resolve(board).steps[0].explanation == ["step: 10 * 13 + 1 = 131"]


def test_but_not_to_a_client_if_that_is_a_hidden_counter_s():
    more = {"counters": {"key": {"start": 7, "hidden": True}}, "move": {"type": "act"}}
    loaded, board = tiny("AAA", scoring={"step": "n > 0"}, formulas={"n": "key"}, **more)
    game = loaded.new_game(board=board)
    assert describe.turn(game.play((0, 0)), game)["steps"][0]["explanation"] == []


def test_a_ruleset_that_extends_another_can_replace_one(tmp_path):
    base = tmp_path / "base.toml"
    base.write_text('extends = "match3"\nformulas.bonus = 1\nscoring.turn = "bonus + chain"\n')
    loaded = rules_engine.load({"extends": str(base), "formulas": {"bonus": 50}})
    assert loaded.resolve("RG......", seed=1).score >= 50
    with pytest.raises(RulesetError, match="adds a formula of that name"):
        rules_engine.load({"extends": str(base), "formulas": {"chain": 50}})


DOUBLING = {"f0": "chain"} | {f"f{n}": f"f{n - 1} + f{n - 1}" for n in range(1, 30)}
NESTED = {"f0": "chain"} | {f"f{n}": f"f{n - 1}" for n in range(1, 2000)}


@pytest.mark.parametrize(
    ("use", "formulas", "fault"),
    [
        ("a + a", {"a": "chian"}, "formulas.a: .*did you mean 'chain'"),
        ("a", {"a": "b", "b": "1 +"}, "formulas.b: cannot read"),
        ("a", {"a": "b", "b": "chain / 2"}, "formulas.b: .*divide with //"),
        ("a", {"a": "1 + [chain]"}, r"formulas.a: '\[chain\]' is not allowed"),
        ("1", {"a": 'count("Z")'}, "formulas.a: unknown tile"),
        ("1", {"a": "size + chian"}, "formulas.a: .*did you mean 'chain'"),
        ("1", {"a": "size + x"}, "formulas.a: .* is about one"),
        ("1", {"a b": "1"}, "a name of letters"),
        ("bonsu", {"bonus": "1"}, "scoring.step: .*did you mean 'bonus'"),
        ("a", {"a": "a + 1"}, "formulas.a: this is circular: a uses a"),
        ("a", {"a": "size"}, "scoring.step: in 'a', size is about one match"),
        ("a", {"a": "random(6)"}, "scoring.step: 'random' is known only in"),
        ("count(x)", {"x": "1"}, "scoring.step: 'x' is ambiguous here: a formula"),
        ("0 < a < 2", {"a": "0 < chain < 2"}, "scoring.step: the middle"),
        ("n", {"n": "1"}, "formulas.n: a counter has this name too"),
    ],
)
def test_a_fault_is_reported_once_where_it_can_be_mended(use, formulas, fault):
    with pytest.raises(RulesetError) as caught:
        score(use, formulas, counters={"n": 0})
    [problem] = caught.value.problems
    assert re.search(fault, str(problem))


@pytest.mark.parametrize("formulas", [DOUBLING, NESTED])
def test_names_cannot_grow_a_formula_without_bound(formulas):
    with pytest.raises((RulesetError, LimitError), match="writ(e|ten) out"):
        score([*formulas][-1], formulas)


def test_nor_a_ruleset():
    counters = {f"c{n}": {"turn": "long"} for n in range(100)}
    with pytest.raises(LimitError, match="in all"):
        score("1", {"long": "+".join(["chain"] * 300)}, counters=counters)


def test_row_and_filled_take_formulas_and_are_0_off_the_board():
    rng, tiles = random.Random(0), {"A": {}, "_": {"hole": True}}
    scoring = {"turn": "10 * row(b) + filled(a, b)"}
    for _ in range(20):
        rows = ["".join(rng.choices("A._", k=3)) for _ in range(2)]
        more = {"tiles": tiles, "detectors": [], "counters": {"a": 0, "b": 0}, "scoring": scoring}
        loaded, board = tiny("/".join(rows), **more)
        for a, b in [(a, b) for a in (-1, 0, 2, 3, 2**62) for b in (-(2**62), -1, 0, 1, 2)]:
            row = rows[b] if 0 <= b < 2 else "..."
            expected = 10 * row.count("A") + (0 <= a < 3 and row[a] == "A")
            assert loaded.resolve(board, counters={"a": a, "b": b}).score == expected


@pytest.mark.parametrize("formula", ["filled(chain, 2)", "filled(-1, chain)", "row(1 + 1)"])
def test_a_place_that_is_always_off_the_board_is_refused(formula):
    with pytest.raises(RulesetError, match="off the 5x2 board"):
        score(formula, {})
