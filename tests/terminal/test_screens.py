"""The apps, driven by Textual's pilot and judged by what is on the screen."""

import asyncio
import functools
import re
import threading
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from rich.cells import cell_len
from textual.geometry import Offset

import rules_engine
from rules_engine.terminal.screens.play import PlayApp
from rules_engine.terminal.screens.replay import ReplayApp
from rules_engine.terminal.session import Session

import support

ODD_MOVES = str(support.ROOT / "tests" / "odd_moves.py")


def driven(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def screen(self):
        area = self.app.size.region
        strips = self.app.screen._compositor.render_strips()
        assert all(cell_len(strip.text) == area.width for strip in strips)
        return "\n".join(strip.text for strip in strips)

    async def press(self, keys):
        for key in keys.split():
            self.app.simulate_key(key)  # `pilot.press` waits for an idle processor after each
        await self.pilot.pause(0)
        await self.pilot.pause(0)

    async def sees(self, text):
        async with asyncio.timeout(30):
            while text not in self.screen:
                await asyncio.sleep(0.005)

    def place_of(self, cell):
        view = self.app.view
        places = ((x, y) for y in view.region.line_range for x in view.region.column_range)
        return next(p for p in places if view.cell_at(Offset(*p)) == cell)

    async def click(self, cell, button=1):
        await self.pilot.click(offset=self.place_of(cell), button=button)

    async def drag(self, *cells):
        await self.pilot.mouse_down(offset=self.place_of(cells[0]))
        for cell in cells[1:]:
            await self.pilot.hover(offset=self.place_of(cell))
        await self.pilot.mouse_up(offset=self.place_of(cells[-1]))


@asynccontextmanager
async def using(app, size=(80, 24), animated=False):
    app.animation_level = "full" if animated else "none"
    async with app.run_test(size=size) as pilot:
        await pilot.pause(0)
        yield User(pilot)


def playing(game, bot=None, path=None, timer=None, **options):
    return using(PlayApp(Session(game, bot, path), game.rules.new_game, timer), **options)


def new_game(name, **options):
    return support.rules(name).new_game(1, **options)


def odd_game(move):
    rules, board = support.tiny("ABCA/BCAB/CABC", plugins=[ODD_MOVES], move={"type": move})
    return rules.new_game(1, board)


@pytest.mark.parametrize("name", [*support.PLAYABLE, *support.LEVELS])
@driven
async def test_every_game_fits_a_standard_terminal_and_plays(name):
    game = new_game(name)
    async with playing(game) as user:
        start = user.screen
        assert "Score" in start or game.rules.name in start
        assert not user.app.view.border_subtitle
        await user.press("tab space")
        assert len(game.moves) == 1 and user.screen != start


@driven
async def test_a_game_to_its_end_then_undo_and_another():
    game = new_game("tictactoe")
    async with playing(game) as user:
        await user.pilot.press("space", "enter")
        assert "that cell is taken" in user.screen
        for cell in [(1, 0), (0, 0), (2, 0), (2, 2)]:
            await user.click(cell)
        assert "Player 1 (X) wins: line" in user.screen and user.screen.count("( X )") == 3
        await user.press("space u")
        assert len(game.moves) == 4 and "Player 1 (X) to move" in user.screen
        await user.press("n space n")
        assert game.over and user.app.game.moves == []


@driven
async def test_a_pair_with_its_ghost_and_the_next_pieces():
    game = new_game("puyo", pieces=["RG", "BY", "PP"])
    async with playing(game) as user:
        screen = user.screen
        assert screen.index("▐G▌") < screen.index("▐R▌") < screen.index(":G:") < screen.index(":R:")
        assert screen.index("▐Y▌  ▐P▌") < screen.index("▐B▌  ▐P▌")
        await user.press("left up down")
        await user.click((5, 3), button=3)
        await user.click((4, 3))
        assert game.moves == [(1, 1), (4, 1)]
        await user.press("space")
        assert "Game over: out of pieces" in user.screen


@driven
async def test_a_chain_is_shown_step_by_step_and_space_skips_it():
    game = new_game("puyo", board="G...../R...../RGG.../RRGB..", pieces=["BY", "YY"])
    async with playing(game, animated=True) as user:
        await user.press("right right right space")
        await user.sees("Chain 1   +40")
        await user.sees("Chain 2   +360")
        await user.press("u")
        assert game.moves == [] and "Chain" not in user.screen
        await user.press("right right right space space")
        assert len(game.moves) == 1 and "Chain" not in user.screen and "360" in user.screen


@driven
async def test_swapping_by_keys_clicks_and_dragging():
    game = rules_engine.load("match3", overrides={"move.free": True}).new_game(1)
    async with playing(game) as user:
        await user.press("space escape left space up")
        await user.click((0, 0))
        await user.click((1, 0))
        await user.drag((7, 7), (6, 7))
        assert game.moves == [(2, 2, 2, 3), (0, 0, 1, 0), (6, 7, 7, 7)]


@driven
async def test_a_drag_is_one_turn_to_undo():
    game = new_game("pad")
    async with playing(game) as user:
        await user.drag((0, 0), (1, 0), (1, 1))
        assert game.moves == [(0, 0), (1, 0), (1, 1), (1, 1)]
        await user.press("space right down")
        assert game.moves[4:] == [(1, 1), (2, 1), (2, 2)] and "space lets go" in user.screen
        await user.press("escape")
        assert len(game.moves) == 4
        await user.press("u u")
        assert game.moves == [] and "nothing to undo" in user.screen


@driven
async def test_a_plugins_move_by_keys_and_mouse():
    game = odd_game("roll")
    async with playing(game) as user:
        await user.press("space x")
        assert "0,1,2 (2 of 6)" in user.screen
        await user.press("space space z space")
        await user.drag((3, 0), (3, 2))
        assert game.moves == [(0, 1, 2), (2, 0, 0), (1, 3, 2)]


@driven
async def test_a_plugin_that_raises_is_reported_and_the_game_goes_on():
    game = odd_game("faulty")
    async with playing(game, size=(160, 24)) as user:
        await user.press("space space")
        assert "jammed [/bold]" in user.screen and game.moves == []


def test_a_plugin_that_cannot_be_drawn_ends_with_its_error(monkeypatch):
    game = odd_game("mute")
    app = PlayApp(Session(game), game.copy)
    monkeypatch.setattr(app, "run", functools.partial(app.run, headless=True))
    with pytest.raises(rules_engine.PluginError, match="no cells"):
        app.run_to_end()


@driven
async def test_a_bot_replies_hints_and_is_undone_with_your_move():
    game = new_game("tictactoe", board="X.X/.../O..", player=0)
    async with playing(game, game.rules.bot("greedy")) as user:
        await user.press("h")
        await user.sees("Hint: 1,0")
        await user.press("down space")
        await user.sees("Player 2 (O) played")
        assert len(game.moves) == 2 and "( O )" in user.screen
        await user.press("u")
        assert game.moves == []


@driven
async def test_a_slow_bot_neither_blocks_the_screen_nor_moves_after_an_undo():
    class Slow(rules_engine.Bot):
        def choose(self, game, random):
            threads.append(threading.current_thread())
            started.set()
            go.wait(30)
            return game.legal_moves()[0]

    game, started, go, threads = new_game("tictactoe"), threading.Event(), threading.Event(), []
    async with playing(game, Slow()) as user:
        await user.press("space left space")
        assert "Thinking" in user.screen and len(game.moves) == 1
        await user.press("u")
        assert await asyncio.to_thread(started.wait, 30)
        go.set()
        threads[0].join()
        await user.press("")
        assert game.moves == []


@driven
async def test_the_timer_drops_pieces_but_not_when_paused_or_in_help():
    game = new_game("columns", pieces=["RGB", "RGB"])
    async with playing(game, timer=1000) as user:
        for stop, resume in [("p", "p"), ("question_mark", "escape")]:
            await user.press(stop)
            played, user.app.clock.used = len(game.moves), 1
            await asyncio.sleep(0.2)
            assert len(game.moves) == played
            await user.press(resume)
            async with asyncio.timeout(30):
                while len(game.moves) == played:
                    await asyncio.sleep(0.01)
        assert game.moves == [(2, 0), (2, 0)]


@driven
async def test_saving(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game-1.json").write_text("another's")
    game = new_game("connect-four")
    async with playing(game) as user:
        await user.press("space s")
        assert "Saved to game-2.json" in user.screen
        await user.press("left space space u")
        assert rules_engine.load_game("game-2.json").moves == [(3,), (2,)]
        user.app.session.path = "gone/game.json"
        await user.press("space")
        assert "cannot save" in user.screen and len(game.moves) == 3


@driven
async def test_help_names_keys_and_tiles_and_holds_the_board():
    game = new_game("candy")
    async with playing(game) as user:
        await user.press("question_mark")
        await user.sees("colour\xa0bomb")
        assert "drag a tile" in user.screen
        await user.press("tab space")
        assert game.moves == [] and "drag a tile" not in user.screen


@pytest.mark.parametrize(("name", "timer"), [("puyo", 9), ("connect-four", None)])
def test_help_names_turning_and_the_timer_only_where_there_are_such(name, timer):
    keys = dict(PlayApp(Session(new_game(name)), None, timer).keys())
    assert ("↑, x, z" in keys, "p" in keys) == (name == "puyo", timer is not None)


@pytest.mark.parametrize("size", [(80, 24), (80, 17), (40, 24)])
@driven
async def test_a_levels_tip_is_shown_and_its_formula_is_not(size):
    level = {"moves": 2, "goals": [{"when": "chain >= 1"}], "tip": "Pop a group"}
    rules = rules_engine.load("puyo", overrides={"level": level})
    async with playing(rules.new_game(1, "..RR..", ["RR", "GG"]), size=size) as user:
        assert "Pop a group" in user.screen and ">=" not in user.screen
        assert re.search("goal +not met", user.screen) or size[0] == 40
        await user.press("space")
        assert "You win" in user.screen and "not met" not in user.screen


@driven
async def test_a_small_terminal_scrolls_after_the_cursor_and_a_resize_refits():
    game = new_game("gomoku")
    async with playing(game, size=(24, 10)) as user:
        await user.press("right down " * 7)
        assert "[X]" in user.screen and "←↑ " in user.screen
        await user.click((13, 12))
        assert game.moves == [(13, 12)]
        await user.pilot.resize_terminal(1, 1)
        await user.pilot.resize_terminal(140, 50)
        await user.sees("[ X ]")
        assert "←↑" not in user.screen


@pytest.mark.parametrize("size", [(80, 24), (80, 10), (80, 8)])
@driven
async def test_wide_and_long_symbols_holes_and_layers_line_up(size):
    tiles = {"🍎": {}, "赤": {}, "[b]": {}, "a": {}, "_": {"hole": True}}
    rules, board = support.tiny(
        "🍎 赤 [b]/_ a .", tiles=tiles, move={"type": "place"}, layers={"ice": ".../.2."},
        name="[red]\x1b[2J",
    )  # fmt: skip
    async with playing(rules.new_game(1, board, ["[b]"]), size=size) as user:
        screen = user.screen
        assert all(text in screen for text in ("🍎", "赤", "₂", "[red]\\x1b[2J"))
        assert "_" not in screen and screen.count("[b]") == 2
        assert (
            len({cell_len(line[: line.rindex("│")]) for line in screen.split("\n") if "│" in line})
            == 1
        )


@driven
async def test_replay_runs_and_steps_both_ways():
    game = new_game("tictactoe")
    game.play((0, 0))
    game.apply(put={(1, 0): "X", (2, 0): "X"})
    async with using(ReplayApp(game)) as user:
        await user.sees("Move 2 of 2: the host")
        assert "wins: line" in user.screen
        await user.press("right left")
        assert "Move 1 of 2: 0,0" in user.screen and user.screen.count(" X ") == 1
        await user.press("home left")
        assert "Move 0 of 2" in user.screen and " X " not in user.screen
