"""Boards as people paste them, and those that could be taken for something else."""

import numpy as np
import pytest

import rules_engine
from rules_engine import BoardError
from rules_engine.core.grid import board_text
from rules_engine.loading.examples import run_examples

from support import rules, text, tiny

FALL = {"type": "fall"}


@pytest.mark.parametrize(
    "written",
    [
        "| R | G |   |\n|---|---|---|\n| B | . | R |",
        "|   |   |   |\n|:-:|:-:|:-:|\n| R | G |   |\n| B |   | R |\n",
        "| 0 | 1 | 2 |\n| --- | --- | --- |\n| R | G | . |\n| B | . | R |",
        "R | G | .\n--- | --- | ---\nB | . | R",
        "|RG.|\n|B.R|",
        "```text\nRG.\nB.R\n```\n",
        "sep=;\nR;G;\nB;;R",
        "+-------+\n| R G . |\n| B . R |\n+-------+",
        '[["R", "G", "."], ["B", "", "R"]]',
        '[\n  "RG.",\n  "B.R"\n]',
        "[[1, 2, 0], [3, 0, 1]]",
        "0,1,2\nR,G,\nB,,R",
        "A;B;C\nR;G;\nB;;R",
        ",0,1,2\n0,R,G,\n1,B,,R\n",
    ],
)
def test_a_table_reads_as_its_cells(written):
    assert text(tiny("RG./B.R", tiles="RGB")[0].board(written)) == "RG./B.R"


def test_a_bar_in_a_symbol_is_no_border():
    row = "R| G B Y O P R G|"
    for written in (row, f"| {row} |", "|R\\||G|B|Y|O|P|R|G\\||"):
        assert rules("candy").board(written) == rules("candy").board([row])


def test_a_header_of_symbols_is_dropped_where_it_is_one_row_too_many():
    loaded, board = tiny("210/012", tiles="012", gravity=FALL)
    assert loaded.board("0,1,2\n2,1,0\n0,1,2") == board
    assert text(tiny("210/012", tiles="012")[0].board("0,1,2\n2,1,0")) == "012/210"


@pytest.mark.parametrize("header", ["0,1,2", "1;2;3", "0\t1\t2", '"0","1","2"'])
@pytest.mark.parametrize("height", [2, 4])
def test_elsewhere_it_is_refused(header, height):
    loaded, _ = tiny("/".join(["..."] * height), tiles="0123", gravity=FALL)
    with pytest.raises(BoardError, match="line 1: .*header"):
        loaded.board(f"{header}\n2,1,0")


def test_but_a_ruleset_holds_no_header():
    example = {"board": "0,1,2\n2,1,0", "after": "012/210"}
    layout = {"layout": "0,1,2\n2,1,0"}
    loaded, board = tiny("012/210", tiles="012", gravity=FALL, board=layout, examples=[example])
    assert loaded.board() == board
    assert run_examples(loaded)[0].failures == []


def test_numbers_that_could_be_codes_or_symbols_are_refused():
    loaded, board = tiny("01/10", tiles="012")
    for grid in ([[0, 1], [1, 0]], np.array([[0, 1], [1, 0]]), "[[0, 1], [1, 0]]"):
        with pytest.raises(BoardError, match="could be tile codes.*values="):
            loaded.board(grid)
    assert loaded.board([[0, 1], [1, 0]], {0: "0", 1: "1"}) == board
    assert loaded.board([["0", "1"], ["1", "0"]]) == loaded.board(board.array()) == board
    assert text(loaded.board([[3, 1], [0, 2]])) == "20/.1"  # 3 is no symbol, so these are codes
    assert text(tiny("12/21", tiles="12")[0].board([[1, 2], [0, 1]])) == "12/.1"


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("RGBYRG\n" * 200_000, "200000 rows"),
        ("RGBYRG/" * 200_000, "200000 rows"),
        ("R" * 10**6, "1,000,000 characters"),
    ],
    ids=["lines", "slashes", "one row"],
)
def test_a_huge_board_is_refused_before_its_cells_are_read(written, cause, monkeypatch):
    read = []
    monkeypatch.setattr(board_text, "cells_in", lambda *row: read.append(row) or list("RGBYRG"))
    with pytest.raises(BoardError, match=cause):
        rules_engine.load("puyo").board(written)
    assert len(read) <= 14


@pytest.mark.parametrize("drawing", ["|-", "|---|---|", "+--+\n|--|"])
def test_a_table_with_nothing_but_rules_is_refused(drawing):
    with pytest.raises(BoardError, match="unknown symbol"):
        rules("puyo").board(drawing)
