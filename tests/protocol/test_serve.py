"""`rules-engine serve`, driven from this process as a game engine would drive it."""

import json
import re
import subprocess
from contextlib import contextmanager

import pytest

import rules_engine
from rules_engine.loading.plugins.catalog import Catalog
from rules_engine.protocol.live import LiveSession
from rules_engine.support import limits

import support

NOISY_PLUGIN = """
import os, sys
from rules_engine import Detector, hookimpl
print("importing")

class Noisy(Detector):
    def detect(self, board):
        print("printing", repr(sys.stdin.read()))
        os.write(1, b"writing\\n")
        if board[0, 0] == "B":
            raise KeyError("broken")
        if board[0, 0] == "C":
            sys.exit(3)
        return []

@hookimpl
def register_detectors():
    return {"noisy": Noisy}
"""
NOISY_RULES = """
tiles = "ABC"
board = { width = 2, height = 1 }
detectors = [{ type = "noisy" }]
move = { type = "place" }
"""


class Client:
    def __init__(self, process):
        self.process = process

    def send(self, line):
        self.process.stdin.write((line if isinstance(line, bytes) else line.encode()) + b"\n")
        self.process.stdin.flush()

    def exchange(self, line):
        self.send(line)
        return json.loads(self.process.stdout.readline())

    def reply(self, method, **params):
        reply = self.exchange(json.dumps(request(method, id="call", params=params)))
        assert (reply["jsonrpc"], reply["id"]) == ("2.0", "call")
        return reply

    def __call__(self, method, **params):
        reply = self.reply(method, **params)
        assert "error" not in reply, reply
        return reply["result"]

    def error(self, method, **params):
        return self.reply(method, **params)["error"]

    def start(self, name, **params):
        return self("new_game", rules=self("load", ruleset=name)["rules"], **params)["game"]


def request(method, **more):
    return {"jsonrpc": "2.0", "method": method, **more}


@contextmanager
def serving(*args):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    command = [*support.COMMAND, "serve", *args]
    with subprocess.Popen(command, env=support.child_environment(), **pipes) as process:
        client = Client(process)
        yield client
        unread, client.stderr = process.communicate(timeout=60)
    assert (process.returncode, unread) == (0, b"")


@pytest.fixture(scope="module")
def call():
    with serving() as client:
        yield client


@pytest.mark.parametrize("name", support.PLAYABLE + support.LEVELS)
def test_a_hosted_game_is_the_same_as_a_local_one(call, name):
    local, game = support.rules(name).new_game(seed=5), call.start(name, seed=5)
    for _ in range(4):
        moves = call("legal_moves", game=game)["moves"]
        assert moves == [list(move) for move in local.legal_moves()]
        cells = call("cells", game=game, move=moves[-1])["cells"]
        assert cells == [list(cell) for cell in local.cells(moves[-1])]
        played = call("play", game=game, move=moves[-1])
        mover = played.get("boards", [played] * 16)[local.player]
        turn = local.play(moves[-1]).as_dict() | {"counters": local.view(0)["counters"]}
        assert turn.items() <= (played | mover).items()
        assert local.rules.board(played["grid"]).rows() == local.board.rows()
        assert (played["scores"], played["preview"]) == (local.scores, [*map(list, local.preview)])


def test_undo_and_refused_moves_leave_the_state_as_it_was(call):
    game = call.start("puyo", seed=1)
    before = call("state", game=game)
    call("play", game=game, move=[0, 0])
    assert call("undo", game=game) == before
    error = call.error("play", game=game, move=[9, 9])
    assert (error["code"], error["data"]["type"]) == (4, "IllegalMoveError")
    assert "nothing to undo" in call.error("undo", game=game)["message"]
    assert call("state", game=game) == before


def test_a_save_is_text_that_another_process_and_the_library_open(call, tmp_path):
    game = call.start("puyo", seed=2)
    call("play", game=game, move=[1, 1])
    assert call("apply", game=game, put=[[5, 0, "#"]])["grid"][12][5] == "#"
    save, state = call("save", game=game)["save"], call("state", game=game)
    with serving() as other:
        opened = other("load_game", save=save)
        assert (state | {"game": opened["game"]}).items() <= opened.items()
        assert other("new_game", rules=opened["rules"])["scores"] == [0]
    (tmp_path / "save.json").write_text(save)
    assert rules_engine.load_game(tmp_path / "save.json").board.rows() == state["board"]
    for wrong in (save[:-9], save.replace('"seed": 2', '"seed": 3'), f'"{tmp_path}/save.json"'):
        assert call.error("load_game", save=wrong)["data"]["type"] == "SaveError"


def test_a_host_with_its_own_board(call):
    rules = call("load", ruleset="puyo", overrides={"detectors.0.min": 3})["rules"]
    matches = call("detect", rules=rules, board=[[1, 1, 1, 0, 0, 0]], at=[0, 12])["matches"]
    assert [match["cells"] for match in matches] == [[[0, 12], [1, 12], [2, 12]]]
    result = call(
        "resolve", rules=rules, board="RR...G", put=[[2, 0, "R"]], counters={"leftover": 45}
    )
    assert (result["score"], result["counters"]["nuisance"]) == (30, 1)
    assert call("resolve", rules=rules, board="G.....", hit=[[0, 12]])["board"][12] == "......"


def test_a_dragged_tile_leaves_the_turn_unfinished(call):
    game = call.start("pad", seed=1)
    moves = [[0, 0], [1, 0], [1, 0]]
    assert [call("play", game=game, move=move)["mid_turn"] for move in moves] == [True, True, False]


def test_a_bot_suggests_a_legal_move(call):
    game = call.start("tictactoe", board="XOX/OXO/OX.")
    assert call("suggest", game=game, bot="random") == {"move": [2, 2]}
    assert "unknown bot" in call.error("suggest", game=game, bot="oracle")["message"]


def test_text_loads_and_its_faults_have_lines(call):
    loaded = call("load", text="extends: puyo\ntiles: {R: {data: {n: [1]}}}", format="yaml")
    assert (loaded["width"], loaded["tiles"][0]["data"]) == (6, {"n": [1]})
    error = call.error("load", text='extends = "puyo"\n[board]\nwidth = 0')
    assert [(p["key"], p["line"]) for p in error["data"]["problems"]] == [("board.width", 3)]


def test_a_game_outlives_its_closed_ruleset(call):
    rules = call("load", ruleset="tictactoe")["rules"]
    game = call("new_game", rules=rules)["game"]
    assert "no game is open" in call.error("state", game=rules)["message"]
    call("close", handle=rules)
    assert call("play", game=game, move=[0, 0])["player"] == 1
    call("close", handle=game)
    assert call.error("state", game=game)["code"] == -32602
    assert call.error("close", handle=game)["code"] == -32602


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("{", -32700),
        (b"\xff\xfe", -32700),
        pytest.param("[" * 200_000, -32700, id="deep"),
        pytest.param("9" * 5000, -32600, id="long number"),
        ('{"jsonrpc": "2.0", "method": "version", "id": NaN}', -32700),
        ('{"method": "version", "id": 1e999}', -32600),
        ("[]", -32600),
        ("7", -32600),
        ('{"method": "version", "id": 1}', -32600),
        ('{"jsonrpc": "2.0", "method": 1}', -32600),
        (json.dumps(request("version", id=[1])), -32600),
        (json.dumps(request("version", id=1, params="x")), -32600),
        (json.dumps(request("hold", id=1)), -32601),
        (json.dumps(request("studio.file", id=1)), -32601),
        (json.dumps(request("load", id=1)), -32602),
        (json.dumps(request("load", id=1, params=["puyo"])), -32602),
        (json.dumps(request("state", id=1, params={"game": None})), -32602),
        (json.dumps(request("state", id=1, params={"game": True})), -32602),
        (json.dumps(request("load", id=1, params={"ruleset": "a\0b"})), 2),
        (json.dumps(request("load", id=1, params={"text": 'name = "\ud800"'})), 2),
    ],
)
def test_a_bad_line_gets_an_error_and_the_process_goes_on(call, line, code):
    assert call.exchange(line)["error"]["code"] == code
    assert call("version") == {"protocol": 2, "engine": rules_engine.__version__}


def test_an_overlong_line_gets_one_error(call):
    assert call.exchange(b"x" * (limits.MAX_FILE_BYTES + 9))["error"]["code"] == 6
    assert call("version")["protocol"] == 2


def test_notifications_and_blank_lines_get_no_reply_and_a_batch_gets_a_list(call):
    for silent in (request("version"), request("nothing"), [request("version")]):
        call.send(json.dumps(silent))
    call.send(" \r")
    replies = call.exchange(json.dumps([request("version", id=0), request("version"), 5]))
    assert [(r["id"], "result" in r) for r in replies] == [(0, True), (None, False)]


@pytest.mark.parametrize("number", ["1e999", "-1e999", pytest.param("9" * 5000, id="long")])
def test_a_number_out_of_range_fails_only_its_own_request(call, number):
    rules = call("load", ruleset="puyo")["rules"]
    batch = [
        request("new_game", id=1, params={"rules": rules, "seed": "N"}),
        request("load", id=2, params={"ruleset": "puyo", "overrides": {"a": [{"b": "N"}]}}),
        request("version", id=3),
    ]
    replies = call.exchange(json.dumps(batch).replace('"N"', number))
    assert [reply.get("error", {}).get("code") for reply in replies] == [-32602, -32602, None]


def test_the_habits_of_other_languages_are_accepted(call):
    game = call.start("tictactoe", seed=None)
    assert call("play", game=float(game), move=[1.0, 1.0])["board"][1] == ".X."
    assert call.error("play", game=game, move=[0.5, 0])["code"] == -32602
    assert call.exchange("\ufeff" + json.dumps(request("version", id="○")) + "\r")["id"] == "○"


def test_a_plugin_cannot_disturb_the_stream(tmp_path):
    (tmp_path / "noisy.py").write_text(NOISY_PLUGIN)
    with serving("--plugin", tmp_path / "noisy.py") as call:
        rules = call("load", text=NOISY_RULES)["rules"]
        assert call("detect", rules=rules, board="AA") == {"matches": []}
        assert "noisy.py:11" in call.error("detect", rules=rules, board="BA")["message"]
        assert "SystemExit" in call.error("detect", rules=rules, board="CA")["message"]
        save = call("save", game=call("new_game", rules=rules)["game"])["save"]
        assert call("load_game", save=save)["board"] == [".."]
    assert call.stderr.split(b"\n")[:3] == [b"importing", b"printing ''", b"writing"]


def test_no_message_loads_code(call, tmp_path):
    plugin, trace = tmp_path / "code.py", tmp_path / "ran"
    plugin.write_text(f"open({str(trace)!r}, 'w')")
    assert call.error("load", ruleset="puyo", plugins=[str(plugin)])["code"] == -32602
    call.reply("load", ruleset="puyo", overrides={"plugins": [str(plugin)]})
    call.error("load", ruleset=str(plugin))
    assert not trace.exists()


def test_the_manual_lists_every_method_and_its_exchange_is_real():
    manual = (support.ROOT / "docs" / "protocol.md").read_text("utf-8")
    assert re.findall(r"(?m)^\| `(\w+)\(", manual) == list(LiveSession(Catalog()).methods())
    sent, shown = re.findall(r"(?m)^--> (.*)", manual), re.findall(r"(?m)^<-- (.*)", manual)
    replies = support.run("serve", stdin="\n".join(sent)).stdout.splitlines()
    assert sent
    for reply, expected in zip(replies, shown, strict=True):
        assert re.fullmatch(".*".join(map(re.escape, expected.split("…"))), reply), reply


def test_an_id_comes_back_as_it_was_written_and_null_params_are_none():
    ids = ["1e400", "1.2345678901234567890e25", "9" * 5000, "9007199254740993", "1.0"]
    lines = [f'{{"jsonrpc":"2.0","id":{each},"method":"version","params":null}}' for each in ids]
    replies = support.run("serve", stdin="\n".join(lines)).stdout.splitlines()
    assert [reply.split(',"result"')[0].split('"id":')[1] for reply in replies] == ids


def test_events_can_be_turned_off():
    calls = [
        request("load", id=1, params={"ruleset": "puyo"}),
        request("resolve", id=2, params={"rules": 1, "board": "RRRR..", "events": False}),
        request("new_game", id=3, params={"rules": 1, "events": False}),
        request("play", id=4, params={"game": 2, "move": [0, 0]}),
    ]
    replies = json.loads(support.run("serve", stdin=json.dumps(calls)).stdout)
    assert [replies[1]["result"][key] for key in ("score", "steps")] == [40, []]
    assert replies[3]["result"]["opening"] == []


def test_a_game_starts_anywhere_and_is_copied_and_resumed(call):
    rules = call("load", ruleset="connect-four")["rules"]
    state = call("new_game", rules=rules, board="X......", player="auto", scores=[0, 4])
    assert (state["player"], state["scores"]) == (1, [0, 4])
    snapshot = call("snapshot", game=state["game"])["snapshot"]
    copy = call("copy", game=state["game"])
    call("set_events", game=state["game"], events=False)
    assert call("play", game=state["game"], move=[0])["opening"] == []
    for other in (copy, call("resume", rules=rules, snapshot=snapshot)):
        assert call("state", game=other["game"]) == state | {"game": other["game"]}
        assert call("play", game=other["game"], move=[0])["opening"][0]["tile"] == "O"


def test_a_host_sets_counters_advances_pieces_and_steps_a_chain(call):
    candy = call("load", ruleset="candy")["rules"]
    lost = call("new_game", rules=candy, counters={"moves_left": 0})
    assert lost["over"]
    assert not call("apply", game=lost["game"], counters={"moves_left": 5})["over"]
    rules = call("load", ruleset="puyo")["rules"]
    state = call("new_game", rules=rules)
    assert call("apply", game=state["game"], advance=1)["preview"][0] == state["preview"][1]
    first = call("resolve", rules=rules, board="G...../RGGG../RRR...", steps=1)
    last = call("resolve", rules=rules, board=first["board"], steps=1, resume=first["resume"])
    assert [(r["score"], r["finished"]) for r in (first, last)] == [(40, False), (320, True)]
    assert last["resume"] is None
