"""Frame times of published `puyo-versus` against each bot, at a phone's size. It needs Chromium."""

import statistics
import tempfile
from itertools import pairwise

from sites import browsing
from timing import report

import rules_engine
from rules_engine.publishing.site import publish

SECONDS = 30
# The left board is played by keys, from the page itself so that the driver takes no time.
WATCH = """async (seconds) => {
    const { LiveBoard } = await import(new URL("player/live-board.js", document.scripts[0].src));
    const [drawn, ticked, { show }] = [[], new Set(), LiveBoard.prototype];
    let isNew = false;
    LiveBoard.prototype.show = function (...news) {
        isNew = true;
        return show.apply(this, news);
    };
    const press = (code) => ["keydown", "keyup"].forEach((type) =>
        document.body.dispatchEvent(new KeyboardEvent(type, { code, bubbles: true })));
    const keys = ["AA ", "DDD ", "A ", "DD ", "WD "].flatMap((turn) => [...turn.padEnd(9, "-")]);
    press("Space");
    while (drawn.length < 60 * seconds && document.querySelector(".result").hidden) {
        drawn.push(await new Promise(requestAnimationFrame));
        if (isNew) ticked.add(drawn.at(-1));
        isNew = false;
        const key = drawn.length % 8 ? "-" : keys[(drawn.length / 8) % keys.length];
        if (key !== "-") press(key === " " ? "Space" : `Key${key}`);
    }
    return [drawn, [...ticked]];
}"""

with tempfile.TemporaryDirectory() as folder, browsing(folder) as (browser, address):
    publish({"versus": rules_engine.load("puyo-versus")}, "Puyo Versus", folder)
    for bot in ("Easy bot", "Harder bot"):
        with browser.new_context(viewport={"width": 390, "height": 664}) as context:
            tab = context.new_page()
            tab.goto(f"{address}?seed=1")
            tab.click("[data-action=menu]", timeout=120_000)
            tab.select_option(".menu select", label=bot)
            tab.keyboard.press("Escape")
            drawn, ticked = ([b - a for a, b in pairwise(t)] for t in tab.evaluate(WATCH, SECONDS))
        limit = 2 * statistics.median(drawn) + 0.5  # a browser rounds its times
        for what, times in (("drawn", drawn), ("with a new tick", ticked)):
            share = sum(time <= limit for time in times) / len(times)
            figures = f"{len(times):,} frames; the longest {max(times):.0f} ms"
            name = f"frames {what}, {bot.lower()}"
            report(name, figures, f"{share:.1%} within two intervals", "≥ 99%", share >= 0.99)
