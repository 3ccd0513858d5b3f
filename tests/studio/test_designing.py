"""Editing, inspecting and simulating in Chromium."""

import json

import pytest

from rules_engine.simulation import simulate

import support

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

TEXT = """# My game
extends = "tictactoe"

[[detectors]]
type = "line"
min = 3  # for now
"""


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "game.toml"
    path.write_text(TEXT)
    return path


def test_break_and_mend_a_rule_while_a_game_goes_on(visit, start, file):
    page = visit(start(file))
    page.click((0, 0), (2, 2))
    page.edit(TEXT.replace("min = 3", 'min = "two"'))
    expect(page["#problems"]).to_contain_text("Line 6")
    expect(page["#lines [data-problem]"]).to_contain_text('min = "two"')
    expect(page["#stale"]).to_be_visible()
    page.click((1, 0), (0, 2))
    assert page.drawn() == "XX./.../O.O"
    page.edit(TEXT.replace("min = 3", "min = 2"))
    expect(page[".result"]).to_contain_text("Player 1 wins")
    expect(page["#play-message"]).to_have_text("The new rules allow 3 of your 4 moves.")
    expect(page["#lines [data-problem]"]).to_have_count(0)
    assert file.read_text() == TEXT
    page.tab.keyboard.press("Control+s")
    expect(page["#saved"]).to_have_text("Saved")
    assert "min = 2  # for now" in file.read_text()


def test_a_change_on_disk_is_loaded_but_never_over_unsaved_edits(visit, start, file):
    page = visit(start(file))
    file.write_text(f'name = "First"\n{TEXT}')
    expect(page["h1"]).to_have_text("First")
    page.edit(f'name = "Mine"\n{TEXT}')
    file.write_text(f'name = "Theirs"\n{TEXT}')
    expect(page["#conflict"]).to_be_visible()
    page["#save"].click()
    expect(page["#toast"]).to_contain_text("changed on disk")
    assert "Theirs" in file.read_text()
    with page.tab.expect_download() as download:
        page["#keep-mine"].click()
    assert "Mine" in download.value.path().read_text()
    page["#take-theirs"].click()
    expect(page["h1"]).to_have_text("Theirs")
    page["#text"].press("Control+z")
    expect(page["h1"]).to_have_text("Mine")


def test_the_page_outlives_a_restart(visit, start, file):
    studio = start(file)
    page = visit(studio)
    page.click((0, 0))
    studio.stop()
    expect(page["#offline"]).to_be_visible()
    start(file, port=studio.port)
    expect(page["#offline"]).to_be_hidden()
    page.settle()
    page.click((1, 0))
    assert page.drawn() == "XO./.../..."


def test_paint_step_through_the_chain_and_save_it_as_an_example(visit, start, file):
    file.write_text('# Keep me\nextends = "puyo"  # and me\n')
    page = visit(start(file))
    page.paste("G...../.GGG..")
    page.drag((0, 12), (0, 10))
    page.click((0, 11), (0, 9))
    page.click((5, 0))
    page.click((5, 0), button="right")
    page["#palette input[aria-label=green]"].check()
    page.click((0, 8))
    painted = "G...../R...../R...../R...../RGGG.."
    assert page.drawn() == painted
    expect(page["#detectors"]).to_contain_text("1 match")
    expect(page["#inspect-board .matches path"]).to_have_count(1)
    expect(page["#chain li"].nth(1)).to_contain_text("10 * 4 * clamp(8 + 0 + 0, 1, 999) = 320")
    for button, board in [("forward", "GGGG.."), ("forward", "......"), ("back", "GGGG..")]:
        page[f"#{button}"].click()
        assert page.drawn() == board
    page["#example-name"].fill("two steps")
    page["#example-form button"].click()
    expect(page["#verdict"]).to_contain_text("1 example passed")
    expect(page["#saved"]).to_have_text("Saved")
    assert file.read_text().startswith('# Keep me\nextends = "puyo"  # and me\n\n[[examples]]')
    assert "score = 360" in file.read_text()
    assert "ok, 1 example" in support.run("check", file).stdout
    page.edit(file.read_text().replace("360", "361"))
    expect(page["#lines [data-problem]"]).to_have_text("score = 361")


def test_paste_a_link_or_a_mistake(visit, bundled):
    page = visit(bundled, "puyo")
    page.paste("https://puyonexus.com/chainsim/?w=6&h=12&chain=444470")
    assert page.drawn() == "RRRRG."
    page.paste("RRZ...")
    expect(page["#inspect-message"]).to_contain_text("unknown symbol 'Z'")
    assert page.drawn() == "RRRRG."


def test_a_rulesets_words_stay_text(visit, start, file):
    tag = "<script>window.ran=1</script><img src=x onerror='window.ran=1'>"
    word = json.dumps(tag)
    text = f"""
        name = {word}
        description = {word}
        tiles = {{ "<hr>" = {{ name = {word} }} }}
        board = {{ width = 2, height = 1 }}
        move = {{ type = "place" }}
        endings = [{{ name = {word}, when = "1", outcome = "win" }}]
        examples = [{{ name = {word}, board = "<hr> .", chains = 0 }}]
    """
    file.write_text(text)
    page = visit(start(file))
    page.click((0, 0))
    expect(page["h1"]).to_have_text(tag)
    expect(page[".result"]).to_contain_text(tag)
    assert page.drawn() == "<hr>."
    page.view("simulate")
    page["#run"].click()
    expect(page["#charts"]).to_contain_text(tag)
    page.edit(f"{text}\n{word} = 1")
    expect(page["#problems"]).to_contain_text("<script>")
    assert page["body script, hr, img[src=x]"].count() == 0
    assert page.tab.evaluate("window.ran") is None


def test_a_huge_board_and_an_endless_cascade_get_a_message(visit, start, file):
    page = visit(start(file))
    page.edit(f"{TEXT}[board]\nwidth = 300\nheight = 300")
    expect(page["#problems"]).to_contain_text("300x300 board is too large for the studio")
    page.click((1, 1))
    assert page.drawn() == ".X./..."
    page.edit("""
        name = "Endless"
        tiles = "A"
        board = { width = 3, height = 1 }
        detectors = [{ type = "line", min = 3 }]
        refill = { type = "random" }
    """)
    expect(page["h1"]).to_have_text("Endless")
    page.paste("AAA")
    expect(page["#inspect-message"]).to_contain_text("max_steps")
    expect(page["#detectors"]).to_contain_text("1 match")


def test_simulate_and_cancel(visit, bundled):
    page = visit(bundled, "tictactoe")
    assert page["[data-game]"].count() >= len(support.BUNDLED)
    page.view("simulate")
    page["#game-count"].fill("1000000000")
    page["#run"].click()
    expect(page["#simulation-message"]).to_contain_text("of 1,000,000,000 games")
    page["#cancel"].click()
    expect(page["#simulation-message"]).to_contain_text("Cancelled after")
    page["#game-count"].fill("50")
    page["#simulation-seed"].fill("4")
    page["#run"].click()
    expect(page["#simulation-message"]).to_contain_text("with seed 4")
    expect(page["#run"]).to_be_enabled()
    wins = simulate("tictactoe", 50, seed=4, jobs=1).wins[0].rate
    expect(page[".rates li"].first).to_contain_text(f"player 1 wins{wins:.1%}")
