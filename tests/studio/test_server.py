"""What the studio's server allows and refuses."""

import json
import signal
import socket
import sys
import time

import pytest

import support

TEXT = '# mine\nextends = "puyo"\n'
VERSION = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "version"})


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "games" / "game.toml"
    path.parent.mkdir()
    path.write_text(TEXT)
    return path


def test_it_speaks_the_protocol_of_serve(bundled):
    lines = [
        json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
        for method, params in [("version", {}), ("load", {"text": "x ="}), ("state", {"gme": 1})]
    ]
    over_http = [bundled.request("/rpc", line).body.decode() for line in lines]
    assert over_http == support.run("serve", stdin="\n".join(lines)).stdout.splitlines()


def test_only_its_own_page_is_answered(bundled):
    for own in (f"localhost:{bundled.port}", "localhost:9000", "127.0.0.1", "[::1]:9000"):
        assert bundled.request("/rpc", VERSION, Host=own, Origin=f"http://{own}").status == 200
    assert bundled.request("/rpc", VERSION, Host="LocalHost:9000").status == 200
    for headers in (
        {"Host": f"other.invalid:{bundled.port}"},
        {"Host": "127.0.0.1.other.invalid"},
        {"Origin": "http://other.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ):
        assert bundled.request("/", **headers).status == 403
        assert bundled.request("/rpc", VERSION, **headers).status == 403
    for media_type, status in [("text/plain", 415), ("Application/JSON ; charset=UTF-8", 200)]:
        assert bundled.request("/rpc", VERSION, **{"Content-Type": media_type}).status == status
    assert "default-src 'self'" in bundled.request("/").getheader("Content-Security-Policy")


def test_only_the_pages_files_are_served(bundled):
    assert bundled.request("/main.js").getheader("Content-Type").startswith("text/javascript")
    for path in ("/../server.py", "/..%2fserver.py", "/server.py"):
        assert bundled.request(path).status == 404


def test_an_oversized_request_gets_a_message(bundled):
    assert "at most 8,000,000 bytes" in bundled.error("load", text="#" * 8_000_000)


def test_no_request_reads_a_file_elsewhere(start, bundled, file, tmp_path):
    private = tmp_path / "private.toml"
    private.write_text("hidden_word = 1")
    (file.parent / "notes.txt").write_text("hidden_word = 1")
    (file.parent / "base.toml").write_text('extends = "columns"')
    studio = start(file)
    for each in (studio, bundled):
        for name in (str(private), "../private.toml", "notes.txt"):
            text = f"extends = {json.dumps(name)}"
            for message in (
                each.error("load", ruleset=name),
                each.error("load", text=text),
                each.error("studio.open", text=text),
                each.error("studio.add_example", text=text, board="R"),
                each.error("studio.bundled", name=name),
                each.error("load_game", save=json.dumps(name)),
            ):
                assert "hidden_word" not in message
    assert studio.call("load", text='extends = "base.toml"')["height"] == 15


def test_the_parent_named_at_the_start_may_be_anywhere(start, file, tmp_path):
    (tmp_path / "base.toml").write_text('extends = "columns"')
    file.write_text('extends = "../base.toml"')
    assert start(file).call("studio.open", text=file.read_text())["height"] == 15


def test_a_plugins_own_ruleset_is_not_loaded_by_name_while_it_is_edited(start, file):
    plugin = file.with_name("offer.py")
    plugin.write_text(
        "from rules_engine import hookimpl\n"
        f"@hookimpl\ndef register_rulesets():\n    return {{'mine': {str(file)!r}}}\n"
    )
    assert "loads only text" in start(file, "--plugin", plugin).error("load", ruleset="mine")


def test_it_writes_its_file_but_never_over_a_newer_change(start, file):
    file.write_bytes(TEXT.replace("\n", "\r\n").encode())
    studio = start(file)
    first = studio.call("studio.poll")["version"]
    second = studio.call("studio.write", text="# one\n", version=first)["version"]
    assert file.read_bytes() == b"# one\r\n"
    assert "text" not in studio.call("studio.poll", version=second)
    file.write_text("# theirs\n")
    assert "changed on disk" in studio.error("studio.write", text="# two\n", version=second)
    assert file.read_text() == studio.call("studio.poll", version=second)["text"] == "# theirs\n"
    assert list(file.parent.iterdir()) == [file]
    file.unlink()
    assert "No such file" in studio.call("studio.poll")["unreadable"]
    studio.call("studio.write", text="# back\n", version=second)
    assert file.read_text() == "# back\n"


def test_a_read_only_file_is_never_written(start, file):
    file.chmod(0o444)
    studio = start(file)
    version = studio.call("studio.poll")["version"]
    assert "it is read-only" in studio.error("studio.write", text="# one\n", version=version)
    assert [path.read_text() for path in file.parent.iterdir()] == [TEXT]


def test_a_bundled_ruleset_is_never_written(start):
    assert "writes none" in start("puyo").error("studio.write", text="", version="")


def test_a_port_in_use(start):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = support.run("studio", "--no-browser", "--port", port)
    assert done.returncode == 2
    assert f"cannot listen on port {port}" in done.stderr
    first, second = start(port=None), start(port=None)
    assert first.port != second.port
    assert second.call("version")["protocol"] == 2


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["pyuo"], "did you mean 'puyo'"),
        (["docs/no"], "no such file"),
        (["--port", "70000"], "0 to 65535"),
    ],
)
def test_bad_arguments(bundled, args, message):
    done = support.run("studio", "--no-browser", *args)
    assert done.returncode == 2
    assert message in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="it sends SIGINT")
def test_ctrl_c_stops_it_in_the_middle_of_a_simulation(start):
    studio = start()
    rules = studio.call("load", ruleset="tictactoe")["rules"]
    studio.call("studio.simulate", rules=rules, games=10**9, bots=["random"])
    while not studio.call("studio.progress")["summary"]:
        time.sleep(0.05)
    studio.process.send_signal(signal.SIGINT)
    # The pipes close only when the workers, which share them, have gone too.
    assert "Traceback" not in studio.process.communicate(timeout=60)[1]
    assert studio.process.returncode == 130
