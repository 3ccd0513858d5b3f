import random

import pytest

from rules_engine import LimitError, RulesetError

from support import tiny

TILES = {"A": {"data": {"worth": 5}}, "B": {}, "C": {}}


def score(formula, scope="step", rows="AAAA./BBBCC", **more):
    loaded, board = tiny(
        rows, tiles=TILES, scoring={scope: formula}, tables={"t": [4, 5, 6]}, **more
    )
    return loaded.resolve(board).score


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("matches * 100 + matched * 10 + colors", 272),
        ('cleared("A") * 10 + cleared("BC") + hits("match") * 100 + hits("blast")', 743),
        ('count() * 10 + count("C") + row(0) + filled(4, 1) * 100', 122),
        ("t[-1] * 100 + t[chain] * 10 + t[99]", 456),
        ('sum(size * size) + sum(tile("B")) * 100', 125),
        ("clamp(50, 1, 9) + abs(-20) + min(300, 200, 100) + max(-1, -2)", 128),
        ("(1 < 2 <= 2) + (3 and 4) + (0 or 0) + (not 0) + true + false", 4),
        ("1 if played else player + 2\n  + placed", 2),
        (12, 12),
    ],
)
def test_step_formulas(formula, value):
    assert score(formula) == value


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("size", 6),
        ("lines", 2),
        ("length", 4),
        ("width", 4),
        ("height", 3),
        ("detector + 1", 1),
        ('data("worth")', 5),
    ],
)
def test_a_match_s_shape(formula, value):
    detector = {"type": "line", "merge": "crossing"}
    assert score(formula, "match", "AAAA/A.../A...", detector=detector) == value


def test_a_turn_formula_counts_the_whole_turn():
    more = {"rows": "B../A../A../ABB", "gravity": {"type": "fall"}}
    assert score('chain * 100 + matches * 10 + cleared("B")', "turn", **more) == 223


def test_arithmetic_equals_python_s_or_overflows():
    rng = random.Random(0)
    edges = [0, 1, 2, 3, 7, 63, 64, 2**31 - 1, 2**31, 2**32, 3037000500, 2**62, 2**63 - 1]
    for operator in ["+", "-", "*", "//", "%", "**"]:
        loaded, board = tiny("A", counters={"a": 0, "b": 0}, scoring={"turn": f"a {operator} b"})
        for _ in range(300):
            a, b = (rng.choice(edges) * rng.choice([1, -1]) for _ in range(2))
            b = abs(b) % 70 if operator == "**" else b
            if b == 0 and operator in ("//", "%"):
                with pytest.raises(RulesetError, match="divided by zero"):
                    loaded.resolve(board, counters={"a": a, "b": b})
            elif abs(expected := eval(f"({a}) {operator} ({b})")) < 2**63:
                assert loaded.resolve(board, counters={"a": a, "b": b}).score == expected
            else:
                with pytest.raises(LimitError, match="64-bit"):
                    loaded.resolve(board, counters={"a": a, "b": b})


def test_a_total_that_overflows():
    with pytest.raises(LimitError, match="64-bit"):
        score("2 ** 62", "match")


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("9**9**9", "beyond 64-bit"),
        ("99999999999999999999", "beyond 64-bit"),
        ("chian", "did you mean 'chain'"),
        ("size", "about one match"),
        ("chain / 2", "divide with //"),
        ("chain // (1 - 1)", "divides by zero"),
        ("1.5 * chain", "whole numbers"),
        ("t", "is a table"),
        ("u[0]", "unknown table"),
        ('count("Z")', "unknown tile 'Z'"),
        ("count(#)", "quoted"),
        ("filled(9, 9)", "off the 5x2 board"),
        ("sum(sum(size))", "step or a turn formula"),
        ("clamp(1)", "three"),
        ("1 +", "cannot read"),
        ("", "cannot read"),
        ("1if chain else 2", "cannot read"),
        ("__import__('os').getcwd()", "not allowed"),
        ("open('x')", "unknown function"),
        ("chain.__class__", "not allowed"),
        ("[1 for a in t]", "not allowed"),
        ("-" * 1500 + "1", "deep|complex"),
        ("(" * 500 + "1" + ")" * 500, "cannot read"),
        ("1+" * 1001 + "1", "2,000 characters"),
        ("1 < (1 < chain < 2) < 2", "another comparison"),
    ],
)
def test_faults_are_found_at_load(formula, message):
    with pytest.raises(RulesetError, match=f"scoring.step: .*({message})"):
        tiny("AAAA./BBBCC", scoring={"step": formula}, tables={"t": [1]})


def test_points_are_explained():
    loaded, board = tiny(
        "AAAA", scoring={"match": "size", "step": "10 * t[chain] + matched"}, tables={"t": [1, 2]}
    )
    assert loaded.resolve(board).steps[0].explanation == ["A: 4", "step: 10 * 2 + 4 = 24"]
