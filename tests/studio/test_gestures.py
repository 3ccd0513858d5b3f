"""Gestures and keys that are easy to get wrong, in Chromium and in a narrow Firefox."""

import pytest

import support

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect
pytestmark = support.IN_BOTH_BROWSERS

STALL = """async () => {
    const { Animator } = await import("./animate.js");
    Animator.prototype.turn = () => new Promise((end) => (window.end = end));
    Animator.prototype.hurry = () => window.end?.();
}"""


def test_a_click_or_a_key_that_skips_an_animation_plays_nothing(visit, bundled):
    page = visit(bundled, "connect-four")
    page.tab.evaluate(STALL)
    for skip in (lambda: page.click((3, 0)), lambda: page.tab.keyboard.press("Space")):
        page.tab.evaluate("void (window.end = null)")
        page.tab.mouse.click(*page.point(0, 0))
        page.tab.wait_for_function("() => window.end")
        skip()
        page.settle()
    assert page.drawn() == "O....../X......"


def test_a_held_key_plays_one_move(visit, bundled):
    page = visit(bundled, "puyo")
    for _ in range(9):
        page.tab.keyboard.down("ArrowDown")
        page.settle()
    assert len(page.played()) == 1


def test_a_ghost_waits_under_the_mouse_and_the_wheel_turns_it(visit, bundled):
    page = visit(bundled, "tictactoe")
    page.open("tetrominoes", seed=1)
    page.click((0, 10))
    ghosts = page.tiles("ghost")
    assert min(ghosts)[0] == 0
    page.tab.mouse.wheel(0, 100)
    page.tab.wait_for_timeout(100)
    turned, before = page.tiles("ghost"), page.tiles("tiles")
    page.tab.mouse.down()
    page.tab.mouse.up()
    assert turned != ghosts and page.tiles("tiles") == before | turned


def test_a_bots_turn_is_not_ours_and_nor_is_its_win(visit, bundled):
    page = visit(bundled, "samegame")
    page.play_from("0001111........")
    page["#all-moves summary"].click()
    expect(page["#move-list button"]).to_have_count(2)
    page["#players select"].focus()
    page["#players select"].select_option("greedy")
    page.settle()
    assert page["#move-list button"].count() == 0
    expect(page["#players select"]).not_to_be_focused()  # or the arrows would change the bot
    expect(page[".result"]).to_contain_text("Bot wins")


def test_escape_drops_a_held_orb(visit, bundled):
    page = visit(bundled, "pad")
    before = page.drawn()
    page.press("Space", "ArrowRight", "ArrowDown")
    assert page.drawn() != before
    expect(page["#player .held path"]).to_have_count(1)
    page.press("Escape")
    expect(page["#player .held path"]).to_have_count(0)
    assert page.drawn() == before


def test_a_swipe_may_be_short_or_leave_the_board(visit, bundled):
    page = visit(bundled, "2048")
    page.play_from("8 8 16 32 / . . . . / . . . . / . . . .")
    page.drag((2.2, 1), (1.8, 1))
    expect(page[".score output"]).to_have_text("16")
    page.drag((0, 1), (-0.6, 1))
    expect(page[".score output"]).to_have_text("48")


def test_a_row_that_makes_no_match_snaps_back_and_is_let_go(visit, bundled):
    page = visit(bundled, "tictactoe")
    page.open("sliders", seed=1)
    before = page.drawn()
    legal = support.rules("sliders").new_game(1).legal_moves()
    row = next(y for y in range(6) if (0, y, 1) not in legal)
    page.drag((0, row), (1, row))
    assert page.drawn() == before and page[".refused path"].get_attribute("d")
    _, x, n = next(move for move in legal if move[0] == 1)
    page.drag((x, 0), (x, n))
    assert page.played() == [(1, x, n)]


def test_columns_take_clicks_on_a_nearly_full_board(visit, bundled):
    page = visit(bundled, "puyo-simple")
    page.play_from("/".join(["RG.OR.", "BO.GB."] * 6))
    page.tab.mouse.move(*page.point(5, 3))
    assert sorted(page.tiles("ghost")) == [(5, 10), (5, 11)]
    page.click((5, 3))
    assert page.played() == [(5, 0)]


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
    hold, first = page.button("hold"), set(page.tiles("piece").values())
    hold.click()
    expect(hold).to_be_disabled()
    expect(hold.locator(".tile").first).to_have_attribute("data-symbol", *first)
    page.press("Space")
    expect(hold).to_be_enabled()
    page.press("c")
    assert set(page.tiles("piece").values()) == first


def test_three_passes_bring_a_row(visit, bundled):
    page = visit(bundled, "rising")
    for _ in range(3):
        page.button("pass").click()
        page.settle()
    assert page.drawn().count("/") == 4


def test_the_hint_of_each_family_is_played_by_keys(visit, bundled):
    """Those that line their hint up; the rest leave the cursor where it begins."""
    page = visit(bundled, "tictactoe")
    for name in ("merge-town", "puyo", "pills", "blocks", "bubbles", "rosettes", "panels-endless"):
        page.open(name, seed=2)
        page.press("h", "Space")
        assert page.played() == [support.rules(name).new_game(2).suggest("greedy")], name
    page.open("match3", seed=2)
    x, y, x2, y2 = support.rules("match3").new_game(2).suggest("greedy")
    page.press("h", "Space", "ArrowRight" if x2 > x else "ArrowDown")
    assert page.played() == [(x, y, x2, y2)]
    page.open("sliders", seed=2)
    axis, index, n = support.rules("sliders").new_game(2).suggest("greedy")
    onward, across = ("ArrowDown", "ArrowRight") if axis else ("ArrowRight", "ArrowDown")
    page.press(*["ArrowUp", "ArrowLeft"] * 2, *[across] * index, "Space", *[onward] * n, "Space")
    assert page.played() == [(axis, index, n)]
