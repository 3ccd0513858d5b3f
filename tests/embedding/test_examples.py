"""The example hosts, run headless."""

import runpy
import subprocess
import sys

import pygame
import pytest

from support import COMPILED, EXAMPLES, LEVELS, PYTHON, ROOT, child_environment, rules

MATCH3 = str(EXAMPLES / "pygame_match3.py")
OF_THE_RELEASE = str(ROOT / "tests/fixtures/manual/docs/examples/pygame_match3.py")


@pytest.fixture
def example(monkeypatch, request):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.init()
    yield runpy.run_path(getattr(request, "param", MATCH3))
    pygame.quit()


def pixel(example, cell):
    return example["square"](cell, 1).move(-16, 0).center  # beside the tile's letter


def mouse(example, *actions):
    for kind, cell in actions:
        pygame.event.post(pygame.event.Event(kind, button=1, pos=pixel(example, cell)))


def click(cell):
    return (pygame.MOUSEBUTTONDOWN, cell), (pygame.MOUSEBUTTONUP, cell)


@pytest.mark.parametrize("name", ["match3", "candy", *LEVELS], ids=lambda name: name[-12:])
def test_events_alone_keep_the_picture_true(example, name):
    window = example["Match3"](rules(name), seed=1)
    game = window.game
    for _ in range(20 if COMPILED else 3):
        if game.over:
            break
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_SPACE))
        window.frame()
        assert len(list(window.animation)) > 30  # frames
        window.frame()
        board = game.board
        assert (window.score, window.layers) == (game.scores[0], board.layers)
        shown = {cell: sprite.symbol for cell, sprite in window.sprites.items()}
        assert shown == {cell: board[cell] for cell in window.cells if board.tile(*cell)}
        for cell in shown:
            color = window.screen.get_at(pixel(example, cell))
            assert color == pygame.Color(board.tile(*cell).color)


@pytest.mark.parametrize("example", [MATCH3, OF_THE_RELEASE], ids=["now", "release"], indirect=True)
@pytest.mark.parametrize("gesture", ["clicks", "drag"])
def test_the_mouse_swaps(example, gesture):
    window = example["Match3"](rules("match3"), seed=1)
    move = window.game.legal_moves()[0]
    actions = [*click(move[:2]), *click(move[2:])]
    mouse(example, *(actions if gesture == "clicks" else actions[::3]))
    window.frame()
    assert window.game.moves == [move]
    start, end = pygame.Vector2(move[:2]), pygame.Vector2(move[2:])
    assert 0 < window.sprites[move[2:]].place.distance_to(start) < end.distance_to(start)


def test_an_illegal_swap_is_explained(example):
    window = example["Match3"](rules("match3"), seed=1)
    move = min(set(window.game.rules.moves) - set(window.game.legal_moves()))
    mouse(example, *click(move[:2]), *click(move[2:]))
    window.frame()
    assert window.game.moves == []
    assert pygame.display.get_caption()[0].startswith("cannot play")


def test_the_script_runs_until_its_window_closes(example, monkeypatch):
    monkeypatch.setattr(sys, "argv", [MATCH3, "candy"])
    pygame.time.set_timer(pygame.QUIT, 100)
    assert runpy.run_path(MATCH3, run_name="__main__")["window"].game.rules == rules("candy")


def test_the_host_with_its_own_board():
    command = [*PYTHON, EXAMPLES / "own_board.py"]
    assert subprocess.check_output(command, env=child_environment(), text=True).splitlines() == [
        "garbage arrives: 0 chains, 0 points, 0 garbage sent",
        "a pair lands: 2 chains, 360 points, 5 garbage sent",
        "a hammer strikes: 1 chains, 0 points, 0 garbage sent",
        "score 360 bottom row [-1, -1, 2, 4, -1, -1]",
    ]
