"""Whatever a caller or a plugin gives, the compiled and the interpreted build do the same."""

import gc
import json
import subprocess
import weakref
from functools import partial

import pytest

import rules_engine
from rules_engine import Detector, Effect, Ending, Gravity, Move, Random, Refill
from rules_engine.testing import ContractError, check_part

from support import COMPILED, PYTHON, ROOT, child_environment, offering, tiny

JUNK = [None, 1.0, "1", 2**70, True, (0,), object()]


def calls(turn):
    """Each public method that takes arguments, with some that are right."""
    rules = rules_engine.load("puyo")
    board, game = rules.board("RRRR.."), rules.new_game(1)
    event, grid, position = rules.resolve(board).steps[0].events[0], board.grid, turn.position
    return [
        (board.key, 0, 12), (board.tile, 0, 12), (board.contains, 0, 0), (board.code, 1),
        (board.layer, "a", 0), (board.match, [1], "R", {}), (board.array, None),
        (board.apply, event), (board.__getitem__, 1), (board.__setitem__, 1, "R"),
        (grid.cell, 0, 0), (grid.xy, 1), (grid.step, 1, 1, 0), (grid.directions, False),
        (Random, 1), (Random(1).below, 2), (rules.board, "R.....", None, None), (rules.bot, "beam"),
        (rules.detect, board, 1), (rules.resolve, board, 1, True, {}, {}, []),
        (rules.new_game, 1, board, ["RG"], True), (game.cells, (0, 0)), (game.copy().play, (0, 0)),
        (game.apply, {}, []), (game.copy, 1), (game.suggest, "random", 1),
        (game.copy().autoplay, (), 1, 1), (partial(setattr, game, "events"), True),
        (turn.hit, 0, 1), (turn.create, 0, 1), (turn.put, 0, 1), (turn.spawn, 0, 1),
        (turn.swap, 0, 1), (turn.score, 0), (turn.explain, "a"), (turn.end, 0, "a", False),
        (turn.set_layer, "a", 0, 1), (turn.is_matched, 0), (turn.supply, rules.detect("RRRR..")[0]),
        (position.detect_at, 0), (position.has_match_at, 0, 0), (position.exchange, 0, 0),
    ]  # fmt: skip


def verdicts():
    found = {}

    class Probe(Effect):
        def apply(self, turn):
            for number, (method, *args) in enumerate(calls(turn)):
                for place, junk in ((p, j) for p in range(len(args)) for j in JUNK):
                    name = f"{number} {getattr(method, '__name__', '')} {place} {type(junk)}"
                    if junk == 2**70 and name.startswith("3 code"):  # too hot to check twice
                        continue
                    try:
                        method(*args[:place], junk, *args[place + 1 :])
                        found[name] = "taken"
                    except Exception as error:
                        found[name] = type(error).__name__
            raise KeyboardInterrupt  # the turn is past saving

    plugin = offering("effects", probe=Probe)
    rules, board = tiny("AAA", effects=[{"type": "probe"}], layers={"a": "111"}, plugins=[plugin])
    with pytest.raises(KeyboardInterrupt):
        rules.resolve(board)
    return found


@pytest.mark.skipif(not COMPILED, reason="it compares the installed build with the checkout")
def test_arguments_of_the_wrong_type():
    environment = child_environment(PYTHONPATH=f"{ROOT}:{ROOT / 'tests'}")
    interpreted = json.loads(subprocess.check_output([*PYTHON, __file__], env=environment))
    assert {k: (v, interpreted[k]) for k, v in verdicts().items() if v != interpreted[k]} == {}


def test_events_takes_any_truth_value():
    game = rules_engine.load("puyo").new_game(1)
    game.events = 0
    assert game.events is False and game.play((0, 0)).opening == []


def test_weak_references_and_nothing_keeps_a_deleted_game():
    rules = rules_engine.load("puyo")
    game = rules.new_game(1, "RRR...", ["RG", "GG"])
    result = game.play((3, 0))
    step = result.steps[0]
    things = [
        game,
        result,
        result.board,
        step,
        step.events[0],
        step.matches[0],
        Random(),
        Detector(),
    ]
    references = [weakref.ref(thing) for thing in things]
    assert weakref.ref(rules)() is rules
    del game, result, step, things
    gc.collect()
    assert [type(each()).__name__ for each in references if each()] in ([], ["Match"])


@pytest.mark.parametrize(
    ("hook", "base", "method", "section"),
    [
        ("effects", Effect, "apply", "effects"), ("effects", Effect, "on_hit", "effects"),
        ("gravity", Gravity, "apply", "gravity"), ("refills", Refill, "apply", "refill"),
        ("endings", Ending, "judge", "endings"), ("moves", Move, "apply", "move"),
    ],
)  # fmt: skip
def test_what_a_part_returns_in_vain_is_ignored(hook, base, method, section):
    ran = []
    members = {method: lambda *_: ran.append(1) or 7}
    if base is Move:
        members |= {"all_moves": lambda *_: [(0,)], "is_legal": lambda *_: 1}
    table = {"type": "own"}
    more = {
        "move": {"type": "place"},
        section: [{"type": "clear"}, table]
        if section == "effects"
        else [table]
        if section == "endings"
        else table,
    }
    if base is Refill:
        more["move"] = {"type": "swap", "free": True}
    rules, _ = tiny("AAAB.", plugins=[offering(hook, own=type("Own", (base,), members))], **more)
    rules.new_game(1, "AAAB.").autoplay(max_moves=1)
    assert ran


def test_check_part_catches_an_apply_that_only_yields():
    class Lazy(Effect):
        def apply(self, turn):
            yield turn.hit(0, 1)

    with pytest.raises(ContractError, match="yield"):
        check_part(Lazy)


if __name__ == "__main__":
    assert not COMPILED
    print(json.dumps(verdicts()))
