"""`Cells`, against plain sets of (x, y)."""

import random

import pytest

import rules_engine
from rules_engine import BoardError, Cells, RulesEngineError
from rules_engine.testing import check_part
from rules_engine.toolkit import Catalog

from support import EXAMPLES, ROOT, rules, tiny

TILES = {"A": {}, "B": {}, "a": {"matches": "A"}, "#": {"matches": False}}


def random_board(seed):
    rng = random.Random(seed)
    width, height = rng.choice([(8, 8), (1, 70), (13, 5), (20, 9), (rng.randint(1, 9), 4)])
    rows = "/".join("".join(rng.choices("AAaB#.", k=width)) for _ in range(height))
    shape = {"hidden_rows": seed % 3, "grid": "hex" if seed % 2 else "square"}
    return tiny(rows, tiles=TILES, board=shape)[1], rng


def stepped(board, cell, dx, dy):
    other = board.grid.step(board.grid.cell(*cell), dx, dy)
    return board.grid.xy(other) if other >= 0 else None


def in_reading_order(cells):
    return sorted(cells, key=lambda cell: cell[::-1])


@pytest.mark.parametrize("seed", range(30))
def test_every_operation(seed):
    board, rng = random_board(seed)
    everywhere = [board.grid.xy(cell) for cell in range(board.size)]
    for _ in range(12):
        dx, dy = rng.choice([rng.randint(-2, 2), rng.randint(-22, 22)]), rng.randint(-5, 5)
        same, chosen = board.same(dx, dy), board.where("A #")
        others = {cell: stepped(board, cell, dx, dy) or (-1, -1) for cell in everywhere}
        assert list(same) == [c for c in everywhere if 0 != board.key(*c) == board.key(*others[c])]
        assert list(chosen) == [cell for cell in everywhere if board[cell] in "A#"]
        assert set(chosen.shift(dx, dy)) == {others[cell] for cell in chosen} - {(-1, -1)}
        assert list(same & chosen) == in_reading_order({*same} & {*chosen})
        assert list(same | chosen) == in_reading_order({*same} | {*chosen})
        assert list(same - chosen) == in_reading_order({*same} - {*chosen})
        assert (len(same), bool(same)) == (len([*same]), bool([*same]))
        assert [cell for cell in [*everywhere, (-1, 0)] if cell in same] == list(same)


@pytest.mark.parametrize("seed", range(12))
def test_groups_are_the_clusters(seed):
    board, _ = random_board(3 * seed)
    diagonals = seed % 4 < 2
    detector = {"type": "cluster", "min": 1, "diagonals": diagonals, "tiles": "B"}
    shape = {"grid": "hex" if board.grid.hex else "square"}
    loaded, board = tiny("/".join(board.rows()), detector, tiles=TILES, board=shape)
    groups = board.where("B").groups(diagonals)
    assert [board.match(group) for group in groups] == loaded.detect(board)
    for group in groups:
        assert group & board.where("B") == group and len(group) == len([*group])
        assert list(group.shift(0, 0)) == list(group)


def test_where_takes_kinds_and_empty_cells():
    board = rules("candy").board([["R", "R-", "G-", *"....."]] + [[*"." * 8]] * 7)
    assert list(board.where("R")) == [(0, 0), (1, 0)]
    assert list(board.where([board.tile(1, 0).kind])) == [(1, 0), (2, 0)]
    assert len(board.where(".")) == 61 and isinstance(board.where("G ."), Cells)


def test_cells_of_different_boards_do_not_mix():
    puyo = rules("puyo")
    reds = puyo.board("RRG...").where("R")
    assert len(reds | puyo.board("RRG...").where("G")) == 3
    for other in (puyo.board("GRR..."), rules("match3").board("RR......")):
        assert reds != other.where("R")
        for mix in (reds.__and__, reds.__or__, reds.__sub__):
            with pytest.raises(BoardError, match="different boards"):
                mix(other.where("R"))
    with pytest.raises(TypeError):
        reds & {(0, 0)}


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda board: board.where("Q"), "unknown tile 'Q'"),
        (lambda board: board.where(""), "at least one"),
        (lambda board: board.where(3), "by symbol or kind"),
        (lambda board: board.same(0.5, 0), "dx is a whole number"),
        (lambda board: board.where("R").shift(0, "1"), "dy is a whole number"),
    ],
)
def test_bad_questions_are_refused(ask, cause):
    with pytest.raises(RulesEngineError, match=cause):
        ask(rules("puyo").board("RRG..."))


def test_an_offset_beyond_the_board_leaves_nothing():
    board = rules("puyo").board("RRRRRR")
    assert not board.same(2**70, 0) and not board.where("R").shift(0, -(2**70))


@pytest.mark.parametrize("size", [1, 2, 3])
def test_the_example_finds_what_the_one_that_goes_cell_by_cell_does(size):
    files = EXAMPLES / "square.py", ROOT / "tests" / "fixtures" / "plugins" / "square.py"
    overrides = {"tiles": "RG", "board.fill": "random"}
    overrides["detectors"] = [{"type": "square", "size": size}]
    new, old = (rules_engine.load("match3", [file], overrides) for file in files)
    rng = random.Random(size)
    for _ in range(5):
        rows = [rng.choices("R" * 20 + "G.", k=8) for _ in range(8)]
        assert new.detect(rows) == old.detect(rows) != []
        assert new.new_game(0, rows).legal_moves() == old.new_game(0, rows).legal_moves()
    check_part(Catalog(files[:1]).find("detector", "square").value, options={"size": size})
