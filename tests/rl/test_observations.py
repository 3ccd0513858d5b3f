"""What an agent sees, and what a person does."""

import numpy as np
import pytest

import rules_engine
from rules_engine.rl import gymnasium_env, pettingzoo_env

from support import LEVELS, rules


def frame(ruleset, render_mode):
    env = pettingzoo_env(ruleset, render_mode=render_mode)
    env.reset(seed=0)
    return env.render()


def row_of(tiles, layout, **more):
    board = {"width": len(layout.split()), "height": 1, "layout": layout}
    return {"tiles": tiles, "board": board, "move": {"type": "place"}, **more}


def test_planes_hold_the_tiles_and_then_the_layers():
    env = gymnasium_env(LEVELS[1])
    seen, _ = env.reset(seed=0)
    for _ in range(6):
        seen, *_ = env.step(seen["action_mask"].argmax())
    game, tiles = env.game, seen["observation"][:, :, :-1]
    assert tiles.shape == (8, 8, len(env.rules.tiles) + 1)
    assert (tiles.sum(axis=2) == 1).all()
    assert tiles.argmax(axis=2).tolist() == game.board.array()
    assert seen["observation"][:, :, -1].tolist() == game.board.layers["jelly"]
    assert seen["counters"].tolist() == list(game.counters.values())
    assert seen["scores"].tolist() == game.scores != [0]


@pytest.mark.parametrize(
    ("tiles", "move"),
    [
        ("RGB", "pair"),
        ("RGB", "stack"),
        (["R", "GG", "BBB"], "pair"),
        (["R", "GG", "BBB"], "drop"),
        (["1", "2", "12", "21"], "pair"),
        (["1", "2", "12", "21"], "drop"),
        (["❤️", "👍🏽", "赤"], "pair"),
    ],
)
def test_the_preview_is_one_hot(tiles, move):
    data = {"tiles": tiles, "board": {"width": 6, "height": 6}, "gravity": {"type": "fall"}}
    env = gymnasium_env({**data, "move": {"type": move}})
    symbols = [".", *tiles]
    for seed in range(10):
        seen, _ = env.reset(seed=seed)
        assert seen in env.observation_space
        pieces = ["".join(symbols[code] for code in row) for row in seen["preview"].argmax(axis=2)]
        assert pieces == [piece.replace(" ", "") for piece in env.game.preview]


def test_each_agent_knows_who_it_is_and_only_the_mover_has_actions():
    env = pettingzoo_env("tictactoe")
    env.reset()
    env.step(4)
    waiting, moving = env.observe("player_0"), env.observe("player_1")
    assert set(moving) == {"observation", "action_mask", "scores", "player"}
    assert (waiting["player"].tolist(), moving["player"].tolist()) == ([1, 0], [0, 1])
    assert moving["action_mask"].tolist() == [1, 1, 1, 1, 0, 1, 1, 1, 1]
    assert not waiting["action_mask"].any()


def test_text_shows_the_board_the_layers_and_the_rest():
    data = row_of("A", "A . .", layers={"ice": ".12"}, counters={"lives": 3})
    assert frame(data, "ansi").startswith("A..\nice:\n.12\nscore 0, lives 3, next A")


def test_text_cannot_drive_a_terminal():
    ending = {"name": "\x1b[2J", "when": 1, "outcome": "draw"}
    assert frame(row_of("A", "A A", endings=[ending]), "ansi").endswith("over: \\x1b[2J")


def test_pixels_show_each_tile_in_its_colour_and_place():
    pixels, board = frame("match3", "rgb_array"), rules("match3").new_game(seed=0).board
    assert (pixels.shape, pixels.dtype) == ((128, 128, 3), np.uint8)
    for x, y in np.ndindex(8, 8):
        assert "#" + bytes(pixels[16 * y + 8, 16 * x + 8]).hex() == board.tile(x, y).color


def test_every_tile_and_layer_depth_looks_different():
    tiles = {f"t{n}": {"color": "red"} for n in range(254)} | {"_": {"hole": True}}
    layout = " ".join([*tiles, *"." * 10])
    data = row_of(tiles, layout, layers={"ice": "." * 255 + "0123456789"})
    cells = np.split(frame(rules_engine.load(data), "rgb_array"), 265, axis=1)
    assert len({cell.tobytes() for cell in cells}) == 265


def test_without_a_mode_nothing_is_rendered():
    assert frame("puyo", None) is None
