"""What earlier releases stored. Never rewrite these files: they are the promise."""

import json
import pickle

import pytest

import rules_engine
from rules_engine import SaveError, load_game
from rules_engine.core.play.saves import checksum

from support import ROOT, rules, run

FIXTURES = ROOT / "tests" / "fixtures"
SNAPSHOTS = (FIXTURES / "snapshots" / "87707d3.jsonl").read_text("utf-8").splitlines()
MENDED = sorted(FIXTURES.glob("mended/*"))
WHOLE = [path for name in ("saves", "resumed", "defaults") for path in FIXTURES.glob(f"{name}/*")]


def stored(path):
    return json.loads(path.read_text("utf-8"))


def named(path):
    return f"{path.parent.name}/{path.stem}"


def position(game):
    seen = {"boards": [board.rows() for board in game.boards], "path": [*map(list, game.path)]}
    return seen | {
        key: getattr(game, key) for key in "scores counters player preview reason".split()
    }


def assert_stands_as_stored(game, save):
    end = save["outcome"]
    assert [board.rows() for board in game.boards] == [b["board"] for b in end.get("boards", [end])]
    assert (game.scores, game.over, game.winner) == (end["scores"], end["over"], end["winner"])
    assert game.counters.items() >= end["counters"].items()
    assert game.moves == [tuple(move) for move in save["moves"] if isinstance(move, list)]


@pytest.mark.parametrize("path", sorted(WHOLE), ids=named)
def test_an_old_save_replays_and_is_written_in_the_newest_format(path):
    game = load_game(path)
    assert game.unverified is None
    assert_stands_as_stored(game, stored(path))
    again = game.as_dict()
    assert (again["saved_game"], again["rules"].get("format")) == (3, None)
    assert again["moves"] == stored(path)["moves"]
    assert load_game(again).key() == game.key()


@pytest.mark.parametrize("path", MENDED, ids=named)
def test_one_that_a_mended_fault_shaped_opens_unverified_and_stays_so(path):
    with pytest.warns(UserWarning, match="not verified"):
        game = load_game(path)
    assert_stands_as_stored(game, stored(path))
    assert game.player == len(game.moves) % game.rules.players
    game.autoplay(max_moves=2)
    with pytest.warns(UserWarning, match="not verified"):
        again = load_game(game.as_dict())
    assert (again.key(), again.moves) == (game.key(), game.moves)
    assert again.unverified == game.unverified == game.copy(seed=1).unverified


def test_the_command_says_why_and_does_not_verify():
    done = run("replay", FIXTURES / "mended" / "counter-named-x.json", "--json")
    assert (done.returncode, json.loads(done.stdout)["verified"]) == (1, False)
    assert "counters.n.turn: 'x' is ambiguous" in done.stderr
    done = run("replay", FIXTURES / "mended" / "settle-on-a-counter.json")
    assert "Not verified" in done.stdout
    assert "it replays to board" in done.stderr


def test_a_forged_old_save_is_never_verified():
    save = stored(FIXTURES / "saves" / "puyo.json")
    save["outcome"]["scores"] = [999_999]
    with pytest.raises(SaveError, match="edited"):
        load_game(save)
    with pytest.warns(UserWarning, match="replays to scores"):
        assert load_game(save | {"checksum": checksum(save)}).unverified


@pytest.mark.parametrize("line", SNAPSHOTS, ids=lambda line: line[9:40].split(",")[0])
def test_an_old_snapshot_resumes_under_todays_text_and_plays_on_under_its_own(line, monkeypatch):
    monkeypatch.chdir(FIXTURES)
    case = json.loads(line)
    is_named = isinstance(case["rules"], str)
    today = (rules if is_named else rules_engine.load)(case["rules"])
    for ruleset in [today, *[pickle.loads(pickle.dumps(today))] * (case["rules"] == "tetrominoes")]:
        game = ruleset.resume(case["snapshot"])
        now, then = position(game), case["position"]
        now["preview"] = now["preview"][: len(then["preview"])]
        now["counters"] = {name: now["counters"][name] for name in then["counters"]}
        assert now == then
        assert ruleset.resume(game.snapshot()).key() == game.key()
    own = case["rules"] if isinstance(case["rules"], dict) else {"extends": case["rules"]}
    game = rules_engine.load(own | {"format": 1}).resume(case["snapshot"])
    for move in case["moves"]:
        game.play(move)
    assert position(game) == case["end"]


def test_an_old_snapshot_fits_rules_whose_zeros_are_written_out_and_a_jam_is_a_loss():
    for line in (FIXTURES / "snapshots" / "87707d3-mended.jsonl").read_text("utf-8").splitlines():
        case = json.loads(line)
        game = rules_engine.load(case["rules"] | {"format": 1}).resume(case["snapshot"])
        assert (game.board.rows(), game.scores) == (case["board"], case["scores"])
        assert (game.outcome and game.outcome.kind) == ("loss" if case["over"] else None)


def test_an_old_snapshot_of_a_puzzle_link_resumes():
    for line in (FIXTURES / "snapshots" / "87707d3-links.jsonl").read_text("utf-8").splitlines():
        case = json.loads(line)
        game = rules("puyo").new_game(1, case["link"]).rules.resume(case["snapshot"])
        assert (game.board.rows(), game.preview) == (case["board"], case["preview"])


def test_an_old_snapshot_is_still_checked():
    snapshot = json.loads(SNAPSHOTS[0])["snapshot"]
    with pytest.raises(SaveError, match="other rules"):
        rules("puyo").resume(snapshot)
    with pytest.raises(SaveError, match="cut short"):
        rules("2048").resume(snapshot | {"state": snapshot["state"][:-4]})
