import json
import random
import string
import subprocess

import pytest

import rules_engine
from rules_engine import BoardError, BoardReader, Puzzle, hookimpl

from support import PYTHON, child_environment, outside_data, rules, run

ALPHABET = string.digits + string.ascii_letters + ".-"
ISHIKAWA = "https://ips.karou.jp/simu/pn.html?"
NEXUS = "https://puyonexus.com/chainsim/?"
PON2 = "https://24ik.github.io/pon2/stable/studio/?"
ANY, RED, GREEN, BLUE, YELLOW, PURPLE, GARBAGE, COLOURED = range(8)


def link(rows, pieces, goal):
    cells = [".RGBYP#".index(cell) for cell in rows.replace("/", "")]
    field = "".join(ALPHABET[8 * a + b] for a, b in zip(cells[::2], cells[1::2], strict=True))
    colours = [["RGBYP".index(tile) for tile in piece] for piece in pieces]
    pairs = "".join(ALPHABET[2 * (pivot + 6 * second)] + "1" for pivot, second in colours)
    return f"{ISHIKAWA}{field}_{pairs}__{''.join(ALPHABET[n] for n in goal)}"


def test_published_links_give_their_boards():
    puyo = rules("puyo")
    for case in outside_data("puyo_links.json"):
        assert puyo.board(case["link"]) == puyo.board(case["rows"]), case["link"]


def test_published_solutions_win_their_links_on_the_last_move():
    puyo = rules("puyo")
    for case in outside_data("puyo_puzzles.json"):
        game = puyo.new_game(0, case["link"])
        assert game.board == puyo.board(case["rows"])
        for move, piece in zip(case["solution"], case["pieces"], strict=False):
            assert game.preview[0] == piece
            result = game.play(move)
        assert (game.winner, result.chains) == (0, case["last_chain"]), case["link"]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("https://www.puyop.com/s/1001", ".....R/.....R"),
        ("  HTTP://PuyoP.com/s/1001\n", ".....R/.....R"),
        ("puyop.com/s/asM_0a[]=?x", "RGBY#."),
        ("https://puyop.com/s/", "......"),
        ("https://puyop.com/s/" + "0" * 99 + "1#top", ".....R"),
        ("https://ishikawapuyo.net/simu/ps.html?F", "....PR"),
        (ISHIKAWA + "F_", "....PR"),
        (ISHIKAWA + "_c1__200", "......"),
        (NEXUS + "w=6&h=12&chain=4756810", ".....R/GBYP#."),
        (NEXUS + "chain=4", ".....R"),
        ("puyop.com/s/=1234560", ".....R/GBYP#."),
        ("ishikawapuyo.net/simu/pe.html?~1234560", ".....R/GBYP#."),
        ("http://www.pndsng.com/puyo/index.html?a70b2ecdfga", "....RR/GBYP#."),
        (PON2 + "field=0_rgbypo.&mode=0", ".....R/GBYP#."),
    ],
)
def test_forms(text, rows):
    assert rules("puyo").board(text) == rules("puyo").board(rows)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("https://example.com/s/1001", "no board reader knows"),
        ("https://puyop.com.example.com/s/1001", "no board reader knows"),
        ("https://puyop.com", "/s/FIELD"),
        ("https://puyop.com/n/12", "not '/n/12'"),
        ("https://puyop.com/s/=17", "'7' in the field is a tile that we lack"),
        ("https://puyop.com/s/_0a1b", "only moves"),
        ("https://pndsng.com/puyo/index.html?a77h", "'h' in the field is a tile that we lack"),
        ("https://pndsng.com/puyo/index.html?a70b", "71 cells, not 78"),
        (PON2 + "field=1_rr", "rule is '1'"),
        (PON2 + "field=0_rh", "hard garbage"),
        (PON2 + "field=0_r&steps=rgo0_1_0_0_0_0o", "garbage drop"),
        (PON2 + "field=0_r&steps=rg3N", "placement"),
        (PON2 + "field=0_r&steps=rgb", "two letters"),
        (PON2 + "field=0_r&goal=9_0_1_0_", "unknown kind"),
        (PON2 + "field=0_r&colour=2", "'colour' is not read"),
        ("https://puyop.com/s/%5B", r"'\[' in the field holds an unknown kind"),
        ("https://puyop.com/s/17", "'7' in the field holds an unknown kind"),
        ("https://puyop.com/s/1\n1", "line break"),
        ("https://puyop.com/s/" + "9" * 40, "14 rows"),
        ("https://ips.karou.jp/simu/pn.html", "FIELD_PAIRS__GOAL"),
        (ISHIKAWA + "1_c1_x_200", "FIELD_PAIRS__GOAL"),
        (ISHIKAWA + "~8", "'8' in the field is a tile that we lack"),
        (ISHIKAWA + "1_c1c", "two characters"),
        (ISHIKAWA + "1_c!", "'!' cannot be in the pairs"),
        (ISHIKAWA + "1_11", "'1' in the pairs is not a pair"),
        (ISHIKAWA + "1_Y1", "'Y' in the pairs is not a pair"),
        (ISHIKAWA + "1_c1__20", "three characters"),
        (ISHIKAWA + "1_c1__2０0", "'０' cannot be in the goal"),
        (ISHIKAWA + "1_c1__300", "no goal of kind 3"),
        (ISHIKAWA + "1_c1__280", "colour is 8"),
        ("https://puyonexus.com/chainsim/chain/abc", "chain=DIGITS"),
        (NEXUS + "w=8&h=12&chain=4", "for w=8 and h=12, but this ruleset shows 6x12"),
        (NEXUS + "w=6&h=26&chain=4", "h=26"),
        (NEXUS + "w=6&h=12&chain=42", "'2' in the chain"),
    ],
)
def test_a_bad_link_is_refused_with_its_cause(text, cause):
    with pytest.raises(BoardError, match=cause):
        rules("puyo").board(text)


def test_published_pon2_links_are_the_same_puzzles():
    for case in outside_data("puyo_pon2_links.json"):
        game, twin = (rules("puyo").new_game(0, case[key]) for key in ("link", "same_as"))
        assert game.as_dict() == twin.as_dict(), case["link"]


@pytest.mark.parametrize(("board", "winner"), [("rrr...", 0), ("g.....rrr...", None)])
def test_a_pon2_goal_may_also_ask_for_a_clear_board(board, winner):
    game = rules("puyo").new_game(0, f"{PON2}field=0_{board}&steps=rrgggg&goal=2_0_5_0_0")
    game.play((3, 0))
    assert game.winner == winner
    if not game.over:  # five greens go too, and the board is clear
        game.play((0, 0))
        game.play((0, 0))
        assert game.winner == 0


def test_a_pon2_goal_is_met_in_one_turn():
    game = rules("puyo").new_game(0, f"{PON2}field=0_g.....g.....rrr...&steps=rrgg&goal=2_0_5_0_0")
    game.play((3, 0))
    game.play((0, 0))
    assert (game.board, game.winner) == (rules("puyo").board(), None)


def test_a_link_with_moves_can_be_shown_but_not_played():
    with pytest.raises(BoardError, match="moves are not read"):
        rules("puyo").new_game(0, "puyop.com/s/asM_0a")


def test_a_nexus_link_of_another_size_loads_into_a_ruleset_of_that_size():
    wide = rules_engine.load("puyo", overrides={"board.width": 8, "board.height": 17})
    assert wide.board(NEXUS + "w=8&h=16&chain=470000005") == wide.board(".......R/G......B")


def test_a_mangled_link_loads_or_is_refused():
    chance, outcomes = random.Random(1), set()
    for _ in range(300):
        text = list(chance.choice([ISHIKAWA + "6E004g031_E1ahce__u02", NEXUS + "w=6&chain=4765"]))
        for _ in range(chance.randint(1, 3)):
            text[chance.randrange(20, len(text))] = chance.choice([*ALPHABET, *"_%&=?#[é\0", ""])
        try:
            outcomes.add(rules("puyo").board("".join(text)).width)
        except BoardError:
            outcomes.add("refused")
    assert outcomes == {6, "refused"}


@pytest.mark.parametrize("drop", "amyKW")
def test_a_garbage_drop_can_be_shown_but_not_played(drop):
    text = f"{ISHIKAWA}1_c1{drop}h__200"
    assert rules("puyo").board(text) == rules("puyo").board(".....R")
    with pytest.raises(BoardError, match="garbage drop"):
        rules("puyo").new_game(0, text)


@pytest.mark.parametrize("rest", ["1", "1_", "1__u09", "1___u09"])
def test_a_link_without_pairs_has_no_fixed_queue(rest):
    game = rules("puyo").new_game(5, ISHIKAWA + rest)
    assert game.preview == rules("puyo").new_game(5).preview


def test_pairs_are_a_fixed_queue_whatever_their_placements():
    game = rules("puyo").new_game(0, ISHIKAWA + "1_c.Q-")
    assert game.preview == ["RG", "BP"]
    assert (len(game.autoplay()), game.reason) == (2, "out of pieces")


# Any move clears five reds with two of the garbage, then four greens and six blues at once.
STAGE = ".B..../GB..../GB..../RR#.../RRR#../GBYP../GBBP#."
# A goal's "exactly" kind, its colour, and the values of n for which that move meets it.
FACTS = [
    (10, ANY, [3]), (10, RED, [3]),
    (12, ANY, [17]), (12, COLOURED, [15]), (12, RED, [5]), (12, GARBAGE, [2]), (12, PURPLE, [0]),
    (30, ANY, [2]), (30, YELLOW, [2]),
    (32, RED, [2]), (32, GARBAGE, []), (32, ANY, []),
    (40, ANY, [1, 2]), (40, YELLOW, [1, 2]),
    (42, ANY, [7, 10]), (42, COLOURED, [5, 10]), (42, BLUE, [0, 6]), (42, GARBAGE, [0, 2]),
    (44, ANY, [1, 2]), (44, COLOURED, [1, 2]), (44, GREEN, [0, 1]), (44, GARBAGE, [0]),
    (52, ANY, [4, 5, 6]), (52, COLOURED, [4, 5, 6]), (52, RED, [5]), (52, GARBAGE, []),
]  # fmt: skip


def wins(rows, pieces, goal, moves):
    game = rules("puyo").new_game(0, link(rows, pieces, goal))
    for move in moves:
        game.play(move)
    return game.winner == 0


@pytest.mark.parametrize(("kind", "color", "values"), FACTS)
def test_each_goal_exactly_and_at_least(kind, color, values):
    for n in {n + step for n in values or [2] for step in (-1, 0, 1)} - {-1}:
        assert wins(STAGE, ["YP"], (kind, color, n), [(5, 0)]) == (n in values), n
        assert wins(STAGE, ["YP"], (kind + 1, color, n), [(5, 0)]) == any(v >= n for v in values), n


@pytest.mark.parametrize(
    ("rows", "cleared"),
    [
        ("RR....", {ANY, RED, GREEN, GARBAGE, COLOURED}),
        ("RR...#", {RED, GREEN, COLOURED}),
        ("RR#..G", {RED, GARBAGE}),
    ],
)
def test_clearing_all_of_a_colour_ignores_n(rows, cleared):
    asked = (ANY, RED, GREEN, GARBAGE, COLOURED)
    assert {color for color in asked if wins(rows, ["RR"], (2, color, 9), [(0, 0)])} == cleared


@pytest.mark.parametrize(
    ("goal", "won"),
    [
        ((10, ANY, 2), True), ((11, ANY, 3), False), ((12, ANY, 12), True), ((13, ANY, 9), True),
        ((31, ANY, 2), False), ((41, ANY, 2), False), ((43, ANY, 5), False), ((45, ANY, 2), False),
    ],
)  # fmt: skip
def test_only_goals_in_all_add_up_over_moves(goal, won):
    moves = [(0, 0), (0, 0), (0, 0), (5, 0)]
    assert wins("RR..GG", ["RR", "RR", "RR", "GG"], goal, moves) == won


def test_a_goal_is_judged_with_pairs_left_and_before_game_over():
    tower = "/".join("..B..." if y % 2 else "..G..." for y in range(9)) + "/RRG.../RRB..."
    assert wins(tower, ["YP", "GG"], (30, ANY, 1), [(2, 0)])
    game = rules("puyo").new_game(0, link(tower, ["YP", "GG"], (30, ANY, 2)))
    game.play((2, 0))
    assert game.reason == "topped out"


def test_a_puzzle_is_saved_with_its_goal(tmp_path):
    rules("puyo").new_game(0, link(STAGE, ["YP"], (52, RED, 5))).save(tmp_path / "game.json")
    game = rules_engine.load_game(tmp_path / "game.json")
    game.play((5, 0))
    assert game.reason == "goal: clear a red group of exactly 5"


def test_other_sites_are_left_to_other_readers():
    class Elsewhere(BoardReader):
        def read(self, text):
            return Puzzle(["RG...."]) if text == "https://example.com/1" else None

    class Plugin:
        @hookimpl
        def register_board_readers(self):
            return {"elsewhere": Elsewhere}

    puyo = rules_engine.load("puyo", plugins=[Plugin()])
    assert puyo.board("https://example.com/1") == puyo.board("RG....")


def test_plain_boards_do_not_import_the_decoder():
    code = "import sys, rules_engine as e; e.load('puyo').board('R.....'); print(*sys.modules)"
    modules = subprocess.check_output([*PYTHON, "-c", code], env=child_environment(), text=True)
    assert "plugins.readers" in modules
    assert "puyo_decoding" not in modules


def test_the_command_line_takes_a_link_from_anywhere(tmp_path):
    text = link(STAGE, ["YP"], (2, RED, 0))
    (tmp_path / "link.txt").write_text(text + "\r\n", "utf-16")
    for board in (text, "-", tmp_path / "link.txt"):
        assert json.loads(run("resolve", "puyo", board, "--json", stdin=text).stdout)["chains"] == 2
    done = run("resolve", "puyo", ISHIKAWA + "1_c")
    assert done.returncode == 2
    assert "two characters" in done.stderr
