"""The token keeps other users out, and costs its owner nothing."""

import json
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

import support

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it uses Linux's folders and modes")

TEXT = 'name = "Private"\nextends = "tictactoe"\n'


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "my.toml"
    path.write_text(TEXT)
    return path


def test_nothing_is_read_or_written_without_it(start, bundled, file):
    studio = start(file)
    write = {"text": "", "version": studio.call("studio.poll")["version"]}
    proof = studio.request("/rpc", "", Authorization="").getheader("Studio-Proof")
    for wrong in ("", "Bearer", "Bearer é", f"Bearer {bundled.token}", f"Bearer {proof}"):
        for method, params in [("studio.poll", {}), ("studio.write", write)]:
            body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
            response = studio.request("/rpc", body, Authorization=wrong)
            assert (response.status, b"Private" in response.body) == (401, False)
    assert file.read_text() == TEXT
    assert studio.token.encode() not in studio.request("/", Authorization="").body


@on_linux
def test_it_outlasts_a_restart_unless_others_could_read_it(start, tmp_path):
    first = start(XDG_STATE_HOME=str(tmp_path))
    first.stop()
    secret = tmp_path / "rules-engine" / "studio-secret"
    for mode, same in [(0o600, True), (0o644, False)]:
        secret.chmod(mode)
        again = start(port=first.port, XDG_STATE_HOME=str(tmp_path))
        again.stop()
        assert (again.token == first.token, secret.stat().st_mode & 0o777) == (same, 0o600)
    assert start(XDG_STATE_HOME=str(secret)).call("version")  # nowhere to keep one


@on_linux
def test_it_is_on_no_command_line(start, tmp_path):
    program, given = tmp_path / "browser", tmp_path / "given"
    program.write_text(f'#!/bin/sh\necho "$@" > {given}.part && mv {given}.part {given}')
    program.chmod(0o700)
    studio = start(BROWSER=str(program))
    deadline = time.monotonic() + 30
    while not given.exists() and time.monotonic() < deadline:
        time.sleep(0.02)
    assert studio.token not in given.read_text()
    page = Path(url2pathname(urlsplit(given.read_text().strip()).path))
    assert studio.url in page.read_text()
    assert page.stat().st_mode & 0o777 == 0o600
    studio.stop()
    assert not page.exists()


@support.IN_BOTH_BROWSERS
def test_a_visitor_is_told_until_the_browser_has_it(open_tab, start, file):
    studio = start(file)
    bare = studio.url.partition("?")[0]
    tab = open_tab(bare)
    expect(tab.locator("#no-token")).to_be_visible()
    other = tab.context.new_page()
    other.goto(studio.url)
    expect(tab.locator("h1")).to_have_text("Private")
    other.wait_for_function("() => !location.search")
    other.goto(f"{bare}?token=wrong")
    expect(other.locator("#no-token")).to_be_visible()
    tab.reload()
    expect(tab.locator("h1")).to_have_text("Private")
    assert tab.evaluate("document.cookie") == ""


def test_a_tab_tells_a_stranger_on_its_port_nothing_and_then_carries_on(visit, start, file):
    heard = []

    class Stranger(BaseHTTPRequestHandler):
        def do_POST(self):
            heard.append((self.headers, self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b'{"result": {"run": "1", "subject": "another"}}')

        def log_message(self, *_):
            pass

    first = start(file)
    page = visit(first)
    page.click((1, 1))
    first.stop()
    expect(page["#offline"]).to_be_visible()
    with ThreadingHTTPServer(("127.0.0.1", first.port), Stranger) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        expect(page["#locked"]).to_be_visible()
        page.edit(TEXT + "# edited\n")
        server.shutdown()
    again = start(file, port=first.port)
    for headers, body in heard:
        assert (body, first.token in str(headers)) == (b"", False)
        assert again.request("/rpc", "", Authorization=headers["Authorization"]).status == 401
    expect(page["#verdict"]).not_to_contain_text("printed")
    expect(page[".banner:visible"]).to_have_count(0)
    page.tab.keyboard.press("Control+s")
    expect(page["#saved"]).to_have_text("Saved")
    assert file.read_text() == TEXT + "# edited\n"
    page.settle()
    page.click((0, 0))
    assert page.drawn() == "O../.X./..."
