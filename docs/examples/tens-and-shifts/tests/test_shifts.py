import pytest
from tens_and_shifts import Shift

import rules_engine
from rules_engine.testing import check_part


def game_on(rows, free=True):
    rules = {
        "tiles": {symbol: {"fixed": symbol == "X"} for symbol in "ABCDEFGHX"},
        "board": {"width": 4, "height": 2},
        "detectors": [{"type": "line"}],
        "move": {"type": "shift", "free": free},
    }
    return rules_engine.load(rules).new_game(board=rows)


@pytest.mark.parametrize("free", [False, True])
def test_it_keeps_its_contract(free):
    check_part(Shift, options={"free": free}, boards=36)


@pytest.mark.parametrize(
    ("move", "after"),
    [
        ((0, 0, 1), ["DABC", "EFGH"]),
        ((0, 1, 2), ["ABCD", "GHEF"]),
        ((0, 0, -1), ["BCDA", "EFGH"]),
        ((1, 2, 1), ["ABGD", "EFCH"]),
    ],
)
def test_a_line_goes_round(move, after):
    assert game_on("ABCD/EFGH").play(move).board.rows() == after


def test_a_shift_must_make_a_match():
    game = game_on("AABA/CDEF", free=False)
    assert game.legal_moves() == [(0, 0, 1), (0, 0, 2)]
    with pytest.raises(rules_engine.IllegalMoveError, match="makes no match"):
        game.play((0, 1, 1))


def test_a_fixed_tile_pins_its_row_and_column():
    assert {move[:2] for move in game_on("XBCD/EFGH").legal_moves()} == {
        (0, 1), (1, 1), (1, 2), (1, 3),
    }  # fmt: skip


def test_the_game_lasts_25_moves():
    game = rules_engine.load("shifts").new_game(seed=1)
    game.autoplay()
    assert (len(game.moves), game.reason) == (25, "out of moves")
