"""How soon a published level can be played, from a local server. It needs Chromium."""

import shutil
import tempfile
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import sync_playwright
from timing import report

import rules_engine
from rules_engine.publishing.site import publish

from support import EXAMPLES


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def first_visit(browser, url):
    with browser.new_context() as context:
        tab, start = context.new_page(), time.perf_counter()
        tab.goto(url)
        tab.wait_for_function("() => !document.getElementById('game').hidden", polling=100)
        return time.perf_counter() - start


with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    publish({"level": rules_engine.load(EXAMPLES / "level-2-jelly.toml")}, "Jelly", folder)
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    best, middle, _ = sorted(
        first_visit(browser, f"http://127.0.0.1:{server.server_port}/") for _ in range(3)
    )
    report("a first visit", f"{middle:.1f} s; best {best:.1f} s", "", "≤ 8 s", middle <= 8)
