"""A live game in the terminal, over the protocol and in the example's window."""

import asyncio
import json
import runpy

import pygame
import pytest
from live_play import LIVE, run

import rules_engine
from rules_engine import Button
from rules_engine.protocol.page_data import live_state
from rules_engine.terminal.screens.live import LiveApp, LiveReplayApp
from rules_engine.terminal.screens.panel import Panel
from rules_engine.toolkit import shown_game

import support
from support import EXAMPLES, rules


def on_screen(app, script):
    async def drive():
        async with app.run_test(size=(100, 34)) as pilot:

            async def until(done, *keys):
                for key in keys:
                    app.simulate_key(key)  # a piece can land while `pilot.press` awaits an idle CPU
                async with asyncio.timeout(60):
                    while not done():
                        await asyncio.sleep(0.01)
                await pilot.pause()
                return "\n".join(strip.text for strip in app.screen._compositor.render_strips())

            await script(until)

    asyncio.run(drive())


def test_keys_steer_pause_and_save(tmp_path):
    live, path = rules("puyo").new_live_game(1), tmp_path / "game.json"
    app = LiveApp(live, rules("puyo").new_live_game, None, str(path))

    async def script(until):
        assert "Next" in await until(lambda: live.piece()[0][0] == 0, "left", "left", "up")
        await until(lambda: live.moves, "space")
        assert "Paused" in await until(lambda: app.paused, "p")
        frame = live.frame
        assert "Saved to" in await until(path.exists, "left", "ctrl+s")
        assert (live.frame, live.moves[0]) == (frame, (0, 1))

    on_screen(app, script)
    assert rules_engine.load_game(path).key() == live.key()


def test_a_bot_takes_the_other_board():
    live = rules("tetrominoes-versus").new_live_game(1)

    async def script(until):
        assert "P2" in await until(lambda: str(live.boards[1]).strip(".\n"))
        assert not str(live.boards[0]).strip(".\n")

    on_screen(LiveApp(live, None, live.rules.bot("random"), None), script)


def test_the_cursor_swaps_and_the_end_is_shown():
    live = rules("panels").new_live_game(1, "/".join(["11.1.."] + ["9999.."] * 3))

    async def script(until):
        assert "You win: cleared" in await until(lambda: live.over, "space")

    on_screen(LiveApp(live, None, None, None), script)


@pytest.mark.parametrize(
    ("name", "count"), [("puyo", 2), ("pills", 1), ("tetrominoes", 5), ("merge-town", 2)]
)
def test_the_pieces_to_come_hold_steady_between_pieces(name, count):
    live = rules_engine.load(name, overrides={"clock.delay": 9}).new_live_game(1)
    panel, queues, panels = Panel(live.rules), [], []
    live.play(live.game().legal_moves()[0])
    while not (live.moves and live.ready()):
        queues.append(live_state(live)["boards"][0]["pieces"])
        shown = panel.tall(shown_game(live, 0), 0, None, live.view(0)).plain
        panels.append(shown.partition("Next")[2].partition("\n\n")[0])
        live.tick()
    assert {len(queue) for queue in queues} == {count}
    if live.piece():  # they move up only as the next one enters
        assert queues == queues[:1] * len(queues) and len(set(panels)) == 1
        assert live_state(live)["boards"][0]["pieces"][:-1] == queues[0][1:]


@pytest.mark.parametrize(
    ("name", "keys", "reminder"),
    [
        ("tetrominoes", "← →|↑, x, z|↓|space, enter|c", "← → move|↑ turns|space drops"),
        ("puyo-versus", "← →|↑, x, z|↓|space, enter|a d w s, e, f", "← → move|↑ turns|space drops"),
        ("connect-four", "← →|↓|space, enter|a d w s, f", "← → move|space drops"),
        ("match3", "arrows|space, enter|mouse", "arrows move|space plays"),
        ("panels-endless", "arrows|space, enter|mouse|r", "arrows move|space plays"),
        ("2048", "arrows", "arrows slide"),
    ],
)
def test_the_help_offers_only_what_the_game_has(name, keys, reminder):
    live = rules_engine.load(name, overrides={"clock.delay": 9}).new_live_game(1)
    app = LiveApp(live, None, None, None)
    assert list(dict(app.keys())) == [*keys.split("|"), "p", "ctrl+s", "n"]
    assert app.reminder() == [*reminder.split("|"), "p pause", "q quit"]


def test_a_save_is_watched_and_verified(tmp_path):
    live = rules("tetrominoes").new_live_game(1)
    run(live, 20, Button.DROP)
    app = LiveReplayApp(live)
    on_screen(app, lambda until: until(lambda: app.live.key() == live.key()))
    live.save(tmp_path / "live.json")
    told = json.loads(support.run("replay", tmp_path / "live.json", "--json").stdout)
    assert (told["frame"], told["verified"], told["given"], len(told["moves"])) == (20, True, [], 1)
    assert "Verified" in support.run("replay", tmp_path / "live.json").stdout
    assert "only in real time" in support.run("play", tmp_path / "live.json").stderr


def served(*calls):
    requests = [
        {"jsonrpc": "2.0", "id": number, "method": method, "params": params}
        for number, (method, params) in enumerate(calls)
    ]
    lines = support.run("serve", stdin="".join(f"{json.dumps(each)}\n" for each in requests)).stdout
    return [reply.get("result") or reply["error"] for reply in map(json.loads, lines.splitlines())]


def test_serve_ticks_many_frames_in_a_call():
    live, game = rules("puyo-versus").new_live_game(7), {"game": 2}
    run(live, 40, Button.LEFT | Button.DOWN)
    live.play((5, 0), 1)
    frames = [frame.as_dict() for frame in run(live, 60)]
    _, _, _, _, ticked, wrong, undone, state, saved = served(
        ("load", {"ruleset": "puyo-versus"}),
        ("new_live_game", {"rules": 1, "seed": 7}),
        ("tick", game | {"buttons": [["left", "down"]], "frames": 40}),
        ("play", game | {"move": [5, 0], "player": 1}),
        ("tick", game | {"frames": 60}),
        ("tick", game | {"buttons": [["jump"]]}),
        ("undo", game),
        ("state", game),
        ("save", game),
    )
    assert [each["events"] for each in ticked["happened"]] == [
        f["events"] for f in frames if f["events"]
    ]
    assert state == game | live.view(0)
    assert "unknown button 'jump'" in wrong["message"] and "is live" in undone["message"]
    opened, hint = served(("load_game", saved), ("suggest", game | {"bot": "greedy", "player": 1}))
    assert (opened["frame"], opened["verified"]) == (100, True)
    assert tuple(hint["move"]) in live.game(1).legal_moves()


@pytest.mark.parametrize("name", LIVE, ids=lambda name: name[-12:])
def test_the_example_plays_any_live_ruleset_from_one_keyboard(name, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    keys = [pygame.K_a, pygame.K_RIGHT]
    script = [[pygame.event.Event(pygame.KEYDOWN, key=key) for key in keys], [], []]
    monkeypatch.setattr(
        pygame.event, "get", iter([*script, [pygame.event.Event(pygame.QUIT)]]).__next__
    )
    live = runpy.run_path(str(EXAMPLES / "arcade.py"))["main"](name)
    pygame.quit()
    expected = live.rules.new_live_game(live.seed)
    run(
        expected,
        3,
        *[Button.LEFT, Button.RIGHT] if live.rules.players > 1 else [Button.LEFT | Button.RIGHT],
    )
    assert live.key() == expected.key()


@pytest.mark.parametrize("name", ["blocks", "sliders", "rosettes"])
def test_a_move_that_no_cursor_makes_is_sent_to_turns(name):
    live = rules_engine.load(name, overrides={"clock": {}}).new_live_game(0)
    with pytest.raises(rules_engine.RulesEngineError, match="--turns"):
        LiveApp(live, live.copy, None, None)
