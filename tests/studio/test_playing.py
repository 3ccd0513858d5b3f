"""Playing in Chromium, with a game of each move type."""

import pytest

import support
from pages import PHONE, Finger, slide

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

ROLL_PLUGIN = """
from rules_engine import Move, hookimpl

class Roll(Move):
    def all_moves(self, board):
        return [(7, y, way) for y in range(board.height) for way in (0, 1)] + [(9,)]

    def is_legal(self, position, move):
        return True

    def cells(self, position, move):
        return [(x, move[1]) for x in range(3)] if move[1:] else []

    def apply(self, turn, move):
        for x in ([1, 0] if move[2] == 0 else [0, 1]) if move[1:] else []:
            turn.swap(3 * move[1] + x, 3 * move[1] + x + 1)

@hookimpl
def register_moves():
    return {"roll": Roll}
"""
ROLL_RULES = """
tiles = "ABC"
board = { width = 3, height = 2, layout = "ABC/ABC" }
move = { type = "roll" }
counters = { turns = { turn = "turns + 1" } }
"""


def test_place_to_a_win_with_the_mouse_and_the_keys(visit, bundled):
    page = visit(bundled, "tictactoe")
    page.click((0, 0), (0, 1), (0, 1))
    expect(page["#play-message"]).to_contain_text("that cell is taken")
    assert page[".refused path"].get_attribute("d") and "taken" not in page["#player"].inner_text()
    page.press("ArrowUp", "ArrowRight", "Enter", "ArrowDown", "Space")
    page.click((2, 0))
    assert page.drawn() == "XXX/OO./..."
    expect(page[".result"]).to_contain_text("Player 1 wins")
    page.tab.keyboard.press("u")
    assert page.drawn() == "XX./OO./..."


def test_drop_against_a_bot(visit, bundled):
    page = visit(bundled, "connect-four")
    page.play_from("....OOO")
    page["#players select"].nth(1).select_option("greedy")
    page.click((0, 0))
    expect(page[".result"]).to_contain_text("Bot wins")
    assert page.drawn() == "X..OOOO"
    page.button("undo").click()
    assert page.drawn() == "....OOO"
    page["#new-game"].click()
    assert page.drawn() == "......."


def test_tap_any_cell_of_a_group(visit, bundled):
    page = visit(bundled, "samegame")
    page.play_from("0111110........")
    page.click((4, 14), (1, 14))
    expect(page[".score output"]).to_have_text("1,009")
    expect(page[".result"]).to_contain_text("You win")


def piece_in_hand(page):
    """From the top down."""
    return [tile for _, tile in sorted(page.tiles("piece").items())]


def test_a_finger_drags_turns_and_flicks_a_pair(visit, start):
    page = visit(start("puyo"), **PHONE)
    finger, (second, pivot) = Finger(page), piece_in_hand(page)
    finger.down(page.point(2, 5))  # on its column
    slide(finger, page.point(2, 5), page.point(4, 5))
    finger.up()
    finger.tap(page.point(0, 9))
    assert page.drawn() == "......"
    finger.down(page.point(1, 5))
    slide(finger, page.point(1, 5), page.point(2, 9), milliseconds=16)
    finger.up()
    assert page.drawn() == f"....{pivot}{second}"
    assert page.tab.evaluate("document.documentElement.scrollWidth") == 360


def test_a_finger_tucks_a_piece_by_dragging_it_slowly_down(visit, start, tmp_path):
    (tmp_path / "game.toml").write_text(
        'extends = "tetrominoes"\nlevel = { moves = 2, pieces = ["I"], goals = [{ score = 9 }] }'
    )
    page = visit(start(tmp_path / "game.toml"), **PHONE)
    page.play_from("IIII....../........../..........")
    finger = Finger(page)
    finger.down(page.point(8, 2))
    slide(finger, page.point(8, 2), page.point(2, 2))
    assert sorted(page.tiles("ghost"))[0] == (0, 16)
    slide(finger, page.point(2, 2), page.point(2, 19), steps=8, milliseconds=400)
    assert sorted(page.tiles("ghost"))[0] == (0, 19)
    finger.up()
    assert page.played()[0][:2] == (0, 19)


def test_stack_after_a_right_click(visit, bundled):
    page = visit(bundled, "columns")
    while len(set(piece_in_hand(page))) < 3:
        page.push("#new-game")
    top, middle, bottom = piece_in_hand(page)
    page.click((1, 5), button="right")
    page.click((1, 5))
    assert page.drawn() == f".{bottom}..../.{top}..../.{middle}...."


def test_swap_by_dragging_and_by_clicking(visit, start, tmp_path):
    (tmp_path / "game.toml").write_text('extends = "match3"\nrefill.type = "none"')
    page = visit(start(tmp_path / "game.toml"))
    page.play_from("RRGRBBYB")
    page.drag((3, 7), (4, 7))
    expect(page["#play-message"]).to_contain_text("it makes no match")
    page.drag((3, 7), (2, 7))
    assert page.drawn() == "...GBBYB"
    page.click((6, 7), (7, 7))
    assert page.drawn() == "...G...Y"
    page.button("restart").click()
    assert page.drawn() == "RRGRBBYB"
    page.button("undo").click()
    assert page.drawn() == "...G...Y"


def test_drag_follows_a_quick_pointer_and_undoes_as_one_turn(visit, bundled):
    page = visit(bundled, "pad")
    before = "RBGLDH/BGLDHR/GLDHRB/LDHRBG/DHRBGL"
    page.play_from(before)
    page.drag((0, 0), (3, 0), (3, 1))
    after = "BGLDDH/BGLRHR/GLDHRB/LDHRBG/DHRBGL"
    assert page.drawn() == after
    expect(page["#player .held path"]).to_have_count(0)
    page.button("undo").click()
    assert page.drawn() == before
    page.click((0, 0))
    assert page.played() == []


def test_a_plugins_move_needs_nothing_from_the_page(visit, start, tmp_path):
    (tmp_path / "roll.py").write_text(ROLL_PLUGIN)
    (tmp_path / "game.toml").write_text(ROLL_RULES)
    page = visit(start(tmp_path / "game.toml", "--plugin", tmp_path / "roll.py"))
    page.drag((0, 0), (1, 0))
    page.click((0, 1))
    page.tab.keyboard.press("r")
    page.click((0, 1))
    assert page.drawn() == "CAB/BCA"
    page["#all-moves summary"].click()
    page["#move-list button"].last.click()  # a pass, which concerns no cell
    expect(page[".counter output"]).to_have_text("3")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_the_events_alone_animate_a_turn_unless_motion_is_reduced(visit, start, motion):
    page = visit(start(support.EXAMPLES / "level-3-blockers.toml"), reduced_motion=motion)
    page.tab.evaluate(
        """async () => {
            const { Animator } = await import("./animate.js");
            const { turn } = Animator.prototype;
            const { animate } = Element.prototype;
            window.seen = { animations: 0, strays: 0 };
            Element.prototype.animate = function (...details) {
                seen.animations++;
                return animate.apply(this, details);
            };
            Animator.prototype.turn = async function (result) {
                await turn.call(this, result);
                result.grid.forEach((row, y) => row.forEach((symbol, x) => {
                    seen.strays += (this.view.spriteAt([x, y])?.dataset.symbol ?? ".") !== symbol;
                }));
            };
        }"""
    )
    page["#all-moves summary"].click()
    page["#move-list button"].last.click()
    page.settle()
    seen = page.tab.evaluate("seen")
    if motion == "reduce":
        assert seen["animations"] == 0
    else:
        assert seen["animations"] > 0
        assert seen["strays"] == 0
    expect(page["#last-turn li"].first).to_be_visible()


def test_two_boards_share_a_keyboard_and_only_the_mover_s_takes_a_click(visit, bundled):
    page = visit(bundled, "puyo-versus")
    page.press("Space")
    expect(page[".mover small"]).to_have_text("Player 2")
    page.click((0, 5))
    page.press("Space")
    assert [len(page.tiles("tiles", board)) for board in (0, 1)] == [2, 2]


def test_a_piece_of_the_hand_is_chosen_and_put_down(visit, bundled):
    page = visit(bundled, "blocks")
    page["[data-slot='2']"].click()
    expect(page["[data-slot='2']"]).to_have_attribute("aria-current", "true")
    size = page["[data-slot='2'] .tile"].count()
    page.click((4, 4))
    expect(page[".score output"]).to_have_text(str(size))
    expect(page["[data-slot]"]).to_have_count(2)


def test_a_shot_is_aimed_on_a_hex_grid(visit, bundled):
    page = visit(bundled, "bubbles")
    expect(page[".route path"]).to_have_count(1)
    page.click((3, 6))
    expect(page[".counter output"]).to_have_text("15")


def test_a_path_is_drawn_given_up_and_released(visit, bundled):
    page = visit(bundled, "dots")
    page.play_from("RRGBYP/GBYPRG/BYPRGB/YPRGBY/PRGBYP/RRRGBY")
    page.click((0, 0))
    assert page.played() == []
    page.press("h")
    assert page[".hint .arrow path"].first.get_attribute("d").split("M")[1].count("L") >= 1
    page.drag((0, 5), (1, 5), (2, 5))
    expect(page[".score output"]).to_have_text("3")
    page.button("undo").click()
    expect(page.button("undo")).to_be_disabled()


def test_a_swipe_and_an_arrow_slide_the_board(visit, bundled):
    page = visit(bundled, "2048")
    page.play_from("8 8 16 32 / . . . . / . . . . / . . . .")
    page.drag((3, 1), (1, 1))
    expect(page[".score output"]).to_have_text("16")
    page.tab.keyboard.press("ArrowLeft")
    expect(page[".score output"]).to_have_text("48")


def test_a_spell_has_a_button_and_shows_all_that_it_hits(visit, bundled):
    page = visit(bundled, "duel")
    page.edit(page["#text"].input_value().replace("red = { each", "red = { start = 10, each"))
    expect(page[".counter output"].nth(1)).to_have_text("10 : 10")
    page.click((0, 0), (0, 0))
    assert page.played() == []
    page.button("kind").click()
    page.tab.mouse.move(*page.point(3, 3))
    page.settle()
    assert page[".aim path"].get_attribute("d").count("M") == 12  # the edges of nine cells
    page.click((3, 3))
    assert page.played() == [(3, 3)]
    expect(page["#player .help"]).to_contain_text("Drag a tile onto its neighbour")


def test_a_special_is_fired_by_a_tap_and_swapped_by_a_drag(visit, start):
    page = visit(start("rockets"), **PHONE)
    page.play_from("RG-BYRG|B")
    finger = Finger(page)
    finger.tap(page.point(7, 8))
    assert page.played() == [(7, 8)]
    page.button("undo").tap()
    page.settle()
    finger.down(page.point(2, 8))
    slide(finger, page.point(2, 8), page.point(3, 8))
    finger.up()
    assert page.played() == [(2, 8, 3, 8)]
