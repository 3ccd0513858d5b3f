"""Painting a level into its text, in Chromium and in a narrow Firefox."""

import pytest

import rules_engine

import support

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect
pytestmark = support.IN_BOTH_BROWSERS

TEXT = """# A level of mine
extends = "match3"  # the plain game

[board]
width = 5  # small
height = 5
layout = "?..../...../...../...../....."  # one is left to chance
"""


def test_a_level_is_painted_undone_and_tuned(visit, start, tmp_path):
    file = tmp_path / "level.toml"
    file.write_text(TEXT)
    page = visit(start(file))

    def press(selector):
        page[selector].click()
        page.settle()

    page.view("paint")
    page["#layer-name"].fill("jelly")
    press("#layer-form button")
    page.drag((1, 4), (2, 4), (3, 4), (4, 4))
    press("#add-hole")
    page.click((4, 4))
    press("#add-blocker")
    page.drag((1, 0), (2, 0))
    press("#paint-undo")
    page.click((0, 4))
    page["#paint-palette [aria-label=portal]"].check()
    page.click((3, 4), (4, 0))
    before = page.text()
    page.click((2, 4), (2, 0))
    expect(page["#paint-message"]).to_contain_text("Not changed")
    assert page.text() == before
    page.click((3, 4), button="right")
    page.click((0, 1), (4, 0))
    press("#add-goal")
    press("#add-goal")
    page.retype("#goal-rows input", "10")
    page.tab.keyboard.press("Tab")
    page.retype("#pass-rate", "20")
    assert page.drawn() == "?..../...../...../...../#..._"

    page["#tune"].click()
    expect(page["#tune-message"]).to_contain_text("moves the bot passes", timeout=120_000)
    page.tab.keyboard.press("Control+s")
    expect(page["#saved"]).to_have_text("Saved")
    rules = rules_engine.load(file)
    data = rules.as_dict()
    assert data["level"]["goals"] == [{"clear": "jelly"}, {"score": 10}]
    assert f"With {data['level']['moves']} move" in page["#tune-message"].text_content()
    assert data["gravity"]["portals"] == [[0, 1, 4, 0]]
    assert rules.board().layers["jelly"][4] == [0, 1, 1, 1, 0]
    for comment in ("A level of mine", "the plain game", "small", "one is left to chance"):
        assert f"# {comment}" in file.read_text()

    page.view("simulate")
    page.retype("#game-count", "50")
    page["#run"].click()
    for chart in ("Pass rate by budget", "Stars", "Where tiles clear"):
        expect(page["#charts"]).to_contain_text(chart)
