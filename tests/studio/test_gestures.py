"""Gestures that are easy to get wrong, in Chromium and in a narrow Firefox."""

import pytest

import support

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect
pytestmark = support.IN_BOTH_BROWSERS


def test_a_click_that_skips_an_animation_plays_nothing(visit, bundled):
    page = visit(bundled, "connect-four")
    page.tab.evaluate(
        """async () => {
            const { Animator } = await import("./animate.js");
            Animator.prototype.turn = () => new Promise((end) => (window.end = end));
            Animator.prototype.hurry = () => window.end?.();
        }"""
    )
    page.tab.mouse.click(*page.point(0, 0))
    page.tab.wait_for_function("() => window.end")
    page.click((3, 0))
    assert page.drawn() == "X......"


def test_a_bots_turn_is_not_ours_and_nor_is_its_win(visit, bundled):
    page = visit(bundled, "samegame")
    page.play_from("0001111........")
    page["#all-moves summary"].click()
    expect(page["#move-list button"]).to_have_count(2)
    page["#players select"].select_option("greedy")
    page.settle()
    assert page["#move-list button"].count() == 0
    expect(page["#outcome"]).to_contain_text("The greedy bot wins")


def test_escape_drops_a_held_orb(visit, bundled):
    page = visit(bundled, "pad")
    before = page.drawn()
    page.click((0, 0), (1, 0), (1, 1))
    expect(page["#play-board .held path"]).to_have_count(1)
    page["h1"].click()
    page.tab.keyboard.press("Escape")
    expect(page["#play-board .held path"]).to_have_count(0)
    assert page.drawn() == before


def test_a_swipe_may_be_short_or_leave_the_board(visit, bundled):
    page = visit(bundled, "2048")
    page.play_from("8 8 16 32 / . . . . / . . . . / . . . .")
    page.drag((2.2, 1), (1.8, 1))
    expect(page[".score"]).to_have_text("16")
    page.drag((0, 1), (-0.6, 1))
    expect(page[".score"]).to_have_text("48")


def test_columns_take_clicks_on_a_nearly_full_board(visit, bundled):
    page = visit(bundled, "puyo-simple")
    page.play_from("/".join(["RG.OR.", "BO.GB."] * 6))
    hand = page["#pieces svg"].first.get_attribute("aria-label").split()
    page.tab.mouse.move(*page.point(5, 3))
    page.settle()
    ghosts = [tile.get_attribute("data-symbol") for tile in page[".ghost .tile"].all()]
    assert sorted(ghosts) == sorted(hand)
    page.click((5, 3))
    expect(page["#played"]).to_have_text("5,0")


def test_every_example_opens_and_a_phone_has_large_targets(visit, bundled):
    page = visit(bundled, "candy", viewport={"width": 500, "height": 740})
    page.view("inspect")
    examples = support.rules("candy").as_dict()["examples"]
    assert page["#examples option"].count() == len(examples) + 1
    for index in range(len(examples)):
        page["#examples"].select_option(str(index))
        page.settle()
        assert page["#inspect-message"].text_content() == ""
        assert page["#inspect-board .tile"].count() > 0
    for view in ("source", "play", "inspect", "paint", "simulate"):
        page.view(view)
        small = page[":is(button, select, input, summary):visible"].evaluate_all(
            "all => all.filter(e => Math.min(e.offsetWidth, e.offsetHeight) < 44).map(e => e.id)"
        )
        assert small == []


def test_a_piece_is_held_by_its_button_or_its_key(visit, bundled):
    page = visit(bundled, "tetrominoes")
    hold, first = page["#buttons button"], page["#pieces .swatch"].first.get_attribute("aria-label")
    hold.click()
    expect(hold).to_be_disabled()
    expect(hold.locator(".swatch")).to_have_attribute("aria-label", first)
    page.tab.keyboard.press("Space")
    expect(hold).to_be_enabled()
    page.tab.keyboard.press("c")
    expect(page["#pieces .swatch"].first).to_have_attribute("aria-label", first)


def test_three_passes_bring_a_row(visit, bundled):
    page = visit(bundled, "rising")
    for _ in range(3):
        page["#buttons button"].click()
        page.settle()
    assert page.drawn().count("/") == 4
