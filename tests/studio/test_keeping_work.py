"""The studio loses no work and shows what is true, in Chromium and in a narrow Firefox."""

import json

import pytest

import rules_engine

import support

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect
pytestmark = support.IN_BOTH_BROWSERS

TEXT = 'name = "Mine"\nextends = "tictactoe"\n'
LINK = "https://24ik.github.io/pon2/?field=0_rrr...&steps=rbgbggbb&goal=0_0_2_0_"
LONG_SEED = str(2**60 + 1)


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "my.toml"
    path.write_text(TEXT)
    return path


def test_an_edit_outlives_a_reload_and_a_file_loaded_over_it(visit, start, file):
    page = visit(start(file), viewport={"width": 720, "height": 800})
    page.edit(TEXT + "# edited\n")
    page.tab.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    assert page.text() == TEXT + "# edited\n"
    file.write_text(TEXT.replace("Mine", "Theirs"))
    page["#take-theirs"].click()
    expect(page["h1"]).to_have_text("Theirs")
    page.tab.keyboard.press("Control+z")
    expect(page["h1"]).to_have_text("Mine")
    assert page.text() == TEXT + "# edited\n"
    page.tab.keyboard.press("Control+Shift+z")
    expect(page["h1"]).to_have_text("Theirs")


def test_it_never_saves_into_the_wrong_file_nor_a_read_only_one(visit, start, file):
    other = file.with_name("other.toml")
    other.write_text(TEXT)
    first = start(file)
    page = visit(first)
    page.edit(TEXT + "# edited\n")
    first.stop()
    start(other, port=first.port)
    expect(page["#other"]).to_contain_text("other.toml")
    page.tab.keyboard.press("Control+s")
    expect(page["#toast"]).to_contain_text("not saved")
    assert other.read_text() == TEXT

    page.tab.once("dialog", lambda dialog: dialog.accept())
    page["#open-other"].click()
    expect(page["#file"]).to_have_text("other.toml")
    page.edit(TEXT + "# again\n")

    def press_control(key):
        page.tab.evaluate(
            """(key) => {
                const event = { key, code: "KeyS", ctrlKey: true, bubbles: true };
                document.body.dispatchEvent(new KeyboardEvent("keydown", event));
            }""",
            key,
        )

    other.chmod(0o444)
    press_control("S")  # Caps Lock
    expect(page["#toast"]).to_contain_text("it is read-only")
    assert other.read_text() == TEXT
    other.chmod(0o644)
    press_control("ы")  # a Russian layout
    expect(page["#saved"]).to_have_text("Saved")
    assert other.read_text().endswith("# again\n")


def test_moves_and_a_painting_come_back_when_the_rules_do(visit, start, file):
    def rules(limit, width):
        return f"""{TEXT}board.width = {width}
            counters.made = {{ turn = "made + 1" }}
            endings = [{{ when = "made >= {limit}", outcome = "draw" }}]"""

    file.write_text(rules(15, 3))
    page = visit(start(file))
    page.click((0, 0), (1, 0), (2, 0), (0, 1))
    page.edit(rules(1, 3))
    assert page.drawn() == "X../.../..."
    page.edit(rules(18, 3))
    assert page.drawn() == "XOX/O../..."
    page.paste("XX./OO./XOX")
    page.drag((0, 2), (1, 2), (2, 2), button="right")
    page.edit(rules(18, 4))
    page.edit(rules(18, 3))
    assert page.drawn() == "XX./OO./..."

    page["#to-play"].click()
    page["#play"].wait_for()
    page.edit(rules(18, 3) + '\nboard.layout = ".../.../O.X"')
    assert page.drawn() == "XX./OO./O.X"
    page.view("inspect")
    assert page.drawn() == "XX./OO./O.X"


def test_a_bot_and_a_refused_board_wait_for_the_rules(visit, start, file):
    page = visit(start(file))
    page.click((0, 0), (2, 0))
    page["#players select"].nth(1).select_option("greedy")
    page.paste("..../..../XOXO")
    page.view("play")
    page.edit(TEXT + "board.width = 2")
    page.tab.wait_for_timeout(500)  # longer than a bot pauses
    assert page.drawn() == "X./../.."
    page.edit(TEXT + "board.width = 4")
    assert page.drawn() == "X.O./..../...."
    page.view("inspect")
    assert page.drawn() == "XOXO"


def test_a_link_keeps_its_pieces_and_goal(visit, start, file):
    file.write_text('extends = "puyo"\n')
    page = visit(start(file))
    page.view("inspect")
    page["#board-text"].evaluate(
        """(area, link) => area.onpaste({
            target: area, preventDefault() {}, clipboardData: { getData: () => link } })""",
        LINK,
    )
    expect(page["#board-notes"]).to_contain_text("Pieces: RB GB GG BB")
    page.edit('extends = "puyo"  # typed\n')
    page["#save-example"].dblclick()
    expect(page["#verdict"]).to_contain_text("1 example passed")
    expect(page["#saved"]).to_have_text("Saved")
    assert file.read_text().count(LINK) == 1
    page["#to-play"].click()
    goal = support.rules("puyo").new_game(0, LINK).rules.goals[0]
    expect(page["#goals"]).to_contain_text(goal)
    expect(page[".pieces svg"]).to_have_count(3)
    page.paste("RRZ...")
    expect(page["#to-play"]).to_be_disabled()
    expect(page["#save-example"]).to_be_disabled()


def test_a_game_has_a_seed_and_is_reloaded_saved_and_opened(visit, bundled, tmp_path):
    page = visit(bundled, "puyo")
    page["#seed"].fill(LONG_SEED)
    page["#seed"].press("Enter")
    page.settle()
    page.press("Space")  # the board has no focus
    page.click((0, 5))
    game = support.rules("puyo").new_game(int(LONG_SEED))
    for move in page["#played"].text_content().split():
        game.play(map(int, move.split(",")))
    assert len(game.moves) == 2
    page.reload()
    assert page.drawn() == support.text(game.board).lstrip("./").rjust(13, ".")
    expect(page["#seed"]).to_have_value(LONG_SEED)
    assert page["#seed"].evaluate("(box) => box.scrollWidth <= box.clientWidth")

    page.tab.evaluate("void (URL.createObjectURL = (blob) => (window.saved = blob, '#'))")
    page.tab.evaluate("void (HTMLAnchorElement.prototype.click = () => {})")
    page.push("#save-game")
    save = page.tab.evaluate("saved.text()")
    assert rules_engine.load_game(json.loads(save)).key() == game.key()
    other = support.rules("tictactoe").new_game(1)
    other.play((1, 1))
    other.save(tmp_path / "other.json")
    page["#game-file"].set_input_files(tmp_path / "other.json")
    expect(page["#play-message"]).to_contain_text("rules that were saved with it")
    page.settle()
    page["#player .board"].scroll_into_view_if_needed()
    page.click((0, 0))
    assert page.drawn() == "O../.X./..."


def test_a_game_against_a_bot_is_opened_with_it(visit, bundled, tmp_path):
    rules = bundled.call("load", ruleset="tictactoe")["rules"]
    game = bundled.call("new_game", rules=rules)["game"]
    save = bundled.call("studio.save_game", game=game, bots=["", "greedy"])["save"]
    (tmp_path / "game.json").write_text(save)
    assert rules_engine.load_game(tmp_path / "game.json").unverified is None
    page = visit(bundled, "tictactoe")
    page["#game-file"].set_input_files(tmp_path / "game.json")
    expect(page["#players select"].nth(1)).to_have_value("greedy")
    page.click((0, 0))
    expect(page["#player .tiles [data-symbol=O]"]).to_have_count(1)


def test_a_parent_is_followed_and_a_result_accepted(visit, start, file):
    parent = file.with_name("base.toml")
    parent.write_text('extends = "puyo"')
    file.write_text("""extends = "base.toml"
        description = "The goal"
        examples = [{ board = "G...../R...../R...../R...../RGGG..", score = 360 }]""")
    page = visit(start(file))
    expect(page["#description"]).to_be_visible()
    parent.write_text('extends = "puyo"\nboard.width = "broken"')
    expect(page["#stale"]).to_be_visible()
    parent.write_text('extends = "puyo"\nscoring.step = "1"')
    expect(page["#verdict"]).to_contain_text("1 of 1 example failed")
    if not page["#text"].is_visible():
        page.view("source")
    page[".accept"].click()
    expect(page["#verdict"]).to_contain_text("1 example passed")
    assert "score = 2 }" in page.text()
    page.view("inspect")
    page["#forward"].click()
    page["#to-play"].click()
    page["#play"].wait_for()
    assert page.drawn() == "GGGG.."


def test_a_run_is_its_own_tabs_through_a_reload_and_stops_at_once(visit, start, file):
    # No line of 60 is made, so a game takes minutes on any machine.
    board = "board = { width = 60, height = 60 }"
    file.write_text(f'extends = "gomoku"\n{board}\ndetectors = [{{ type = "line", min = 60 }}]')
    studio = start(file)
    page = visit(studio)
    page.view("simulate")
    for select in page["#simulation-bots select"].all():
        select.select_option("mcts")
    page["#simulation-seed"].fill(LONG_SEED)
    page["#run"].click()
    expect(page["#simulation-message"]).to_contain_text(f"with seed {LONG_SEED}")
    rules = studio.call("load", ruleset="tictactoe")["rules"]
    studio.call("studio.simulate", rules=rules, games=5, bots=["random"], seed=3)
    page.reload()
    page.view("simulate")
    expect(page["#simulation-message"]).to_contain_text(f"with seed {LONG_SEED}")
    page["#cancel"].click()
    expect(page["#simulation-message"]).to_contain_text("Cancelled after 0 of")
