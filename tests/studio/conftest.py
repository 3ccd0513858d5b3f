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
from pages import Page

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
        tab.on(
            "request",
            lambda sent: sent.url.startswith((server, "data:")) or faults.append(sent.url),
        )
        tab.goto(url)
        return tab

    yield open_tab
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def visit(open_tab):
    def visit(studio, game=None, live=False, **options):
        tab = open_tab(studio.url, **options)
        page = Page(tab)
        if game:
            page[f"[data-game='{game}']"].click()
        page.settle()
        if page["#switch-time"].text_content() == "By turns" and not live:
            page.push("#switch-time")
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

    visit_site.address = f"http://127.0.0.1:{server.server_port}"
    visit_site.server = server
    yield visit_site
    server.shutdown()
    server.server_close()
