import base64
import json
import random
import zlib
from contextlib import suppress

import msgspec
import pytest

import rules_engine
from rules_engine import IllegalMoveError, RulesEngineError, SaveError
from rules_engine.toolkit import vary

from support import COMPILED, LEVELS, PLAYABLE, rules


def through_json(game):
    return game.rules.resume(json.loads(json.dumps(game.snapshot())))


@pytest.mark.parametrize("name", PLAYABLE + LEVELS)
def test_a_game_resumed_at_every_move_plays_as_the_original(name):
    game = rules(name).new_game(5)
    resumed = through_json(game)
    for number in range(400 if COMPILED else 8):
        if game.over:
            break
        if number == 3:  # which leaves pieces that no seed would deal
            game, resumed = game.copy(seed=2**100), resumed.copy(seed=2**100)
        move = game.suggest("random")
        assert resumed.suggest("random") == move
        assert resumed.play(move) == game.play(move)
        resumed = through_json(resumed)
        assert (resumed.key(), resumed.outcome) == (game.key(), game.outcome)
        assert len(json.dumps(game.snapshot())) < 500
    assert rules_engine.load_game(resumed.as_dict()).key() == game.key()


def test_a_resumed_game_undoes_and_saves_from_there():
    game = rules("puyo").new_game(pieces=["RG", "BB", "YY"])
    game.play((0, 0))
    resumed = through_json(game)
    assert resumed.moves == []
    with pytest.raises(IllegalMoveError, match="nothing to undo"):
        resumed.undo()
    resumed.autoplay()
    opened = rules_engine.load_game(resumed.as_dict())
    assert (opened.reason, len(opened.moves)) == ("out of pieces", 2)


def test_it_belongs_to_its_rules_whatever_their_name():
    data = rules("gomoku").new_game().snapshot()
    for_show = {"name": "mine", "examples": [], "tiles.X.color": "red", "search.value": 1}
    assert not vary(rules("gomoku"), for_show | {"format": 1}).resume(data).over
    with pytest.raises(SaveError, match="other rules"):
        rules("gomoku-exact").resume(data)


def test_any_cut_or_edit_is_refused():
    data = rules("candy").new_game(1).snapshot()
    edits = [
        None,
        [],
        json.dumps(data),
        data | {"snapshot": 1},
        data | {"snapshot": 3},
        data | {"snapshot": True},
    ]
    edits += [data | {"score": 5}, *({k: v for k, v in data.items() if k != key} for key in data)]
    edits += [data | {key: value} for key in data for value in (None, [], "é", "\ud800")]
    for key in ("rules", "state", "check"):
        text = data[key]
        for i, character in enumerate(text):
            other = "1" if character == "0" else "0"
            edits += [data | {key: text[:i]}, data | {key: text[:i] + other + text[i + 1 :]}]
    for edit in edits:
        with pytest.raises(SaveError):
            rules("candy").resume(edit)


def forged(data, change):
    fields = msgspec.msgpack.decode(zlib.decompress(base64.b64decode(data["state"])))
    change(fields)
    text = base64.b64encode(zlib.compress(msgspec.msgpack.encode(fields)))
    return data | {"state": text.decode(), "check": f"{zlib.crc32(text):08x}"}


@pytest.mark.parametrize("name", ["pad", "dots", "blocks", "tetrominoes", "puyo-versus", "duel"])
def test_a_forged_one_raises_only_the_engines_errors(name):
    rng, game = random.Random(1), rules(name).new_game(1).copy(seed=2)
    game.autoplay(max_moves=1)

    def change(fields):
        index = rng.randrange(len(fields))
        old = fields[index]
        if isinstance(old, list) and old and rng.random() < 0.8:
            change(old)
        elif isinstance(old, bytes) and old:
            fields[index] = bytes([rng.randrange(20)]) + old[rng.randrange(1, 3) :]
        else:
            fields[index] = rng.choice(
                [0, 1, 7, 300, -1, 2**46, 2**63 - 1, None, [], [9], [[1]], "x"]
            )

    opened = 0
    for _ in range(400 if COMPILED else 40):
        with suppress(RulesEngineError):
            resumed = game.rules.resume(forged(game.snapshot(), change))
            opened += 1
            assert resumed.key() and len(resumed.preview + resumed.path + resumed.boards)
            resumed.copy(seed=3).autoplay(max_moves=2)
    assert 0 < opened < 300


def test_it_survives_a_language_that_has_only_floats():
    game = rules("duel").new_game(1)
    data = json.loads(json.dumps(game.snapshot()), parse_int=float)
    assert game.rules.resume(data).key() == game.key()
