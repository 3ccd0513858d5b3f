"""A real studio in another process, and real browsers."""

import json
import re
import shutil
import subprocess
import threading
from functools import partial
from http.client import HTTPConnection
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote

import pytest

import support

PROGRAMS = {
    "chromium": ["chromium", "chromium-browser", "google-chrome"],
    "firefox": ["firefox-esr", "firefox"],
}
# The channel drives an ordinary Firefox, and not Playwright's own build.
OPTIONS = {
    "chromium": {},
    "firefox": {"channel": "moz-firefox", "firefox_user_prefs": {"ui.prefersReducedMotion": 1}},
}


class Studio:
    def __init__(self, *args, port=0, cwd=None, **environment):
        command = [*support.COMMAND, "studio", *map(str, args)]
        command += [] if "BROWSER" in environment else ["--no-browser"]
        self.process = subprocess.Popen(
            command + ([] if port is None else ["--port", str(port)]),
            env=support.child_environment(**environment),
            cwd=cwd,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        address = re.search(
            r"http://127\.0\.0\.1:(\d+)/\?token=(\w+)", self.process.stdout.readline()
        )
        assert address, self.process.communicate()[1]
        self.url, self.port, self.token = address[0], int(address[1]), address[2]

    def request(self, path, body=None, **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=120)
        usual = {"Content-Type": "application/json", "Authorization": f"Bearer {self.token}"}
        connection.request("GET" if body is None else "POST", path, body, usual | headers)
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


@pytest.fixture(scope="session", autouse=True)
def own_secret(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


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
def browser(request):
    """Chromium, unless a test asks for both with `support.IN_BOTH_BROWSERS`."""
    api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    name = getattr(request, "param", "chromium")
    found = [*filter(None, map(shutil.which, PROGRAMS[name]))]
    if not found:
        pytest.skip(f"there is no {name} on PATH")
    api.expect.set_options(timeout=60_000)
    with api.sync_playwright() as playwright:
        yield getattr(playwright, name).launch(executable_path=found[0], **OPTIONS[name])


class Page:
    """The page as a designer handles it. `page["#id"]` is a locator."""

    def __init__(self, tab, ready="#workspace.loaded:not(:has([aria-busy=true]))"):
        self.tab, self.ready = tab, ready

    def __getitem__(self, selector):
        return self.tab.locator(selector)

    def settle(self):
        self.tab.wait_for_selector(self.ready)

    def view(self, name):
        self[f"nav [data-tab={name}]"].click()

    def edit(self, text):
        """And wait until it has been tried."""
        shown = self["#workspace"].get_attribute("data-tab")
        hidden = not self["#text"].is_visible()
        if hidden:
            self.view("source")
        self["#verdict"].evaluate("(verdict) => verdict.replaceChildren()")
        self["#text"].fill(text)
        self.tab.wait_for_selector("#verdict:not(:empty)")
        if hidden:
            self.view(shown)
        self.settle()

    def retype(self, selector, text):
        """In Firefox, Playwright's `fill` appends to what a number field holds."""
        self[selector].select_text()
        self.tab.keyboard.type(text)

    def text(self):
        self.settle()
        return self["#text"].input_value()

    def reload(self):
        self.tab.reload()
        self.settle()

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

    def drag(self, first, *rest, **options):
        self.tab.mouse.move(*self.point(*first))
        self.tab.mouse.down(**options)
        for cell in rest:
            self.tab.mouse.move(*self.point(*cell))
        self.tab.mouse.up(**options)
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
def open_tab(browser):
    """Any script error, or any request to another server, fails the test."""
    contexts, faults = [], []
    is_firefox = browser.browser_type.name == "firefox"
    # Firefox takes the narrow layout, so that a test in both browsers has both widths.
    usual = (
        {"viewport": {"width": 720, "height": 900}} if is_firefox else {"reduced_motion": "reduce"}
    )

    def open_tab(url, **options):
        contexts.append(browser.new_context(**usual | options))
        tab, server = contexts[-1].new_page(), re.match(r"http://[^/]+", url)[0]
        tab.set_default_timeout(90_000)
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on("request", lambda sent: server in sent.url or faults.append(sent.url))
        tab.goto(url)
        return tab

    yield open_tab
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def visit(open_tab):
    def visit(studio, game=None, **options):
        tab = open_tab(studio.url, **options)
        page = Page(tab)
        if game:
            page[f"[data-game='{game}']"].click()
        page.settle()
        return page

    return visit


@pytest.fixture
def visit_site(open_tab, tmp_path_factory):
    """From a plain file server, under a path. It knows no media type for WebAssembly."""

    class Handler(SimpleHTTPRequestHandler):
        def guess_type(self, path):
            return "text/plain" if path.endswith(".wasm") else super().guess_type(path)

        def log_message(self, *_):
            pass

    root = tmp_path_factory.getbasetemp()
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=root))
    threading.Thread(target=server.serve_forever, daemon=True).start()

    def visit_site(folder, query="", **options):
        path = quote(folder.relative_to(root).as_posix())
        tab = open_tab(f"http://127.0.0.1:{server.server_port}/{path}/{query}", **options)
        page = Page(tab, "#map:visible, #game[aria-busy=false]:visible")
        page.settle()
        return page

    yield visit_site
    server.shutdown()
    server.server_close()
