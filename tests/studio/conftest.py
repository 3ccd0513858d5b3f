"""A real studio in another process, and real Chromium."""

import json
import re
import shutil
import subprocess
from http.client import HTTPConnection

import pytest

import support


class Studio:
    def __init__(self, *args, port=0):
        command = [*support.COMMAND, "studio", *map(str, args), "--no-browser"]
        self.process = subprocess.Popen(
            command + ([] if port is None else ["--port", str(port)]),
            env=support.child_environment(),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        address = re.search(r"http://127\.0\.0\.1:(\d+)/", self.process.stdout.readline())
        assert address, self.process.communicate()[1]
        self.url, self.port = address[0], int(address[1])

    def request(self, path, body=None, **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=120)
        headers = {"Content-Type": "application/json"} | headers
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    def reply(self, method, **params):
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        return json.loads(self.request("/rpc", json.dumps(request)).body)

    def call(self, method, **params):
        reply = self.reply(method, **params)
        assert "error" not in reply, reply
        return reply["result"]

    def error(self, method, **params):
        return self.reply(method, **params)["error"]["message"]

    def stop(self):
        if self.process.returncode is None:
            self.process.terminate()
            assert "Traceback" not in self.process.communicate(timeout=60)[1]


@pytest.fixture(scope="session")
def bundled():
    """A studio with no file."""
    pytest.importorskip("starlette", reason="the studio extra is not installed")
    studio = Studio()
    yield studio
    studio.stop()


@pytest.fixture
def start():
    pytest.importorskip("starlette", reason="the studio extra is not installed")
    started = []

    def start(*args, **options):
        started.append(Studio(*args, **options))
        return started[-1]

    yield start
    for studio in started:
        studio.stop()


# By module, since Playwright keeps an event loop running that other tests would trip over.
@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    found = [*filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))]
    if not found:
        pytest.skip("there is no Chromium on PATH")
    api.expect.set_options(timeout=60_000)
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found[0])


class Page:
    """The page as a designer handles it. `page["#id"]` is a locator."""

    def __init__(self, tab):
        self.tab = tab

    def __getitem__(self, selector):
        return self.tab.locator(selector)

    def settle(self):
        self.tab.wait_for_selector("#workspace.loaded:not(:has([aria-busy=true]))")

    def view(self, name):
        self[f"nav [data-tab={name}]"].click()

    def edit(self, text):
        self["#text"].fill(text)

    def point(self, x, y):
        """Where a cell of the visible board is in the window."""
        return self[".board:visible"].evaluate(
            """(board, [x, y]) => {
                const at = new DOMPoint(x * 100 + 50, y * 100 + 50);
                const { x: left, y: top } = at.matrixTransform(board.getScreenCTM());
                return [left, top];
            }""",
            [x, y],
        )

    def click(self, *cells, **options):
        for cell in cells:
            self.tab.mouse.click(*self.point(*cell), **options)
        self.settle()

    def drag(self, first, *rest):
        self.tab.mouse.move(*self.point(*first))
        self.tab.mouse.down()
        for cell in rest:
            self.tab.mouse.move(*self.point(*cell))
        self.tab.mouse.up()
        self.settle()

    def paste(self, board):
        self.view("inspect")
        self["#board-text"].fill(board)
        self.settle()

    def play_from(self, board):
        self.paste(board)
        self["#to-play"].click()
        self["#play"].wait_for()
        self.settle()

    def drawn(self):
        """The visible board's tiles as rows joined by /, less the empty rows on top."""
        self.settle()
        rows = self[".board:visible"].evaluate(
            """(board) => {
                const { width, height } = board.viewBox.baseVal;
                const grid = [...Array(height / 100)].map(() => Array(width / 100).fill(""));
                for (const tile of board.querySelectorAll(".tiles .tile")) {
                    const [x, y] = tile.style.translate.match(/\\d+/g).map((n) => (n - 50) / 100);
                    grid[y][x] += tile.dataset.symbol;
                }
                return grid.map((row) => row.map((symbol) => symbol || ".").join(""));
            }"""
        )
        return re.sub(r"^(\.+/)+", "", "/".join(rows))


@pytest.fixture
def visit(browser):
    """Opens a studio's page. Any script error, or any request elsewhere, fails the test."""
    contexts, faults = [], []

    def visit(studio, game=None, **options):
        contexts.append(browser.new_context(**{"reduced_motion": "reduce"} | options))
        tab = contexts[-1].new_page()
        tab.set_default_timeout(60_000)
        tab.on("pageerror", faults.append)
        tab.on("request", lambda sent: studio.url[:-1] in sent.url or faults.append(sent.url))
        tab.goto(studio.url)
        page = Page(tab)
        if game:
            page[f"[data-game='{game}']"].click()
        page.settle()
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
