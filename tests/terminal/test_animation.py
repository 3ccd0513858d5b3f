import random

import pytest

from rules_engine.terminal.animation import falls_down, frames

import support


@pytest.mark.parametrize("name", [*support.PLAYABLE, *support.LEVELS])
def test_frames_end_on_the_result_and_show_every_step(name):
    rules, chance = support.rules(name), random.Random(3)
    game = rules.new_game(3)
    while not game.over and len(game.moves) < (20 if support.COMPILED else 4):
        before = game.board
        result = game.play(chance.choice(game.legal_moves()))
        shown = list(frames(before, result, falls_down(rules), False))
        assert [before, *(frame.scene.board for frame in shown)][-1] == result.board
        assert {frame.chain for frame in shown} - {0} == set(range(1, result.chains + 1))


def test_a_step_is_matched_then_bursts_then_falls():
    rules, board = support.tiny("B/A/A/A", gravity={"type": "fall"})
    shown = list(frames(board, rules.resolve(board), True, False))
    cells = {(0, 1), (0, 2), (0, 3)}
    assert (shown[0].scene.marked, shown[1].scene.bursting, shown[0].points) == (cells, cells, 3)
    boards = [support.text(frame.scene.board) for frame in shown[2:]]
    assert boards == ["B/././.", "./B/./.", "././B/.", "./././B"]


def test_a_piece_falls_in_from_the_top_unless_it_has_landed():
    game = support.rules("connect-four").new_game()
    before, result = game.board, game.play((0,))

    def heights(landed):
        columns = (frame.scene.board.rows() for frame in frames(before, result, True, landed))
        return [rows.index("X......") for rows in columns]

    assert heights(False) == [0, 1, 2, 3, 4, 5]
    assert set(heights(True)) == {5}
