"""Painting as a designer expects, and a pack in the studio."""

import tomllib

import pytest

import rules_engine

import support
from pages import PHONE, Finger, slide

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

LEVEL = """extends = "match3"
board = { width = 5, height = 5 }
layers.jelly = "...../...../...../.111./....."
level = { moves = 12, goals = [{ clear = "jelly" }, { score = 10 }] }
"""


@pytest.fixture
def painting(visit, start, tmp_path):
    def painting(**options):
        (tmp_path / "level.toml").write_text(LEVEL)
        page = visit(start(tmp_path / "level.toml"), **options)
        page.view("paint")
        return page

    return painting


@pytest.mark.parametrize("name", ["candy", "puyo", "bubbles", "blast"])
def test_a_stroke_on_a_bundled_game_starts_a_level_that_extends_it(bundled, name):
    text = bundled.call("studio.bundled", name=name)["text"].replace("min = 4", "min = 5")
    level = tomllib.loads(
        bundled.call("studio.paint", text=text, changes={}, tile="blocker")["text"]
    )
    assert level["extends"] == name and "examples" not in level
    assert (
        rules_engine.load(level).as_dict()["detectors"]
        == rules_engine.load(tomllib.loads(text)).as_dict()["detectors"]
    )


def test_what_fails_its_examples_is_not_published(tmp_path):
    (tmp_path / "a.toml").write_text(
        'extends = "puyo"\nexamples = [{ board = "RRRR..", score = 1 }]'
    )
    done = support.run("publish", tmp_path / "a.toml", tmp_path / "site")
    assert done.returncode == 2 and "expected 1, got 40" in done.stderr


def test_a_finger_paints_fast_erases_resizes_and_saves(painting, tmp_path):
    page = painting(**PHONE)
    finger = Finger(page)

    def brush(name):
        page[f"#paint-palette [aria-label='{name}']"].check()
        page["#paint-board"].scroll_into_view_if_needed()

    brush("jelly 2")
    finger.down(page.point(0, 0))
    slide(finger, page.point(0, 0), page.point(4, 0), steps=1)
    finger.up()
    brush("portal")
    finger.tap(page.point(0, 4))
    page.press("Escape")
    for cell in [(1, 4), (2, 0), (3, 4), (4, 0)]:
        finger.tap(page.point(*cell))
        page.settle()
    brush("empty")
    finger.tap(page.point(3, 4))
    finger.tap(page.point(1, 3))
    page.settle()
    page.retype("#height", "6")
    page.press("Tab")
    page["#goal-rows select"].first.select_option(label="Bring down")
    expect(page["#goal-rows select"].nth(1)).to_contain_text("ingredient")
    page["#budget"].focus()
    for _ in range(5):
        page.tab.keyboard.press("ArrowUp")
    page.settle()
    page["#paint-save"].tap()
    expect(page["#saved"]).to_have_text("Saved")
    level = rules_engine.load(tmp_path / "level.toml")
    jelly, data = level.board().layers["jelly"], level.as_dict()
    assert (jelly[0], jelly[1], jelly[4]) == ([0] * 5, [2] * 5, [0, 0, 1, 1, 0])
    assert data["gravity"]["portals"] == [[1, 5, 2, 1]]
    assert (data["level"]["moves"], data["level"]["goals"][0]) == (17, {"bring": "c"})
    assert support.run("check", tmp_path / "level.toml").returncode == 0


def test_tune_takes_what_was_just_typed_and_its_figure_goes_with_the_level(painting):
    page = painting()
    before = page.text()
    page["#tune"].dblclick()
    expect(page["#tune"]).to_have_text("Cancel")
    page["#tune"].click()
    expect(page["#tune-message"]).to_have_text("Cancelled.")
    assert page.text() == before
    page.retype("#goal-rows input", "20")
    page["#tune"].click()
    expect(page["#tune-message"]).to_contain_text("the bot passes")
    assert "score = 20" in page.text()
    page.click((0, 0))
    expect(page["#tune-message"]).to_be_empty()

    page.view("simulate")
    page.retype("#game-count", "20")
    page["#run"].click()
    expect(page["#simulation-message"]).to_contain_text("20 games in")
    assert page["#simulation-bots select"].input_value() == "greedy"
    page.reload()
    page.view("simulate")
    expect(page["#charts:not(.outdated)"]).to_contain_text("Pass rate by budget")


def test_undo_in_inspect_takes_back_the_stroke_and_not_the_example(visit, bundled):
    page = visit(bundled, "puyo")
    page.paste("G.....")
    page.drag((3, 12), (5, 12))
    page["#save-example"].click()
    expect(page["#toast"]).to_contain_text("Added")
    text = page.text()
    page.press("Control+z")
    assert (page.drawn(), page.text()) == ("G.....", text)
    page.press("Control+Shift+z")
    assert page.drawn() == "G..RRR"


def test_a_pack_is_rated_reordered_added_to_and_generated(visit, start, tmp_path):
    for name in ("1-jelly", "2-other"):
        (tmp_path / f"{name}.toml").write_text(f'name = "{name[2:]}"\n{LEVEL}')
    page = visit(start(tmp_path))
    names = page["#levels b"]
    expect(page["#levels output"].nth(1)).to_contain_text("%")
    page["[aria-label='Move other earlier']"].click()
    expect(names).to_have_text(["other", "jelly"])
    expect(page["#file"]).to_have_text("2-jelly.toml")
    page["#add-level"].click()
    expect(page["#file"]).to_have_text("3.toml")
    page.settle()
    page.view("pack")
    page["#what-to-make"].select_option("puzzles")
    for field, value in [
        ("#how-many", "1"),
        ("#puzzle-moves", "1"),
        ("#puzzle-goal", "chain >= 2"),
    ]:
        page.retype(field, value)
    page["#generate"].click()
    expect(names).to_have_text(["other", "jelly", "Level 3", "Puzzle 4"])
    names.last.click()
    expect(page["#name"]).to_have_text("Puzzle 4")
    assert support.run("check", tmp_path).returncode == 0


def test_a_file_that_was_edited_is_painted_as_it_stands(start, tmp_path):
    text = "# My notes\n" + (support.ROOT / "rulesets" / "match3.toml").read_text()
    (tmp_path / "mine.toml").write_text(text)
    painted = start(tmp_path / "mine.toml").call("studio.paint", text=text, changes={}, tile="hole")
    assert painted["text"].startswith("# My notes\nname")


def test_examples_outlast_a_resize(bundled):
    text = (support.EXAMPLES / "level-2-jelly.toml").read_text()
    changes = {"board.width": 5, "board.layout": [["."] * 5] * 8, "layers.jelly": [[1] * 5] * 8}
    rules = bundled.call(
        "studio.open", text=bundled.call("studio.paint", text=text, changes=changes)["text"]
    )
    verdicts = bundled.call("studio.verdicts", rules=rules["rules"])
    assert (rules["width"], verdicts["failed"]) == (5, 0) and verdicts["total"]
