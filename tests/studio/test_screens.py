"""The board comes first on any screen, and players read only players' words."""

import re

import pytest

import support
from pages import PHONE

pytestmark = pytest.mark.browser

# The studio's own header takes the rest.
SIZES = [(360, 560), (560, 360), (390, 664), (844, 390)]
GAMES = ["puyo", "tetrominoes", "tetrominoes-versus", "duel", "blocks", "bubbles", "pente", "sweep"]
BOXES = """(root) => [...root.querySelectorAll(".board, .chip, .queue, .tray, .status, .bar > *")]
    .filter((each) => each.checkVisibility())
    .map((each) => [each.getAttribute("class"), each.getBoundingClientRect().toJSON()])"""


def boxes(page):
    page.tab.evaluate("new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))")
    return page["#player"].evaluate(BOXES)


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return min(across, min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])) > 1


def test_all_is_in_view_and_nothing_jumps(visit, bundled):
    page = visit(bundled, "tictactoe", **PHONE)
    for name in GAMES:
        page.open(name, seed=1)
        for width, height in SIZES:
            page.tab.set_viewport_size({"width": width, "height": height})
            seen, where = boxes(page), (name, width, height)
            for index, (_, box) in enumerate(seen):
                assert min(box["left"], box["top"]) >= 0, where
                assert box["right"] <= width and box["bottom"] <= height, where
                assert not any(overlap(box, other) for _, other in seen[:index]), where
            board = next(box for kind, box in seen if kind == "board")
            boards = page["#player .board"].count()
            assert max(boards * board["width"] / width, board["height"] / height) > 0.6, where
        for _ in range(3):
            page.press("h", "Space")
        assert [box for _, box in boxes(page)] == [box for _, box in seen], name


def test_the_result_hides_nothing_and_moves_nothing(visit, bundled):
    page = visit(bundled, "connect-four", **PHONE)
    before = page["#player .board"].bounding_box()
    page.click(*[(0, 0), (1, 0)] * 3, (0, 0))
    assert page[".result"].is_visible() and page[".won path"].get_attribute("d")
    seen = boxes(page)
    assert not any(overlap(a, b) for i, (_, a) in enumerate(seen) for _, b in seen[:i])
    assert page["#player .board"].bounding_box() == before


def test_a_phone_reads_no_programmers_words(visit, start, tmp_path):
    (tmp_path / "game.toml").write_text('extends = "tictactoe"')
    page = visit(start(tmp_path / "game.toml"), **PHONE)
    levels = [path.read_text() for path in sorted(support.EXAMPLES.glob("level-[13]*.toml"))]
    for text in ['extends = "puyo"', 'extends = "connect-four"', 'extends = "dots"', *levels]:
        page.edit(text)
        if page.button("pause").count():
            page.push("#switch-time")
        page.button("hint").tap()
        page.settle()
        words = page["#player"].inner_text()
        assert not re.search(r"\d,\d\b|greedy|leftover|shuffles|click|scroll| or |\b[A-Z] ", words)
        assert page[".hint path"].count()
    page.edit('extends = "candy"\nlevel = { moves = 9, goals = [{ score = 9 }], stars = [1, 2] }')
    page.tab.set_viewport_size({"width": 360, "height": 640})
    assert next(box for kind, box in boxes(page) if kind == "board")["width"] > 330
