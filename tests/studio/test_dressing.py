"""Looks, sounds and languages on a page."""

import shutil
import zipfile

import pytest

import rules_engine

import support
from pages import PHONE, Page

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect
pytestmark = pytest.mark.browser

LISTEN = """() => {
    window.heard = [];
    for (const kind of [OscillatorNode, AudioBufferSourceNode]) {
        const { start } = kind.prototype;
        kind.prototype.start = function (...when) {
            heard.push(this.frequency?.value ?? (this.loop ? "music" : "file"));
            return start.apply(this, when);
        };
    }
}"""
CALL_OUTS = """() => {
    window.calls = [];
    const note = (node) => node.matches?.(".call-out") && calls.push(node.textContent);
    new MutationObserver((changes) => changes.forEach((change) => change.addedNodes.forEach(note)))
        .observe(document.body, { childList: true, subtree: true });
}"""
DRAWN = """async (games) => {
    const { tilePainter } = await import("./tiles.js");
    const colourless = (tile) => tile.innerHTML
        .replace(/<text class="letter".*?text>| (fill|stroke)="#\\w+"/g, "");
    return games.filter((rules) => {
        const paint = tilePainter(rules);
        const shown = rules.tiles.filter((tile) => !tile.hole && !tile.links.length && !tile.kind);
        const alike = shown.length - new Set(shown.map((t) => colourless(paint(t.symbol)))).size;
        return alike && !rules.shapes && paint.look !== "stones";
    }).map(({ id }) => id);
}"""


def test_tiles_differ_without_colour(visit, bundled):
    """Stones are black and white, and colour means nothing in a game of shapes."""
    games = bundled.call("studio.gallery")["games"]
    assert visit(bundled, "puyo").tab.evaluate(DRAWN, games) == ["candy"]  # two lit wrappers


def test_sound_climbs_with_the_chain_and_can_be_muted(visit, bundled):
    page = visit(bundled, "puyo", reduced_motion="no-preference")
    page.play_from("G...../R...../R...../R...../RGGG..")
    page.tab.evaluate(LISTEN)
    page.press("ArrowRight")
    page.tab.wait_for_timeout(200)
    page.tab.evaluate(CALL_OUTS)
    page.press("Space")
    assert page.tab.evaluate("calls") == ["2 chain!"]
    _drop, first, _, second, _ = page.tab.evaluate("heard")[::2]
    assert second > first
    page.button("menu").click()
    page.button("mute").click()
    page.reload()
    page.tab.evaluate(LISTEN)
    page.press("ArrowRight", "Space")
    assert page.tab.evaluate("heard") == []


def test_the_studio_shows_a_theme_as_it_is_edited(visit, start, tmp_path):
    shutil.copytree(support.EXAMPLES / "pack" / "art", tmp_path / "art")
    fonts = pytest.importorskip("matplotlib").get_data_path()
    shutil.copy(f"{fonts}/fonts/ttf/DejaVuSerif.ttf", tmp_path / "own.ttf")
    (tmp_path / "own.css").write_text("button { rotate: 3deg }")
    (tmp_path / "game.toml").write_text('extends = "match3"')
    page = visit(start(tmp_path / "game.toml"))
    page.edit("""extends = "match3"
        tiles.R.image = "art/pear.svg"
        tiles.G.image = "late.svg"
        theme = { colors.page = "#102030", font = "own.ttf", stylesheet = "own.css" }""")
    expect(page["#problems"]).to_contain_text("Line 3")
    expect(page["#player [data-symbol=R] image"].first).to_be_attached()
    expect(page["#scene"]).to_have_css("background-color", "rgb(16, 32, 48)")
    expect(page.button("hint")).to_have_css("rotate", "3deg")
    expect(page["#new-game"]).to_have_css("rotate", "none")
    page.tab.wait_for_function("() => [...document.fonts].some((font) => font.status === 'loaded')")
    shutil.copy(tmp_path / "art" / "lemon.svg", tmp_path / "late.svg")
    expect(page["#player [data-symbol=G] image"].first).to_be_attached()
    expect(page["#verdict"]).to_have_text("Loaded")


def test_the_example_pack_as_an_archive_in_an_iframe_in_japanese(visit_site, open_tab, tmp_path):
    done = support.run("publish", support.EXAMPLES / "pack", tmp_path / "game.zip")
    assert done.returncode == 0, done.stderr
    zipfile.ZipFile(tmp_path / "game.zip").extractall(tmp_path / "upload")
    (tmp_path / "shop.html").write_text(
        '<body style="margin:0"><iframe src="upload/index.html" width=360 height=560 frameborder=0 '
        'sandbox="allow-scripts allow-same-origin"></iframe>'
    )
    options = PHONE | {"is_mobile": False, "locale": "ja-JP"}
    tab = open_tab(f"{visit_site.address}/{tmp_path.name}/shop.html", **options)
    page = Page(tab.frames[1], "#game[aria-busy=false]:visible")
    expect(page["#map h1"]).to_have_text("くだもの畑")
    page["#levels button"].first.tap()
    page.settle()
    page.tab.evaluate(LISTEN)
    assert not any(letter.isascii() and letter.isalpha() for letter in page["#game"].inner_text())
    rules = rules_engine.load(support.EXAMPLES / "pack" / "01-first-harvest.toml")
    move = rules.new_game().legal_moves()[0]
    for cell in (move[:2], move[2:]):
        tab.touchscreen.tap(*page.point(*cell))
        tab.wait_for_timeout(300)
    expect(page[".score output"]).not_to_have_text("0")
    page.tab.wait_for_function("() => heard.includes('music') && heard.includes('file')")
