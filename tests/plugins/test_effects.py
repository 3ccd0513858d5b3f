import pytest

import rules_engine

from support import rules, text, tiny

CLEAR = {"type": "clear"}
SPECIAL = {"A": {}, "B": {}, "@": {"matches": False}}


def after(rows, effects, **options):
    hit = options.pop("hit", None)
    loaded, board = tiny(rows, effects=effects, **options)
    return text(loaded.resolve(board, hit=hit).board)


def test_adjacent_clearing_does_not_spread():
    effects = [CLEAR, {"type": "clear_adjacent", "tiles": "@"}]
    assert after("AAA@@/@B.@.", effects, tiles=SPECIAL) == "....@/.B.@."
    effects[1]["diagonals"] = True
    assert after("AAA@@/@B.@.", effects, tiles=SPECIAL) == "....@/.B..."


@pytest.mark.parametrize(("hidden", "top"), [(False, "@.."), (True, "...")])
def test_adjacent_clearing_and_hidden_rows(hidden, top):
    effects = [CLEAR, {"type": "clear_adjacent", "tiles": "@", "hidden": hidden}]
    assert after("@../AAA", effects, tiles=SPECIAL, board={"hidden_rows": 1}) == f"{top}/..."


def test_a_blocker_takes_one_hit_a_step_however_many_matches_touch_it():
    tiles = {"A": {}, "2": {"matches": False, "becomes": "1"}, "1": {"matches": False}}
    effects = [CLEAR, {"type": "clear_adjacent", "tiles": "12"}]
    assert after("AAA/21./AAA", effects, tiles=tiles) == ".../1../..."


@pytest.mark.parametrize(("at", "left"), [("first", "B..."), ("last", "...B"), ("middle", ".B..")])
def test_a_match_merges_into_the_next_tile(at, left):
    create = {"type": "create", "at": at, "rules": [{"tile": {"A": "B", "B": "C"}}]}
    assert after("AAAA", [CLEAR, create]) == left


def test_merges_cascade_from_the_played_cell():
    create = {"type": "create", "rules": [{"tile": {"A": "B", "B": "C"}}]}
    loaded, board = tiny(
        "AA./..B/..B",
        {"type": "cluster", "min": 3},
        effects=[CLEAR, create],
        move={"type": "place"},
    )
    result = loaded.new_game(board=board, pieces=["A"]).play((2, 0))
    assert (result.chains, text(result.board)) == (2, ".../..C/...")


def test_blasts_do_not_depend_on_the_order_of_effects():
    blast = {"type": "blast", "tiles": "@", "area": "column"}
    tiles = {**SPECIAL, "@": {"matches": "A"}}
    assert after("A@A/BBA", [blast, CLEAR], tiles=tiles) == ".../B.A"


def test_a_drawn_blast_area():
    blast = {"type": "blast", "tiles": "@", "shape": ["#.#", "...", "#.."]}
    assert after("ABA/B@B/ABA", [blast], tiles=SPECIAL, hit=[(1, 1)]) == ".B./B.B/.BA"


def test_a_special_goes_off_only_for_its_causes():
    blast = {"type": "blast", "tiles": "@", "area": "row", "set_off_by": ["host"]}
    assert after("@AB/ABA", [blast], tiles=SPECIAL, hit=[(0, 0)]) == ".../ABA"
    blast["set_off_by"] = ["match"]
    assert after("@AB/ABA", [blast], tiles=SPECIAL, hit=[(0, 0)]) == ".AB/ABA"


def test_a_board_full_of_specials_comes_to_rest():
    candy = rules_engine.load("candy", overrides={"refill.type": "none", "after": []})
    board = candy.board([["R+", "G-", "@", "B|"] * 2, ["@", "B|", "R+", "G-"] * 2] * 4)
    result = candy.resolve(board, hit=[(0, 0)])
    assert result.chains == 2
    assert "!" not in text(result.board)


def test_a_new_special_does_not_swallow_a_second_blast():
    candy = rules_engine.load("candy", overrides={"refill.type": "none", "after": []})
    result = candy.resolve(candy.board("R R+ R R . . . ."))
    assert [e.tile for e in result.steps[0].events if e.type == "create"] == ["!", "R|"]
    assert result.chains == 2


def test_jelly_wears_unless_a_blocker_covers_it():
    tiles = {"A": {}, "#": {"matches": False, "fixed": True}}
    effects = [CLEAR, {"type": "clear_adjacent", "tiles": "#"}, {"type": "wear", "layer": "jelly"}]
    loaded, board = tiny("AAA#", tiles=tiles, effects=effects, layers={"jelly": "21.1"})
    assert loaded.resolve(board).board.layers == {"jelly": [[1, 0, 0, 1]]}
    assert board.layers == {"jelly": [[2, 1, 0, 1]]}


def test_spawn_runs_once_a_turn_and_the_loop_resumes():
    spawn = {"type": "spawn", "count": 3, "when": "chain == 0", "weights": {"B": 1}}
    loaded, board = tiny("A...", after=[spawn])
    result = loaded.resolve(board)
    assert (result.chains, text(result.board)) == (1, "A...")
    assert [event.type for event in result.opening] == ["spawn"] * 3
    assert text(loaded.resolve(loaded.board("AAA.")).board) == "...."


def test_a_guard_goes_only_where_the_cell_is_free():
    ox = rules_engine.load("ox-evolution", overrides={"board.height": 1})
    assert text(ox.new_game(board="XO.O....", player=0).play((2, 0)).board) == "XOOOX..."


def test_a_stuck_board_is_reshuffled_into_a_playable_one():
    small = rules_engine.load("candy", overrides={"board.width": 4, "board.height": 4})
    stuck = small.board("ROYG/YGRO/ROYG/YGRO")
    result = small.resolve(stuck, seed=1)
    assert (result.chains, result.counters["shuffles"]) == (0, 1)
    assert sorted(text(result.board)) == sorted(text(stuck))
    assert small.new_game(board=result.board).legal_moves()


def test_a_board_that_no_shuffle_can_save_is_left_alone():
    small = rules_engine.load("candy", overrides={"board.width": 3, "board.height": 2})
    result = small.resolve("ROY/GBP", seed=1)
    assert (text(result.board), result.counters["shuffles"]) == ("ROY/GBP", 0)


def test_the_magic_jewel_just_vanishes_on_the_floor():
    result = rules("columns").new_game(board="R.....", pieces=["***"]).play((1, 0))
    assert (result.chains, result.score, result.board.rows()[-1]) == (0, 0, "R.....")


@pytest.mark.parametrize("more", [{}, {"count": 1}, {"each": True}])
def test_a_repeated_mark_takes_all_that_it_can(more):
    rewrite = {"type": "rewrite", "from": "aaa+", "to": "___+", "where": "x == 0", **more}
    loaded, board = tiny("AAAAAB", detectors=[], after=[rewrite])
    assert {text(loaded.resolve(board, seed=seed).board) for seed in range(8)} == {".....B"}


@pytest.mark.parametrize(
    ("effect", "message"),
    [
        ({"type": "rewrite", "from": "?_", "to": "_?"}, "only a letter moves a tile"),
        ({"type": "hit", "size": 3}, "size of an `area`"),
        ({"type": "hit", "area": ["color", "own_color"]}, "either color or own_color"),
        ({"type": "spawn", "even": True}, "gravity pulls up"),
    ],
)
def test_an_option_that_would_be_ignored_is_refused(effect, message):
    with pytest.raises(rules_engine.RulesetError, match=message):
        tiny("AB", after=[effect], gravity={"type": "fall", "direction": "up"})
