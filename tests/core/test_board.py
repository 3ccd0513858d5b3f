import copy
import pickle

import numpy as np
import pytest

import rules_engine
from rules_engine import BoardError

from support import LEVELS, rules, text, tiny

CLEAN = "RG..BO/.OBGR."


@pytest.fixture(scope="module")
def small():
    return rules_engine.load("puyo-simple", overrides={"board.height": 2})


@pytest.mark.parametrize(
    "written",
    [
        "RG..BO\n.OBGR.\n",
        "\ufeffRG..BO\r\n.OBGR.\r\n",
        "RG..BO\r.OBGR.",
        "\n\n    RG..BO  \n\t.OBGR.\n \n\t\n",
        "R G . . B O\n. O B G R .",
        "RG. .BO\n.OB GR.",
        "R,G,,,B,O\n,O,B,G,R,",
        "R; G; .; .; B; O;\n;O;B;G;R;;",
        '"R","G","","","B","O"\n"","O","B","G","R",""',
        "R\tG\t\t\tB\tO\n\tO\tB\tG\tR\t\n",
        "\tR\tG\t.\t.\tB\tO\n\t.\tO\tB\tG\tR\t.",
        "rg..bo/.obgr./",
        "ＲＧ．．ｂｏ／．Ｏ　ＢＧＲ．",
        "Ｒ，Ｇ，，，Ｂ，Ｏ\n，Ｏ，Ｂ，Ｇ，Ｒ，",
        "🟥🟩⬜\ufe0f⬜\ufe0f🟦🟧\n⬜🟧🟦\ufe0f🟩🟥⬜",
        ["RG..BO", ".OBGR."],
        [list("RG..BO"), ["", "O", "B", "G", "R", "."]],
        [[1, 2, 0, 0, 3, 4], [0, 4, 3, 2, 1, 0]],
        np.array([[1, 2, 0, 0, 3, 4], [0, 4, 3, 2, 1, 0]], dtype=np.uint8),
    ],
)
def test_every_spelling_reads_the_same(small, written):
    assert text(small.board(written)) == CLEAN


def test_an_empty_spreadsheet_row_is_a_row():
    loaded, _ = tiny("AB/../..")
    assert text(loaded.board("\t\nA\tB\n\t\n")) == "../AB/.."


@pytest.mark.parametrize(
    ("written", "message"),
    [
        (
            "\nRG..BO\n.OBGR",
            "line 3: row 2, column 6: this row has 5 cells, but the board is 6 wide",
        ),
        ("RG..BO\n.OBXR.", "line 2: column 4: unknown symbol 'X'"),
        ("RG..BO/.OBXR.", "line 1: row 2, column 4: unknown symbol 'X'"),
        ("RG..BO//.OBGR.", "line 1: row 2, column 1: this row has 0 cells"),
        ("....../....../......", "this has 3 rows, but the board is 2 high"),
        ([[1, 2, 0, 0, 3, 9]], r"grid\[0\]\[5\]: 9 is none of"),
        ([[1, 2]], r"grid\[0\] has 2 cells"),
        ([1, 2], r"grid\[0\] must be a row"),
        (7, "a board is text"),
    ],
)
def test_faults_are_placed(small, written, message):
    with pytest.raises(BoardError, match=message):
        small.board(written)


def test_rows_may_be_missing_only_with_downward_gravity():
    assert len(rules("puyo").board("R.....").rows()) == 13
    with pytest.raises(BoardError, match="1 rows, but the board is 3 high"):
        rules("tictactoe").board("X..")


def test_an_exact_symbol_beats_a_lookalike():
    loaded, board = tiny("aAb", tiles="aAB")
    assert text(board) == "aAB"
    with pytest.raises(BoardError, match="unknown symbol"):
        tiny("aB", tiles=["ab", "AB"])[0].board(["aB aB"])
    assert text(loaded.board("ａＡｂ")) == "aAB"


def test_long_symbols_stand_apart_and_round_trip():
    loaded, board = tiny("1 10 0/0 1 .", tiles=["1", "0", "10"])
    assert board.rows() == ["1 10 0", "0 1 ."]
    assert loaded.board(board.rows()) == board
    assert loaded.board("101/01.").rows() == ["101", "01."]
    assert rules("candy").board("R-G|@.....").rows()[-1] == "R- G| @ . . . . ."


def test_a_string_is_always_a_symbol():
    loaded, _ = tiny("01", tiles="01")
    assert text(loaded.board([["1", 1]])) == "10"


def test_the_caller_s_own_values_round_trip(small):
    values = {-1: ".", 0: "R", 7: "G"}
    grid = [[-1] * 6, [0, 7, 7, -1, -1, 0]]
    board = small.board(grid, values=values)
    assert (board.rows()[1], board.array(values)) == ("RGG..R", grid)
    board[0, 0] = "B"
    with pytest.raises(BoardError, match="no entry for 'B'"):
        board.array(values)


def test_cells_by_coordinates_and_by_id(small):
    board = small.board(CLEAN)
    assert (board[4, 1], board[10], board[np.int8(4), np.int64(1)], board[2, 0]) == (
        "R",
        "R",
        "R",
        ".",
    )
    for cell in [(6, 0), (-1, 0), (0, 2), 12, -1, (10**30, 0), "a", (1.0, 0)]:
        with pytest.raises(BoardError):
            board[cell]


def test_keys_and_tiles():
    board = rules("puyo").board(["R....."] + ["......"] * 11 + ["R#...."])
    assert [
        board.key(*cell) for cell in [(0, 12), (0, 0), (1, 12), (2, 12), (-1, 12), (6, 11)]
    ] == [1, 0, 0, 0, 0, 0]
    assert (board.tile(0, 0).symbol, board.tile(2, 12), board.tile(-1, 0)) == ("R", None, None)
    candy = rules("candy").board("R R- . . . . . .")
    assert candy.key(0, 7) == candy.key(1, 7)


def test_copy_compare_hash_and_pickle(small):
    board = small.board(CLEAN)
    for twin in [
        board.copy(),
        copy.copy(board),
        copy.deepcopy(board),
        pickle.loads(pickle.dumps(board)),
    ]:
        assert twin == board and hash(twin) == hash(board)
        assert small.resolve(twin) == small.resolve(board)
        twin[0, 0] = "."
        assert twin != board
    assert text(board) == CLEAN


def test_a_board_of_another_ruleset_is_read_by_its_symbols():
    board = rules("puyo-simple").board("BBBB..")
    assert rules("puyo").resolve(board).score == 40


def test_tabs_that_could_be_an_indent_or_empty_cells(small):
    assert small.board("\tR\tG\t\t\t\tB").rows()[1] == "RG...B"
    with pytest.raises(BoardError, match="7 cells"):
        small.board("\tR\tG\t\t\t\t")
    assert text(rules("tictactoe").board("\t\t\n\tX\t\n\t\t")) == ".../.X./..."


def test_missing_rows_keep_the_layout_s_holes_and_the_host_cannot_fill_one():
    level = rules(LEVELS[0])
    assert level.board("__RGBY__").rows()[0] == "__....__"
    with pytest.raises(BoardError, match="is a hole"):
        level.new_game(seed=0).apply(put={(0, 0): "R"})


@pytest.mark.parametrize(
    "misuse",
    [
        lambda r: r.board().__setitem__((0, 0), 1),
        lambda r: r.board(layers=[1]),
        lambda r: r.board([[0] * 3] * 3, values={"X": 0}),
        lambda r: r.new_game().save(None),
        lambda r: r.new_game(np.array([1, 2])),
        lambda r: r.new_game(10**5000),
        lambda r: r.new_game().autoplay([3]),
        lambda r: r.new_game().autoplay(max_moves="9"),
    ],
)
def test_a_wrong_argument_is_an_engine_error_in_every_build(misuse):
    with pytest.raises(rules_engine.RulesEngineError):
        misuse(rules("tictactoe"))
