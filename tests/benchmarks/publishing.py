"""How soon a published level can be played, beside the latest release. It needs Chromium."""

import subprocess
import sys
import tempfile
from pathlib import Path

from release import RELEASE, python_of
from sites import browsing
from timing import report

from support import EXAMPLES

ROUNDS = 8
# By the page's own clock, from the start of its navigation until a move can be made.
TIMER = """window.playable = new Promise((tell) => {
    const isReady = () => document.querySelector("#game[aria-busy=false]:not([hidden]) .tile");
    new MutationObserver(() => isReady() && tell(performance.now())).observe(document, {
        subtree: true, attributeFilter: ["aria-busy", "hidden"],
    });
})"""


def first_visit(browser, url):
    with browser.new_context() as context:
        tab = context.new_page()
        tab.add_init_script(TIMER)
        tab.goto(url)
        return tab.evaluate("playable") / 1000


with tempfile.TemporaryDirectory() as folder, browsing(folder) as (browser, address):
    sites = {"now": sys.executable, "then": python_of(RELEASE)}
    for name, python in sites.items():
        command = [python, "-P", "-m", "rules_engine", "publish", EXAMPLES / "level-2-jelly.toml"]
        subprocess.run([*command, Path(folder, name)], check=True, stdout=subprocess.DEVNULL)
    rounds = [[first_visit(browser, f"{address}{name}/") for name in sites] for _ in range(ROUNDS)]
    now, then = map(min, zip(*rounds, strict=True))
    figures = f"{now:.2f} s; {RELEASE} {then:.2f} s"
    report("a first visit", figures, f"{now / then:.2f}× the time", "≤ 0.5×", now / then <= 0.5)
    now, then = (
        sum(path.stat().st_size for path in Path(folder, name).rglob("*") if path.is_file())
        for name in sites
    )
    figures = f"{now / 1e6:.2f} MB; {RELEASE} {then / 1e6:.2f} MB"
    report("its download", figures, f"{now / then:.3f}× the size", "≤ 1×", now <= then)
