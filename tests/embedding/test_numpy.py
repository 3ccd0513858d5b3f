"""NumPy integers are accepted wherever an int is, and none of them leaks back out."""

import inspect
import json
from dataclasses import dataclass
from functools import partial

import numpy as np
import pytest

import rules_engine
from rules_engine import Cause, Random

from support import LEVELS, rules, tiny


def game(name="samegame"):
    return rules(name).new_game(seed=1)


def board():
    """15x15, so that a cell's id overflows an int8."""
    return game().board


def edited(n):
    changed = board()
    changed[n(14), n(14)] = changed[n(100)] = "."
    return changed.rows()


def saved(n):
    played = rules("puyo").new_game(seed=n(3))
    played.play((n(2), n(0)))
    played.play(np.array([n(3), n(1)]))
    played.apply(put={(n(0), n(0)): "#"}, hit=np.array([[n(2), n(12)]]))
    return [played.copy(seed=n(4)).as_dict(), played.moves, played.seed]


def autoplayed(n):
    played = game("puyo")
    return [played.autoplay(max_moves=n(3), seed=n(2)), played.moves]


def small(n):
    detectors = [{"type": "line", "min": n(3)}]
    return {"tiles": "AB", "board": {"width": n(4), "height": n(4)}, "detectors": detectors}


def with_numpy_parts(method, integer):
    """A plugin that computes with NumPy hands such integers to the engine, from one method."""

    def n(value):
        return integer(value) if inspect.currentframe().f_back.f_code.co_name == method else value

    @dataclass
    class Corner(rules_engine.Detector):
        values = ("worth",)

        def detect(self, board):
            if board.key(n(0), n(0)):
                yield board.match([(n(0), n(0)), n(1)], values={"worth": n(100)})

    @dataclass
    class Poke(rules_engine.Move):
        def all_moves(self, board):
            return [(n(0),), (n(1),)]

        def is_legal(self, position, move):
            return n(move[0]) < 1

        def cells(self, position, move):
            return [(n(move[0]), n(0))]

        def deal_piece(self, random, number):
            return [n(1)]

        def apply(self, turn, move):
            turn.put(n(0), n(1))
            turn.swap(n(2), n(3))
            turn.hit(n(2), n(Cause.MOVE))
            turn.create(n(2), n(2))

    @dataclass
    class Hundred(rules_engine.Scoring):
        def match_points(self, turn, match):
            return n(100)

        def step_points(self, turn):
            return n(100)

        def turn_points(self, turn):
            return n(100)

    @dataclass
    class Win(rules_engine.Ending):
        def judge(self, turn):
            turn.end(n(0), "won")

    class Plugin:
        register_detectors = rules_engine.hookimpl(lambda self: {"mine": Corner})
        register_moves = rules_engine.hookimpl(lambda self: {"mine": Poke})
        register_scoring = rules_engine.hookimpl(lambda self: {"mine": Hundred})
        register_endings = rules_engine.hookimpl(lambda self: {"mine": Win})

    mine = {"type": "mine"}
    loaded, start = tiny(".BCD", mine, [Plugin()], move=mine, scoring=mine, endings=[mine])
    played = loaded.new_game(seed=0, board=start)
    before = [played.legal_moves(), played.cells((0,)), played.preview]
    return [before, played.play((0,)).as_dict(), played.winner, played.as_dict()["moves"]]


USES = {
    "board[]": lambda n: [board()[n(14), n(14)], board()[n(100)], edited(n)],
    "Board.key": lambda n: board().key(n(14), n(14)),
    "Board.tile": lambda n: board().tile(n(14), n(14)).symbol,
    "Board.code": lambda n: board().code(n(100)),
    "Board.contains": lambda n: board().contains(n(14), n(15)),
    "Board.layer": lambda n: game(LEVELS[1]).board.layer("jelly", n(27)),
    "Board.match": lambda n: board().match([(n(14), n(14))], values={"v": n(1)}).as_dict(),
    "array": lambda n: rules("tictactoe").board([[n(1), n(0), n(2)]] * 3).array(),
    "ndarray": lambda n: rules("tictactoe").board(np.full((3, 3), n(2))).array(),
    "values": lambda n: rules("tictactoe").board([[7] * 3] * 3, values={n(7): "X"}).rows(),
    "layers": lambda n: rules(LEVELS[1]).board(layers={"jelly": [[n(3)] * 8] * 8}).layers,
    "detect": lambda n: [m.cells for m in rules("puyo").detect("RRRR..", at=(n(0), n(12)))],
    "resolve": lambda n: rules("match3").resolve(game("match3").board, n(5), hit=[n(9)]).as_dict(),
    "counters": lambda n: rules("puyo").resolve("RRRR..", counters={"leftover": n(69)}).counters,
    "play, apply, copy and save": saved,
    "cells": lambda n: game("puyo").cells((n(2), n(1))),
    "suggest": lambda n: game("puyo").suggest(rules_engine.Bot(), seed=n(5)),
    "autoplay": autoplayed,
    "bot options": lambda n: game("tictactoe").suggest(rules("tictactoe").bot("beam", width=n(2))),
    "overrides": lambda n: rules_engine.load("puyo", overrides={"detectors.0.min": n(5)}).as_dict(),
    "a dict of rules": lambda n: rules_engine.load(small(n)).as_dict(),
    "Random": lambda n: Random(n(5)).below(n(100)),
}
ANSWERS = """
    detect all_moves is_legal cells deal_piece apply match_points step_points turn_points judge
"""
USES |= {f"a plugin's {name}": partial(with_numpy_parts, name) for name in ANSWERS.split()}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("integer", [np.int64, np.int8, np.uint64])
@pytest.mark.parametrize("use", USES)
def test_same_as_with_int(use, integer):
    assert json.dumps(USES[use](integer)) == json.dumps(USES[use](int))
