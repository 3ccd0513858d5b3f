"""Live games on a page."""

import json

import pytest

import rules_engine

from pages import PHONE, Finger, slide

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect
pytestmark = pytest.mark.browser

SLOW = "\nclock.fall = 100000\nexamples = []"
GAMEPAD = """() => {
    window.pad = { axes: [0, 0], buttons: Array.from({ length: 16 }, () => ({ pressed: false })) };
    navigator.getGamepads = () => [null, pad];
    dispatchEvent(new Event("gamepadconnected"));
}"""
PUSH = """async (index) => {
    for (const pressed of [true, false]) {
        pad.buttons[index].pressed = pressed;
        for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    }
}"""


@pytest.fixture
def play(visit, start, tmp_path):
    def play(text, **options):
        (tmp_path / "game.toml").write_text(text)
        return visit(start(tmp_path / "game.toml"), live=True, **options)

    return play


def saved(page):
    with page.tab.expect_download() as download:
        page.push("#save-game")
    return rules_engine.load_game(json.loads(download.value.path().read_text()))


def wait_for_column(page, x, board=0):
    page.tab.wait_for_function(
        """([x, board]) => Math.min(...[...document.querySelectorAll("#player .landing")[board]
            .children].map((tile) => parseFloat(tile.style.translate))) === 100 * x + 50""",
        arg=[x, board],
    )


def test_keys_start_steer_and_pause_and_so_does_leaving_the_tab(play):
    page = play('extends = "tetrominoes"' + SLOW)
    expect(page[".curtain"]).to_have_text("Press Enter to start")
    page.press("Enter", "ArrowUp")
    page.tab.keyboard.down("ArrowLeft")  # it repeats by the clock
    wait_for_column(page, 0)
    page.tab.keyboard.up("ArrowLeft")
    ghost = page.tiles("landing")
    page.press("Space")
    expect(page["#player .tiles .tile"]).to_have_count(4)
    assert page.tiles("tiles") == ghost
    for leave in (
        "dispatchEvent(new Event('blur'))",
        "document.dispatchEvent(new Event('visibilitychange'))",
    ):
        expect(page[".curtain"]).to_be_hidden()
        page.tab.evaluate(leave)
        expect(page[".curtain"]).to_contain_text("Paused")
        page.tab.wait_for_timeout(100)
        frame = saved(page).frame
        page.tab.wait_for_timeout(100)
        assert saved(page).frame == frame > 0
        page.press("p")


def test_a_finger_steers_and_a_restart_is_taken_back(play):
    page = play('extends = "puyo"' + SLOW, **PHONE)
    finger = Finger(page)
    finger.tap(page.point(2, 8))
    finger.down(page.point(2, 8))
    slide(finger, page.point(2, 8), page.point(4, 8))
    finger.up()
    finger.tap(page.point(2, 8))
    finger.down(page.point(1, 3))
    slide(finger, page.point(1, 3), page.point(2, 8), milliseconds=16)
    finger.up()
    expect(page["#player .tiles .tile"]).to_have_count(2)
    page.button("restart").tap()
    expect(page["#player .tiles .tile"]).to_have_count(0)
    page.button("undo").tap()
    expect(page[".curtain"]).to_contain_text("Paused")
    assert saved(page).moves == [(4, 1)]


@pytest.mark.parametrize(("game", "turning"), [("puyo", " tap to turn,"), ("connect-four", "")])
def test_the_help_speaks_of_turning_only_if_a_piece_turns(play, game, turning):
    page = play(f'extends = "{game}"' + SLOW, **PHONE)
    Finger(page).tap(page.point(2, 4))
    expect(page["#player .help"]).to_have_text(f"Drag to move,{turning} flick down to drop.")


def test_a_gamepad_plays_live_and_by_turns(play):
    page = play('extends = "pills"' + SLOW)
    page.tab.evaluate(GAMEPAD)
    viruses = len(page.tiles("tiles"))
    for index in (0, 14, 14, 0, 12):  # start, left, left, turn, drop
        page.tab.evaluate(PUSH, index)
    expect(page["#player .help"]).to_contain_text("A and B turn")
    expect(page["#player .tiles .tile"]).to_have_count(viruses + 2)
    page.tab.evaluate(PUSH, 9)
    (move,) = saved(page).moves
    assert (move[0], move[2]) == (1, 1)
    page.push("#switch-time")
    for index in (15, 0):
        page.tab.evaluate(PUSH, index)
    assert page.played()[0][0] == 4


def test_two_share_a_keyboard_and_then_a_bot_takes_over(play):
    page = play('extends = "tetrominoes-versus"' + SLOW)
    page.press("Enter", *["a", "ArrowRight"] * 6)
    wait_for_column(page, 0)
    page.press("Space", "Enter")
    expect(page["#player .tiles .tile"]).to_have_count(8)
    assert min(page.tiles("tiles", 0))[0] == 0 and max(page.tiles("tiles", 1))[0] == 9
    page["#players select"].nth(1).select_option("greedy")
    expect(page["#player .tiles"].nth(1).locator(".tile").nth(11)).to_be_attached()
    assert len(page.tiles("tiles", 0)) == 4


def test_an_edit_to_the_clock_is_felt_by_the_piece_in_the_air(play):
    text = 'extends = "columns"\nexamples = []\nclock.lock = 100000\nclock.fall = '
    page = play(text + "100000")
    page.press("Enter", "ArrowLeft")
    wait_for_column(page, 1)
    ghost = page.tiles("landing")
    page.edit(text + "1")
    lowest = "document.querySelector('.falling .tile').style.translate.split(' ')[1]"
    page.tab.wait_for_function(f"() => parseFloat({lowest}) > 1240")
    expect(page[".curtain"]).to_be_hidden()
    assert page.tiles("falling") == ghost


def test_a_piece_falls_smoothly_and_a_game_comes_to_its_end(play):
    page = play('extends = "puyo"\nboard.height = 4\nexamples = []', reduced_motion="no-preference")
    page.press("Enter")
    heights = page.tab.evaluate(
        """async () => {
            const seen = new Set(), tile = document.querySelector(".falling .tile");
            while (tile.isConnected) {
                seen.add(Math.round(parseFloat(tile.style.translate.split(" ")[1])));
                await new Promise(requestAnimationFrame);
            }
            return [...seen];
        }"""
    )
    assert heights == sorted(heights) and any(20 < height % 100 < 40 for height in heights)
    expect(page[".result"]).to_contain_text("Game over")
    page.button("onward").click()
    expect(page[".curtain"]).to_contain_text("start")


def test_in_flow_a_finger_swaps_and_taps(play):
    page = play(
        'extends = "panels"\nexamples = []\nboard.layout = "' + "....../" * 11 + '11.1.2"', **PHONE
    )
    finger = Finger(page)
    finger.tap(page.point(0, 0))
    finger.down(page.point(3, 11))
    slide(finger, page.point(3, 11), page.point(2.2, 11))
    finger.up()
    expect(page["#player .tiles .tile"]).to_have_count(1)
    page.edit('extends = "rising"\nclock.beat = 100000')
    finger.tap(page.point(0, 0))
    move = saved(page).game().legal_moves()[0]
    finger.tap(page.point(*move))
    expect(page[".score output"]).not_to_have_text("0")
    assert saved(page).moves == [move]
