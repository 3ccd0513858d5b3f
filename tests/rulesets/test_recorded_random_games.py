"""Games of random rulesets, recorded by earlier releases. Never rewrite these files.

Each line holds its own ruleset, so the generator is free to change. To record another file,
run this one with PYTHONPATH=.:tests and the new file's name.
"""

import json
import sys
import zlib
from contextlib import suppress
from itertools import count, islice

import pytest

import rules_engine
from rules_engine import LimitError, RulesetError

from random_rules import random_ruleset
from support import COMPILED, ROOT

FOLDER = ROOT / "tests" / "fixtures" / "random-games"
MOVES = 20
GAMES = 400
# Whether a move was left had been tried with the chance of the turn before.
ENDED_WRONGLY = [("87707d3", 79)]
# Tiles that a pair spread to did not go off, if they had lost their colour.
SPREAD_WRONGLY = [("87e5ec7", 68)]
SHARES = 4  # so that the test workers can share them


def digest(data):
    return f"{zlib.crc32(json.dumps(data).encode()):08x}"


def playthrough(data, seed):
    """Each turn's move, its points, and a digest of its choices and of all its events."""
    game = rules_engine.load(data).new_game(seed=seed)
    start = "/".join(game.board.rows())
    game.autoplay(max_moves=MOVES)
    turns = []
    for before, move, result in game.replay():
        seen = [before.legal_moves(), before.cells(move), before.preview, before.player]
        turns.append(
            f"{','.join(map(str, move))} {result.score:+} {digest([seen, result.as_dict()])}"
        )
    struck = game.rules.resolve(game.board, seed, put={(0, 1): "A"}, hit=[(1, 2), (2, 3)])
    end = ["/".join(game.board.rows()), game.scores, game.winner, game.reason]
    return {"start": start, "turns": turns, "end": end, "struck": digest(struck.as_dict())}


@pytest.mark.parametrize("share", range(SHARES))
@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.jsonl")), ids=lambda path: path.stem)
def test_a_random_ruleset_still_gives_the_same_game(path, share):
    lines = path.read_text("utf-8").splitlines()[share :: SHARES * (1 if COMPILED else 4)]
    assert lines
    for recorded in map(json.loads, lines):
        game = playthrough(recorded["rules"] | {"format": 1}, recorded["seed"])
        if (path.stem, recorded["seed"]) in ENDED_WRONGLY:
            assert all(map(str.__eq__, game["turns"], recorded["game"]["turns"]))
        elif (path.stem, recorded["seed"]) in SPREAD_WRONGLY:
            assert game["turns"][:5] == recorded["game"]["turns"][:5]
        else:
            assert game == recorded["game"], recorded["rules"]


def playable_games():
    for seed in count():
        data = random_ruleset(seed)
        with suppress(RulesetError, LimitError, rules_engine.BoardError):
            game = playthrough(data, seed)
            if game["turns"]:
                yield {"seed": seed, "rules": data, "game": game}


if __name__ == "__main__":
    with (FOLDER / f"{sys.argv[1]}.jsonl").open("x", encoding="utf-8") as file:
        for recorded in islice(playable_games(), GAMES):
            print(json.dumps(recorded, separators=(",", ":")), file=file)
