"""Boards as people save them read as the clean board, or are refused with the cause."""

import json
import tracemalloc

import numpy as np
import pytest

import rules_engine
from rules_engine import BoardError
from rules_engine.core.grid import board_tables, board_text
from rules_engine.loading.examples import run_examples

from support import rules, run, text, tiny

PUYO = "R,,,,,\nR,G,,,B,Y\n"
TYPED = "R.....\nRG..BY\n"
NUMBERS = "2,,,\n,1024,,\n,,,\n4,,,16\n"
EMPTY = ",,,,,\n"


@pytest.mark.parametrize(
    "written",
    [
        PUYO + EMPTY * 2,
        PUYO + EMPTY * 100_000,
        EMPTY * 11 + PUYO + EMPTY * 3,
        EMPTY * 14 + PUYO,
        PUYO + '"","","","","",""\n',
        (PUYO + EMPTY * 2).replace(",", "\t"),
        "R,.,.,.,.,.\n" + EMPTY + "R,G,.,.,B,Y\n" + EMPTY * 10,
        "Chain 3,,,,,\n" + EMPTY + PUYO,
        '"Exported 12/03/2026, by Ann"\n' + PUYO + EMPTY + "Total,5,,,,\n",
        "# my board\n\n" + TYPED + "\nfires from the left\n",
        "Level 1\n" + TYPED,
        "Puzzle\n" + TYPED,
        "階段積み\n" + TYPED,
        "Level 1\nR...../RG..BY",
        "## Stairs\n\n| | | | | | |\n|-|-|-|-|-|-|\n|R| | | | | |\n|R|G| | |B|Y|\n\nTwo chains.",
        PUYO.replace("\n", ",\n").replace(",", "\t"),
        '"R"\t""\t""\t""\t""\t""\n"R"\t"G"\t""\t""\t"B"\t"Y"',
        '```json\n["R.....", "RG..BY"]\n```\n',
        "R|||||\nR|G|||B|Y",
        "Column1,Column2,Column3,Column4,Column5,Column6\n" + PUYO,
        "a;b;c;d;e;f\n" + PUYO.replace(",", ";"),
        "row,x0,x1,x2,x3,x4,x5\n12,R,,,,,\n13,R,G,,,B,Y",
        "2,R,,,,,\n1,R,G,,,B,Y",
        "123456\n" + TYPED,
        TYPED + "a b c d e f",
        ",,,,,,\n,R,,,,,\n,R,G,,,B,Y\n,,,,,,",
        "R.....\n\nRG..BY",
        "......\r\r\nR.....\r\r\nRG..BY\r\r\n",
        "R · · · · ·\nR G · · B Y",
        "R·····/RG··BY",
        '\ufeff{"board": ["R.....", "RG..BY"]}',
        '[["R", null, null, null, null, null], ["R", "G", " ", "", "B", "Y"]]',
    ],
    ids=lambda written: ascii(written[:40]),
)
def test_puyo(written):
    assert rules("puyo").board(written) == rules("puyo").board(TYPED)


@pytest.mark.parametrize(
    "written",
    [
        NUMBERS + ",,,\n" * 3,
        ",,,\n" * 3 + NUMBERS + ",,,\n",
        "Game 7,,,\n,,,\n" + NUMBERS,
        NUMBERS.replace("\n", "\n\n", 1),
        "2,0,0,0\n0,1024,0,0\n0,0,0,0\n4,0,0,16",
        "2 0 0 0/0 1024 0 0/0000/4 0 0 16",
        "0,1,2,3\n2.0,,,\n,1024.0,,\n,,,\n4.0,0.0,,1.6e+01",
        "2,0;;;\n;1.024;;\n;;;\n4,00;;0,0;16,0",
        '2,,,\n,"1,024",,\n,,,\n4,,,16',
        "2\t0\t\t\n\t1 024\t\t\n\t\t\t\n4.0\t\t\t16",
        "[[2, 0, 0, 0], [0, 1024, 0, 0], [0, 0, 0, 0], [4, 0, null, 16.0]]",
    ],
)
def test_2048(written):
    assert text(rules("2048").board(written)) == "2 . . ./. 1024 . ./. . . ./4 . . 16"


def test_a_sheet_that_starts_at_its_first_column_may_lack_its_last():
    assert rules("connect-four").board(",,,O\n,,X,X").rows()[-2:] == ["...O...", "..XX..."]


def test_a_whole_sheet_keeps_its_empty_rows():
    assert rules("puyo").board(EMPTY * 9 + PUYO + EMPTY * 2).rows()[9] == "R....."
    assert text(rules("tictactoe").board("X,,\n,,\n,,\n,,\n,,")) == "X../.../..."
    assert rules("puyo").board("R,,,,,\n" + EMPTY + "G,,,,,").rows()[10] == "R....."


@pytest.mark.parametrize(
    ("game", "written", "cause"),
    [
        ("puyo", PUYO + EMPTY * 11, "line 3: the empty rows here may be part of the board"),
        ("tictactoe", ",,\n,X,\n,,\n,,", "line 3: the empty rows here may be part of the board"),
        ("connect-four", "O,\nX,X", "2 columns, .* may leave out empty ones on either side"),
        ("puyo", "R,G,B,Y,R,G\nR,G,B,Y,R", "line 2: .*5 cells"),
        ("puyo", TYPED + "\n" + TYPED.replace("R.", ".R"), "line 3: this blank line may"),
        ("tictactoe", "X..\n\n..O", "line 2: this blank line may be an empty row"),
        ("tictactoe", "X,0,\n,,\n,,", "line 1: column 2: '0' may mean an empty cell, or the"),
        ("2048", NUMBERS.replace("16", "2.5"), "unknown symbol '2.5'"),
        ("2048", json.dumps([[2.0, 4.0, 0.0, ""]] * 4), "could be tile codes"),
        ("2048", "2,,,\n4,,,", "2 rows, but the board is 4 high. Write each empty row as dots"),
        ("puyo", "RGxzBY\n" + TYPED, "line 1: column 3: unknown symbol 'x'"),
        ("puyo", "RGBXY\n" + TYPED, "line 1: column 4: unknown symbol 'X'"),
        ("puyo", TYPED + "xzw..", "line 3: column 1: unknown symbol 'x'"),
        ("puyo", "red,,,,,\n" + PUYO, "line 1: column 1: unknown symbol 'red'"),
        ("puyo", "R,gren,,,,\n" + PUYO, "line 1: column 2: unknown symbol 'gren'"),
        ("puyo", PUYO.replace("G", "NaN").replace(",", "\t"), "column 2: unknown symbol 'NaN'"),
        ("tictactoe", "\t\t\t\n\tX\tO\t\n\t\t\t", "line 2: .*spare tabs may be on either side"),
        ("puyo", "Title\nand no board", "line 1: column 1: unknown symbol 'T'"),
        ("puyo", "col2,col1,col3,col4,col5,col6\n" + PUYO, "line 1: .*unknown symbol 'col2'"),
        ("puyo", '[["R", "G"],\n]', "not valid JSON"),
        ("puyo", '{"board": ["R....."], "pieces": []}', "just a list of rows"),
    ],
)
def test_what_is_in_doubt_is_refused(game, written, cause):
    with pytest.raises(BoardError, match=cause):
        rules(game).board(written)


def test_in_a_ruleset_or_a_save_every_row_counts():
    floating = "AB./.../..."
    examples = [
        {"board": board, "after": ".../.../AB."} for board in ("A,B,\n,,\n,,", "A,B,/,,/,,")
    ]
    loaded, board = tiny(
        floating, gravity={"type": "fall"}, board={"layout": "A,B,\n,,\n,,"}, examples=examples
    )
    assert loaded.board() == loaded.board(["A,B,", ",,", ",,"]) == board
    assert loaded.board("A,B,/,,/,,") == board
    assert [verdict.failures for verdict in run_examples(loaded)] == [[], []]
    with pytest.raises(rules_engine.RulesetError, match="unknown symbol '0'"):
        tiny("AB.", board={"layout": "AB0"})


OTHER = ",,,,G,G\n"


@pytest.mark.parametrize(
    "written",
    [
        PUYO + EMPTY + OTHER,
        EMPTY * 11 + PUYO + EMPTY * 13 + OTHER + EMPTY,
        EMPTY * 11 + PUYO + EMPTY * 13 + OTHER,
        (PUYO + EMPTY + OTHER).replace(",", "\t").replace("\n", "\r\n"),
        "Round 2,,,,,\n" + EMPTY + PUYO + EMPTY * 2 + OTHER,
        "Player 1\n\n" + TYPED + "\nPlayer 2\n\n....GG\n",
        '[["R.....", "RG..BY"], ["....GG"]]',
    ],
)
def test_two_boards(written):
    versus = rules("puyo-versus")
    assert versus.new_game(1, written).boards == versus.new_game(1, [TYPED, "....GG"]).boards


def test_two_whole_boards_with_empty_rows_of_their_own():
    size = {"width": 2, "height": 3, "each": True}
    loaded, _ = tiny("../../..", board=size, players=2, move={"type": "place"})
    boards = loaded.new_game(1, "A,\n,\nB,\n,\n,\n,C\n,").boards
    assert list(map(text, boards)) == ["A./../B.", "../.C/.."]


def test_a_fault_in_the_second_board_has_the_line_of_the_file(tmp_path):
    (tmp_path / "b.csv").write_text(PUYO + EMPTY + OTHER + "R,X,,,,\n")
    done = run("play", "puyo-versus", "--board", "b.csv", "--moves", "", cwd=tmp_path)
    assert done.stderr.startswith("b.csv:5: column 2: unknown symbol 'X'")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda n: "R,G,B,Y,R,G\r\n" * n, "300000 rows"),
        (lambda n: "|R|G|B|Y|R|G|\n" * n, "300000 rows"),
        (lambda n: "R,G,B," * n, "characters"),
        (lambda n: "|R|G|B" * n, "characters"),
        (lambda n: json.dumps([[1] * 6] * n), "values"),
        (lambda n: json.dumps([[1] * n]), "values"),
        (lambda n: json.dumps(["RGBYRG/" * n]), "300000 rows"),
        (lambda n: ["RGBYRG"] * n, "300000 rows"),
        (lambda n: np.ones((n, 6), np.uint8), "300000 rows"),
        (lambda n: np.ones((6, n), np.uint8), "300000 cells"),
    ],
)
def test_a_huge_board_is_refused_before_it_is_taken_apart(make, cause, monkeypatch):
    puyo, huge = rules("puyo"), make(300_000)
    monkeypatch.setattr(board_text, "cells_in", None)
    monkeypatch.setattr(board_tables.Table, "_fields", None)
    tracemalloc.start()
    with pytest.raises(BoardError, match=cause):
        puyo.board(huge)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3 * len(huge) if isinstance(huge, str) else peak < 100_000
