"""Which games only stack tiles, and that what a search skips in them could not have won."""

import random

import pytest

import rules_engine
from rules_engine import Ending
from rules_engine.generation.goal import advice_for, goal_of
from rules_engine.generation.workers.lines import Lines
from rules_engine.solver import solve
from rules_engine.solver.workers.clock import Clock
from rules_engine.toolkit import Explorer, book_of, vary

from support import COMPILED, offering, rules

STACKING = [
    ("puyo", {}, 4),
    ("puyo", {"detectors.0.min": 3, "detectors.0.diagonals": True}, 3),
    ("puyo", {"gravity.type": "none", "board.height": 5}, 4),
    ("puyo", {"detectors.+": {"type": "line", "min": 3}}, 3),
    ("columns", {}, 3),
]


def loaded(name, changes):
    data = rules(name).as_dict()
    data["move"] = {"type": data["move"]["type"]}  # so with no magic jewel
    return rules_engine.load(data, overrides=changes)


@pytest.mark.parametrize(("name", "changes", "size"), STACKING)
def test_just_the_moves_that_run_a_step_are_kept(name, changes, size):
    game_rules, rng, kept, dropped = loaded(name, changes), random.Random(0), 0, 0
    assert book_of(game_rules).smallest_group == size
    for seed in range(30 if COMPILED else 4):
        explorer = Explorer(game_rules.new_game(seed))
        explorer.play(rng.choice(explorer.legal_moves()))
        while explorer.state.outcome is None and explorer.depth < 60:
            moves, stepping = explorer.legal_moves(), []
            for move in moves:
                explorer.play(move)
                stepping += [move] * (explorer.steps() > 0)
                explorer.take_back()
            assert explorer.clearing(moves) == stepping
            kept, dropped = kept + len(stepping), dropped + len(moves) - len(stepping)
            explorer.play(rng.choice(moves))
    assert kept and dropped


@pytest.mark.parametrize("rows", ["RRRR..", "RR..RR/....../..RR.."])
def test_no_move_is_dropped_from_a_board_that_is_yet_to_settle_or_clear(rows):
    explorer = Explorer(rules("puyo").new_game(0, rows, ["GB"]))
    assert explorer.clearing(explorer.legal_moves()) == explorer.legal_moves()


@pytest.mark.parametrize(
    "changes",
    [
        {"gravity.close": "left"},
        {"settle": [{"type": "hit", "where": "y == 0", "remove": True}]},
        {"tiles.P.wild": True},
        {"tiles.#.becomes": "R"},
        {"tiles.P.matches": "R"},
        {"effects": [{"type": "clear_adjacent", "tiles": "#"}], "loop.clear": False},
        {"effects.0.when": "chain < 3"},
        {"effects.+": {"type": "hit", "where": "y == 0"}},
        {"after": [{"type": "spawn", "count": 1}]},
        {"detectors.0": {"type": "pattern", "shape": "#.#"}},
        {"move.when": "score < 100"},
    ],
    ids=str,
)
def test_any_other_rule_ends_the_promise(changes):
    assert book_of(rules_engine.load("puyo", overrides=changes)).smallest_group == 0


def test_so_does_a_magic_jewel_a_rival_or_a_part_that_says_nothing():
    def size(**said):
        plugin = offering("endings", own=type("Own", (Ending,), said))
        return book_of(rules_engine.load("puyo", [plugin], {"endings.+": {"type": "own"}}))

    assert (size().smallest_group, size(only_stacks=True).smallest_group) == (0, 4)
    assert not any(book_of(rules(name)).smallest_group for name in ("columns", "puyo-versus"))


@pytest.mark.parametrize(
    ("changes", "least"),
    [
        ({}, 2),
        ({"gravity.close": "left"}, 0),
        ({"endings.+": {"when": "score > 0", "outcome": "win"}}, 0),
        (
            {
                "formulas.chain": "score",
                "formulas.earned": 0,
                "formulas.is_clear": 0,
                "scoring.step": 1,
            },
            0,
        ),
    ],
)
def test_a_proof_takes_advice_only_where_it_is_certain(changes, least):
    base = rules_engine.load("puyo", overrides=changes)
    assert advice_for(goal_of(base, "chain >= 2"), base, 4)["search.least_chain"] == least


@pytest.mark.parametrize(("name", "changes", "size"), STACKING)
def test_advice_changes_no_count_and_no_solution(name, changes, size):
    base, rng, ways = loaded(name, changes), random.Random(1), 0
    plain = vary(base, {"level": {"moves": 2, "goals": [{"when": "chain >= 2"}]}})
    advised = vary(plain, advice_for(goal_of(base, "chain >= 2"), base, size))
    for seed in range(60 if COMPILED else 4):
        opening = base.new_game(seed)
        opening.autoplay(max_moves=rng.randint(3, 14))
        pieces = ["".join(rng.choices("RGB", k=base.piece_size)) for _ in range(2)]
        answers = []
        for each in (plain, advised):
            game = each.new_game(0, opening.board.rows(), pieces)
            lines = Lines(game, Explorer(game), Clock(lambda: False))
            count = 0 if game.over else lines.count(2, 1000)
            answers.append((count, lines.chance, solve(game, all=True, jobs=1).solutions))
        assert answers[0] == answers[1]
        ways += answers[0][0]
    assert ways or not COMPILED or "gravity.type" in changes


def test_a_held_piece_is_still_to_come():
    def solutions(least):
        changes = {"search.least_chain": least, "endings.+": {"when": "chain", "outcome": "win"}}
        tetris = rules_engine.load("tetrominoes", overrides=changes)
        return solve(tetris.new_game(0, "IIII......", ["O", "I"]), all=True).solutions

    assert solutions(1) == solutions(0)
    assert any(line[0] == (0,) for line in solutions(0))
