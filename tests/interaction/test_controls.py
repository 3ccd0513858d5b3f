"""The controls, with no screen."""

import copy
import random

import pytest

import rules_engine
from rules_engine.interaction.controls import Repertoire

import support

ODD_MOVES = str(support.ROOT / "tests" / "odd_moves.py")
GAMES = [*support.PLAYABLE, *support.LEVELS]


def odd_game(move, rows="ABCA/BCAB/CAB.", **more):
    rules, board = support.tiny(rows, plugins=[ODD_MOVES], move={"type": move}, **more)
    return rules.new_game(1, board)


def any_game(name):
    odd = name in ("roll", "repaint", "leap")
    return odd_game(name) if odd else support.rules(name).new_game(1)


def take_repertoire(game):
    def play(move):
        try:
            game.play(move)
        except rules_engine.IllegalMoveError:
            return False
        repertoire.look()
        return True

    def take_back():
        while game.mid_turn:
            game.undo()
        repertoire.look()

    repertoire = Repertoire(game, play, take_back)
    return repertoire


def take_controls(game):
    return take_repertoire(game).controls


@pytest.mark.parametrize(
    ("name", "expected"),
    {
        "tictactoe": "Pointing", "samegame": "Pointing", "pad": "Pointing",
        "connect-four": "Dropping", "puyo": "Dropping", "columns": "Dropping",
        "match3": "Linking", "candy": "Linking", "leap": "Linking",
        "roll": "Choosing", "repaint": "Choosing", "sliders": "Choosing", "panels": "Pairing",
        "push-match": "Linking", "dots": "Tracing", "2048": "Swiping", "pills": "Steering",
        "tetrominoes": "Steering", "sweep": "Dropping", "rising": "Pointing",
        "blocks": "Fitting", "bubbles": "Aiming",
    }.items(),
)  # fmt: skip
def test_controls_follow_the_shape_of_the_moves(name, expected):
    game = any_game(name)
    assert type(take_controls(game)).__name__ == expected
    game.autoplay(max_moves=40)
    assert type(take_controls(game)).__name__ == expected


def reachable(game):
    """Every move that arrows, x, m and space can ask for."""
    asked = set()
    repertoire, starts = Repertoire(game, lambda move: asked.add(move), None), []
    for index, _ in enumerate(repertoire.buttons):
        repertoire.push(index)
    while repertoire.controls not in starts:
        starts.append(repertoire.controls)
        repertoire.switch()
    keys = [("confirm",), ("turn", 1), *(("steer", *d) for d in [(1, 0), (-1, 0), (0, 1), (0, -1)])]
    seen, waiting = set(), starts
    while waiting:
        controls = waiting.pop()
        state = type(controls), controls.cursor, controls.choice, getattr(controls, "picked", None)
        if state not in seen:
            seen.add(state)
            for key, *args in keys:
                waiting.append(copy.copy(controls))
                getattr(waiting[-1], key)(*args)
    return asked


@pytest.mark.parametrize("name", [*GAMES, "roll", "repaint", "leap"])
def test_every_legal_move_can_be_played_with_keys(name):
    game = any_game(name)
    for moves in (0, 3, 12):
        game.autoplay(max_moves=moves)
        if not game.over:
            assert set(game.legal_moves()) <= reachable(game)


@pytest.mark.parametrize("name", [*GAMES, "roll", "repaint", "leap"])
def test_a_move_that_is_shown_is_the_one_played(name):
    game, chance = any_game(name), random.Random(1)
    repertoire = take_repertoire(game)
    while not game.over and len(game.moves) < 8:
        move = chance.choice(game.legal_moves())
        repertoire.show(move)
        repertoire.controls.confirm()
        assert game.moves[-1] == move


@pytest.mark.parametrize("name", [*GAMES, "roll", "repaint", "leap"])
def test_the_timer_can_always_move_whatever_was_pressed(name):
    game, chance = any_game(name), random.Random(2)
    repertoire = take_repertoire(game)
    for _ in range(150 if support.COMPILED else 25):
        if game.over:
            break
        cell = chance.randrange(game.rules.width), chance.randrange(-1, game.rules.height)
        step = chance.choice([(1, 0), (-1, 0), (0, 1), (0, -1)])
        key, *args = chance.choice([
            ("steer", *step), ("turn", -1), ("browse", 1), ("confirm",), ("cancel",),
            ("point", cell), ("press", cell), ("drag", cell), ("drop_at", cell),
            ("force",), ("switch",),
        ])  # fmt: skip
        controls = repertoire.controls
        assert repertoire.prompt and controls.scene(0.5).board == game.board
        played = len(game.moves)
        getattr(repertoire if key in ("browse", "switch") else controls, key)(*args)
        assert key != "force" or len(game.moves) == played + 1


def test_a_pair_hovers_level_over_ghosts_that_part():
    controls = take_controls(support.rules("puyo").new_game(board="..B...", pieces=["RG"]))
    assert controls.scene(0).hovering == {(2, -1): "R", (2, -2): "G"}
    controls.turn(1)
    assert controls.scene(0).hovering == {(2, -1): "R", (3, -1): "G"}
    assert controls.scene(0).ghosts == {(2, 11): "R", (3, 12): "G"}
    assert controls.scene(1).hovering == {(2, 11): "R", (3, 11): "G"}


def test_a_pair_turned_against_the_wall_is_pushed_back():
    controls = take_controls(support.rules("puyo").new_game(1))
    for _ in range(9):
        controls.steer(1, 0)
    controls.turn(1)
    assert controls.choice == (4, 1)


def test_a_magic_stack_has_a_ghost_though_it_vanishes():
    controls = take_controls(support.rules("columns").new_game(board="..R...", pieces=["***"]))
    assert controls.scene(0).ghosts == {(2, 11): "*", (2, 12): "*", (2, 13): "*"}


def test_a_placed_tile_has_its_ghost_where_gravity_leaves_it():
    rules, board = support.tiny(".../.../...", move={"type": "place"}, gravity={"type": "fall"})
    assert take_controls(rules.new_game(board=board, pieces=["B"])).scene(0).ghosts == {(1, 2): "B"}


def test_any_cell_of_a_group_marks_the_group():
    rules, board = support.tiny("AAB/CAB/CCD", {"type": "cluster", "min": 2}, move={"type": "tap"})
    assert set(take_controls(rules.new_game(board=board)).scene(0).marked) == {
        (0, 0),
        (1, 0),
        (1, 1),
    }


def test_a_carried_tile_walks_to_a_fast_mouse_and_stops_at_the_limit():
    game = rules_engine.load("pad", overrides={"move.max_path": 4}).new_game(1)
    controls = take_controls(game)
    controls.press((0, 0))
    controls.drop_at((5, 0))
    assert game.moves == [(0, 0), (1, 0), (2, 0), (3, 0), (4, 0), (4, 0)]


def test_a_swipe_that_overshoots_swaps_with_the_neighbour():
    game = rules_engine.load("match3", overrides={"move.free": True}).new_game(1)
    controls = take_controls(game)
    controls.press((2, 2))
    controls.drop_at((3, 6))
    assert game.moves == [(2, 2, 2, 3)]


def test_an_unknown_move_follows_the_dragged_tile():
    game = odd_game("roll")
    controls = take_controls(game)
    controls.press((0, 0))
    controls.point((2, 0))
    assert controls.scene(0).ghosts == {(0, 0): "C", (1, 0): "A", (2, 0): "A", (3, 0): "B"}
    controls.drop_at((0, 1))
    assert game.moves == [(1, 0, 1)]


def test_a_tile_taken_where_no_move_goes_does_not_play_another_move():
    game = odd_game("roll")
    controls = take_controls(game)
    controls.press((0, 0))
    controls.drop_at((1, 1))
    assert controls.choice is None and controls.scene(0).held == (0, 0)
    controls.confirm()
    assert game.moves == [] and controls.picked == (1, 1)


def dots(rows):
    overrides = {"board.width": 4, "board.height": 2, "refill.type": "none", "after": []}
    return rules_engine.load("dots", overrides=overrides).new_game(1, rows)


def test_a_path_follows_a_fast_mouse_shrinks_when_it_returns_and_is_released():
    game = dots("GGBB/RRRR")
    controls = take_controls(game)
    controls.press((0, 1))
    controls.drag((3, 1))
    assert controls.scene(0).path == [(0, 1), (1, 1), (2, 1), (3, 1)]
    controls.drag((2, 0))  # another colour, which must not shorten it
    assert len(game.path) == 4
    controls.drop_at((1, 1))
    assert (game.scores, game.path, game.mid_turn) == ([2], [], False)


def test_a_loop_marks_all_that_it_would_take():
    game = dots("RRBR/RRBG")
    controls = take_controls(game)
    controls.press((0, 0))
    for cell in [(1, 0), (1, 1), (0, 1), (0, 0)]:
        controls.drag(cell)
    assert (3, 0) in controls.scene(0).marked


def test_a_path_that_goes_nowhere_is_given_up():
    game = dots("GGBB/RRRY")
    controls = take_controls(game)
    controls.press((0, 0))
    controls.press((2, 0))
    assert game.moves == [(2, 0)]
    controls.drop_at((2, 1))
    assert game.moves == []


def test_one_swipe_is_one_move():
    game = support.rules("2048").new_game(1, "2 . . . / . . . . / . . . . / . . . .")
    controls = take_controls(game)
    controls.press((0, 0))
    controls.drag((1, 0))
    controls.drop_at((1, 3))
    assert game.moves == [(1,)]


def test_a_cursor_over_two_cells_stops_at_the_wall_and_swaps_them():
    game = support.rules("panels").new_game(1, "...123")
    controls = take_controls(game)
    for step in [(1, 0)] * 9 + [(0, 1)] * 12 + [(-1, 0)]:
        controls.steer(*step)
    assert (controls.scene(0).cursor, controls.scene(0).partner) == ((3, 11), (4, 11))
    controls.confirm()
    assert game.moves == [(3, 11, 4, 11)]


def test_a_click_on_another_ball_picks_that_one():
    game = support.rules("color-lines").new_game(1, ["RG......."] + ["." * 9] * 8)
    controls = take_controls(game)
    for cell in [(0, 0), (1, 0), (5, 5)]:
        controls.press(cell)
    assert game.moves == [(1, 0, 5, 5)]


def test_another_kind_of_move_is_offered_only_while_it_is_legal():
    assert take_repertoire(support.rules("duel").new_game(1)).alternative is None
    game = rules_engine.load("duel", overrides={"counters.red.start": 10}).new_game(1)
    repertoire = take_repertoire(game)
    assert repertoire.prompt.endswith("m fireball")
    repertoire.switch()
    repertoire.controls.press((2, 3))
    assert game.moves == [(2, 3)] and repertoire.prompt.startswith("swap")
