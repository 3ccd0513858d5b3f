import random

import pytest

import rules_engine
from rules_engine import IllegalMoveError

from support import EXAMPLES, rules, text, tiny


def puyo_with(heights):
    rows = ["".join("#" if height >= 13 - y else "." for height in heights) for y in range(13)]
    return rules("puyo").new_game(seed=0, board=rows)


def upright_columns(heights):
    return [x for x, turned in puyo_with(heights).legal_moves() if turned == 0]


def test_a_pair_has_22_placements_and_its_halves_fall_apart():
    game = rules("puyo").new_game(board="B.....", pieces=["RG"])
    assert len(game.legal_moves()) == 22
    assert game.cells((1, 3)) == [(1, 12), (0, 11)]
    assert game.play((1, 3)).board.rows()[-2:] == ["G.....", "BR...."]


@pytest.mark.parametrize(
    ("heights", "columns"),
    [
        ([0, 13, 11, 0, 0, 0], [2, 3, 4, 5]),
        ([0, 12, 0, 0, 0, 0], [2, 3, 4, 5]),
        ([0, 12, 0, 12, 0, 0], [0, 1, 2, 3, 4, 5]),
        ([0, 12, 0, 13, 0, 0], [0, 1, 2]),
        ([0, 12, 11, 0, 0, 0], [0, 1, 2, 3, 4, 5]),
        ([0, 12, 0, 0, 0, 11], [0, 1, 2, 3, 4, 5]),
        ([11, 12, 0, 0, 0, 0], [2, 3, 4, 5]),
        ([0, 12, 0, 0, 12, 11], [2, 3]),
    ],
)
def test_tall_columns_block_a_pair(heights, columns):
    assert upright_columns(heights) == columns


def test_a_pair_on_a_column_12_high():
    game = puyo_with([12, 11, 0, 0, 0, 0])
    assert (0, 2) not in game.legal_moves()
    assert len(game.play((0, 0)).opening) == 1  # the second tile is lost
    strict = rules_engine.load("puyo", overrides={"move.overflow": "refuse"})
    assert (0, 0) not in strict.new_game(board=puyo_with([12, 11, 0, 0, 0, 0]).board).legal_moves()


def test_a_stack_needs_three_cells_and_cannot_cross_a_full_column():
    game = rules("columns").new_game(board=[".R....", ".G...."] * 6 + [".B...."])
    assert {x for x, _ in game.legal_moves()} == {2, 3, 4, 5}


@pytest.mark.parametrize(("piece", "over"), [("BYR", False), ("BRY", True)])
def test_a_stack_that_sticks_out_is_safe_if_it_clears(piece, over):
    game = rules("columns").new_game(
        board=["R.....", "R.....", "G....."] * 4, pieces=[piece, "RGB"]
    )
    game.play((0, 0))
    assert game.over == over


def test_the_magic_jewel_comes_when_the_ruleset_says():
    often = rules_engine.load("columns", overrides={"move.magic_every": 3, "move.preview": 5})
    assert [piece == "***" for piece in often.new_game(seed=0).preview] == [False, False, True] * 2


def test_a_group_is_listed_once_and_any_of_its_cells_plays_it():
    loaded, board = tiny(
        "BAA/BCA", {"type": "cluster", "min": 2}, move={"type": "tap"}, loop={"cascade": False}
    )
    game = loaded.new_game(board=board)
    assert game.legal_moves() == [(0, 0), (1, 0)]
    assert game.cells((2, 1)) == [(1, 0), (2, 0), (2, 1)]
    assert text(game.play((2, 1)).board) == "B../BC."
    assert game.moves == [(1, 0)]
    with pytest.raises(IllegalMoveError, match="no group"):
        game.play((1, 1))


def test_a_tapped_group_is_followed_as_an_unsettled_board_falls():
    gravity, cluster = {"type": "fall"}, {"type": "cluster", "min": 2}
    loaded, board = tiny("AA/../BC", cluster, move={"type": "tap"}, gravity=gravity)
    assert text(loaded.new_game(board=board).play((0, 0)).board) == "../../BC"


def swap_game(rows, **options):
    loaded, board = tiny(rows, move={"type": "swap", **options})
    return loaded.new_game(board=board)


def test_no_swap_across_the_edge():
    with pytest.raises(IllegalMoveError):
        swap_game("AAB/ACD", free=True).play((2, 0, 0, 1))


def test_a_board_with_no_swap_is_over():
    game = swap_game("ABC/BCA/CAB")
    assert (game.legal_moves(), game.over, game.reason) == ([], True, "no legal move")


def test_a_swap_is_listed_once_and_plays_either_way():
    game = swap_game("AABA")
    assert game.legal_moves() == [(2, 0, 3, 0)]
    assert text(game.play((3, 0, 2, 0)).board) == "...B"


def test_free_and_diagonal_swaps():
    assert len(swap_game("AB/CD", free=True).legal_moves()) == 4
    assert swap_game("AAB/CAD", directions=["diagonal"]).legal_moves() == [(2, 0, 1, 1)]


def test_two_specials_are_listed_both_ways():
    game = rules("candy").new_game(board="R- G| . . . . . .")
    assert game.legal_moves() == [(0, 7, 1, 7), (1, 7, 0, 7)]


def test_a_special_can_go_off_when_swapped():
    tiles = {"A": {}, "B": {}, "@": {"matches": False}}
    blast = {"type": "blast", "tiles": "@", "area": "column"}
    loaded, board = tiny(
        "@A/AB", tiles=tiles, effects=[blast], move={"type": "swap", "pairs": [{"first": "@"}]}
    )
    assert text(loaded.new_game(board=board).play((0, 0, 1, 0)).board) == "A./A."


@pytest.mark.parametrize("name", ["match3", "candy", str(EXAMPLES / "level-3-blockers.toml")])
def test_legal_swaps_equal_trying_every_swap(name):
    loaded, rng = rules(name), random.Random(0)
    tiles = {tile.symbol: tile for tile in loaded.tiles}
    game = loaded.new_game(seed=3)
    for _ in range(15):
        board, expected = game.board, []
        for a in [(x, y) for y in range(8) for x in range(8)]:
            for b in [(a[0] + 1, a[1]), (a[0], a[1] + 1)]:
                if max(b) > 7 or any(board[c] == "." or tiles[board[c]].fixed for c in (a, b)):
                    continue
                trial = board.copy()
                trial[a], trial[b] = board[b], board[a]
                if all(tiles[board[c]].kind or board[c] == "@" for c in (a, b)):
                    expected += [a + b, b + a]
                elif loaded.detect(trial) or "@" in (board[a], board[b]):
                    expected.append(a + b)
        assert sorted(game.legal_moves()) == sorted(expected)
        game.play(rng.choice(expected))


def test_a_drag_from_pick_up_to_forced_release():
    loaded, board = tiny("BAAA/CDCD", move={"type": "drag", "max_path": 2}, players=2)
    game = loaded.new_game(board=board)
    game.play((0, 0))
    assert game.legal_moves() == [(1, 0), (0, 1)]
    assert game.play((0, 1)).chains == 0
    with pytest.raises(IllegalMoveError, match="middle of a turn"):
        game.apply(hit=[(0, 0)])
    game.play((1, 1))
    assert (game.legal_moves(), game.player) == ([(1, 1)], 0)
    assert text(game.play((1, 1)).board) == "C.../DBCD"
    assert (game.player, game.scores) == (1, [3, 0])


def test_a_touched_scan_sees_the_whole_path_of_a_drag():
    loaded, board = tiny("AABAC", move={"type": "drag"}, loop={"scan": "touched"})
    game = loaded.new_game(board=board)
    assert [game.play(move).chains for move in [(2, 0), (3, 0), (4, 0), (4, 0)]] == [0, 0, 0, 1]


def test_a_dropped_tile_passes_through_holes():
    tiles = {"A": {}, "_": {"hole": True}}
    loaded, board = tiny("_/./_/./_", tiles=tiles, move={"type": "drop"})
    game = loaded.new_game(board=board)
    assert [text(game.play((0,)).board) for _ in range(2)] == ["_/./_/A/_", "_/A/_/A/_"]
    assert game.over


def test_a_tap_takes_only_the_groups_through_its_cell():
    tiles = {"A": {}, "B": {}, "*": {"wild": True}}
    more = {"tiles": tiles, "move": {"type": "tap"}, "loop": {"cascade": False}}
    loaded, board = tiny("*AA/B../B..", {"type": "cluster", "min": 2}, **more)
    game = loaded.new_game(board=board)
    assert game.legal_moves() == [(0, 0), (1, 0), (0, 1)]
    assert text(game.copy().play((2, 0)).board) == ".../B../B.."
    assert text(game.play((0, 0)).board) == ".../.../..."


def test_the_magic_jewel_reaches_through_a_hole():
    tiles = {"A": {}, "*": {"matches": False}, "_": {"hole": True}}
    loaded, board = tiny("./_/A", tiles=tiles, move={"type": "stack", "size": 1, "magic": "*"})
    assert text(loaded.new_game(board=board, pieces=["*"]).play((0, 0)).board) == "./_/."


def test_a_line_with_a_hole_shifts_either_way():
    tiles = {"A": {}, "B": {}, "C": {}, "_": {"hole": True}}
    loaded, board = tiny("ABC_", tiles=tiles, move={"type": "shift", "distance": 1})
    ends = [text(loaded.new_game(0, board).play((0, 0, n)).board) for n in (1, -1)]
    assert ends == ["CAB_", "BCA_"]


def test_a_loop_s_first_tile_counts_once():
    loaded, board = tiny("AAA/AAA", detectors=[], move={"type": "path", "min": 5, "loops": True})
    game = loaded.new_game(0, board)
    for move in [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]:
        game.play(move)
    assert game.legal_moves() == [(0, 1)]


@pytest.mark.parametrize(
    ("move", "message"), [({"type": "path"}, "wild tile W"), ({"type": "shift", "size": 3}, "ring")]
)
def test_what_a_move_would_ignore_is_refused(move, message):
    with pytest.raises(rules_engine.RulesetError, match=message):
        tiny("AWA", tiles={"A": {}, "W": {"wild": True}}, move=move)
