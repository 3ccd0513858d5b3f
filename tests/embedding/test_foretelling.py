"""Nothing tells a player or a bot the future, and a save says what it was given."""

import json
import pickle

import pytest

import rules_engine
from rules_engine import IllegalMoveError, RulesEngineError

from support import PLAYABLE, ROOT, rules, run, tiny

QUEUE = ["RG", "BB", "YR"]


@pytest.mark.parametrize("name", PLAYABLE)
def test_a_view_is_json_and_the_same_whatever_is_to_come(name):
    game = rules(name).new_game(seed=987654321)
    game.autoplay(max_moves=3)
    for player in range(game.rules.players):
        view = game.view(player)
        assert view == json.loads(json.dumps(view)) == game.copy(seed=1).view(player)
        assert "987654321" not in json.dumps(view)
        assert (view["board"], view["scores"]) == (game.board.rows(), game.scores)


def test_a_view_has_no_hidden_counter_and_no_piece_that_only_a_rival_has_seen():
    counters = {"secret": {"hidden": True, "each": True}, "shown": 1}
    game = rules_engine.load({"extends": "puyo-versus", "counters": counters}).new_game(seed=1)
    game.play((0, 0))
    assert (
        {"shown"}
        <= game.view(0)["counters"].keys()
        <= game.counters.keys() - {"secret.0", "secret.1"}
    )
    ahead, behind = (board["preview"] for board in game.view(1)["boards"])
    assert ahead == behind[1:] == game.view(0)["boards"][0]["preview"][:-1]
    with pytest.raises(RulesEngineError, match="no player 2"):
        game.view(2)


def test_the_protocol_replies_with_views():
    text = 'extends = "puyo"\nscoring.step = "secret"\ncounters.secret = {start=4242, hidden=true}'
    calls = [
        ("version", {}), ("load", {"text": text}),
        ("new_game", {"rules": 1, "seed": 987654321, "board": "RRRR.."}),
        ("play", {"game": 2, "move": [5, 0]}), ("apply", {"game": 2}), ("undo", {"game": 2}),
        ("state", {"game": 2, "player": 0}), ("copy", {"game": 2}),
        ("resolve", {"rules": 1, "board": "RRRR.."}),
    ]  # fmt: skip
    lines = [json.dumps({"jsonrpc": "2.0", "id": 1, "method": m, "params": p}) for m, p in calls]
    version, _, *views, resolved = run("serve", stdin="\n".join(lines)).stdout.splitlines()
    assert json.loads(version)["result"]["protocol"] == 2
    for reply in views:
        assert "preview" in json.loads(reply)["result"]
        assert not any(leak in reply for leak in ("seed", "987654321", "secret", "step: 4242"))
    assert json.loads(resolved)["result"]["counters"]["secret"] == 4242


def test_a_copy_with_a_seed_has_no_way_back():
    game = rules("puyo").new_game(seed=987654321)
    game.autoplay(max_moves=4)
    copy = game.copy(seed=1)
    assert (copy.moves, copy.preview) == (game.moves, game.preview)
    with pytest.raises(IllegalMoveError, match="nothing to undo"):
        copy.undo()
    assert list(copy.replay()) == []
    for other in (rules_engine.load_game(copy.as_dict()), pickle.loads(pickle.dumps(copy))):
        assert (other.seed, other.moves, other.key()) == (1, game.moves, copy.key())
    assert "987654321" not in json.dumps(copy.as_dict())


@pytest.mark.parametrize(
    "bot", [{"type": "beam", "width": 30, "depth": 5}, {"type": "mcts", "iterations": 30}]
)
def test_a_hint_ignores_pieces_past_the_preview(bot):
    games = [
        rules("puyo").new_game(1, "RRGGBB", [*QUEUE, *[rest] * 3]) for rest in ("RR", "GG", "BB")
    ]
    assert len(games[0].preview) == len(QUEUE)
    assert len({game.suggest(game.rules.bot(**bot), seed=1) for game in games}) == 1
    assert len({json.dumps(game.copy(seed=1).as_dict()) for game in games}) == 1
    assert len(games[0].copy(seed=1).autoplay()) == 6


def test_a_bot_plays_on_where_chance_decides_what_is_legal():
    move = {"type": "act", "requires": "matches", "effects": [{"type": "spawn", "where": "origin"}]}
    ruleset, board = tiny("AA.", move=move)
    games = [ruleset.new_game(seed=seed, board=board) for seed in range(20)]
    assert {game.suggest("random") for game in games if not game.over} == {(2, 0)}


def reopened(game):
    game.autoplay(max_moves=2)
    return rules_engine.load_game(game.as_dict())


@pytest.mark.parametrize("name", PLAYABLE)
def test_a_fair_game_was_given_nothing(name):
    assert reopened(rules(name).new_game(seed=7)).given == []
    old = rules_engine.load_game(ROOT / "tests/fixtures/saves" / f"{name}.json")
    assert old.given == ["rules"] * (name == "blast")  # that one was saved under an earlier text


@pytest.mark.parametrize(
    ("name", "start", "given"),
    [
        ("candy", {"scores": [999_999]}, "scores"),
        ("candy", {"counters": {"moves_left": 99}}, "counters"),
        ("puyo", {"board": "RRR..."}, "board"),
        ("puyo", {"pieces": QUEUE}, "pieces"),
        ("tictactoe", {"player": 1}, "player"),
    ],
)
def test_what_a_start_was_given(name, start, given):
    assert reopened(rules(name).new_game(seed=7, **start)).given == [given]


def test_what_else_a_game_can_be_given():
    game = rules("puyo").new_game(seed=7)
    game.apply(hit=[(0, 0)])
    assert reopened(game).given == ["changes"]
    assert "position" in reopened(game.rules.resume(game.snapshot())).given
    assert "position" in reopened(game.copy(seed=1)).given
    assert rules_engine.load_game(ROOT / "tests/fixtures/defaults/reseeded.json").given == ["seed"]
    for overrides, given in [({"detectors.0.min": 3}, ["rules"]), ({"tiles.R.name": "rose"}, [])]:
        changed = rules_engine.load("puyo", overrides=overrides)
        assert reopened(changed.new_game(seed=7)).given == given


def test_replay_says_so(tmp_path):
    run(
        "play", "candy", "--seed=7", "--scores=999999", "--moves=", "--save=game.json", cwd=tmp_path
    )
    assert json.loads(run("replay", "game.json", "--json", cwd=tmp_path).stdout)["given"] == [
        "scores"
    ]
    assert "Given, not played: scores." in run("replay", "game.json", cwd=tmp_path).stdout
