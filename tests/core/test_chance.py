import json
import os

import pytest

import rules_engine

from support import rules


@pytest.mark.parametrize("name", ["connect-four", "puyo"])
def test_a_bot_that_is_asked_each_turn_does_not_repeat_itself(name):
    asked, stepped = rules(name).new_game(1), rules(name).new_game(1)
    for _ in range(6):
        assert asked.suggest("random") == asked.suggest("random")
        asked.play(asked.suggest("random"))
        stepped.autoplay(max_moves=1)
    assert len(set(asked.moves)) > 2 and len(set(stepped.moves)) > 2
    reopened = rules_engine.load_game(asked.as_dict())
    assert reopened.suggest("random") == asked.suggest("random")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_forked_processes_have_refills_of_their_own():
    def refilled():
        return rules("match3").resolve("........").board.rows()

    def in_a_child():
        reading, writing = os.pipe()
        if not (child := os.fork()):
            os.write(writing, json.dumps(refilled()).encode())
            os._exit(0)
        os.waitpid(child, 0)
        return json.loads(os.read(reading, 1000))

    refilled()
    assert in_a_child() != in_a_child() != refilled()
