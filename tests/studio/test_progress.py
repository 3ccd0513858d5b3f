"""What a site keeps for its players, through its maker's changes. Most of it needs no Python."""

import itertools
import json
import os
import shutil
import time

import pytest

import rules_engine
from rules_engine.authoring.pack_file import pack_in
from rules_engine.publishing import site

import support
from pages import Page

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect
pytestmark = pytest.mark.browser

LEVEL = """
name = "{name}"
tiles = "AB"
board = {{ width = {width}, height = 1, layout = "{row}" }}
detectors = [{{ type = "cluster", min = 2 }}]
move = {{ type = "tap" }}
level = {{ moves = 9, goals = [{{ clear = "A" }}], stars = {stars} }}
"""
PACK = {
    "01-apple": ("Apple", "AAB"),
    "02-berry": ("Berry", "AABB"),
    "03-cherry": ("Cherry", "AABAABAA"),
}
RECORD = """async ([index, result]) => {
    const here = (name) => new URL(name, document.scripts[0].src);
    const listing = await (await fetch(here("site.json"))).json();
    const { Progress } = await import(here("progress.js"));
    new Progress(listing).record(listing.levels[index], result);
}"""


@pytest.fixture(autouse=True)
def maps_need_no_python(request, monkeypatch):
    if "python" not in request.node.name:
        monkeypatch.setattr(site, "runtime_files", dict)
        unusable = ["pyodide.asm.wasm", "python_stdlib.zip.deflated", "packages.zip.deflated"]
        monkeypatch.setattr(site, "runtime_for", lambda *_: dict.fromkeys(unusable, b"?"))


@pytest.fixture
def publish(tmp_path):
    times = itertools.count(time.time() + 1000, 10)

    def publish(levels, title="Fruit", path="site", pack="", stars=(1, 2)):
        folder, loaded = tmp_path / "pack", {}
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        (folder / "_pack.toml").write_text(pack)
        for file, (name, row, *more) in levels.items():
            text = LEVEL.format(name=name, row=row, width=len(row), stars=[*stars])
            (folder / f"{file}.toml").write_text("".join(more) + text)
            loaded[file] = rules_engine.load(folder / f"{file}.toml")
        site.publish(loaded, title, str(tmp_path / path), pack_in(folder))
        # A file server tells versions apart by whole seconds, and these come faster.
        os.utime(tmp_path / path / "index.html", (next(times),) * 2)
        return tmp_path / path

    return publish


def standing(page, folder=None):
    """Each level's stars, or None if it is locked."""
    page.tab.goto(page.tab.url.partition("?")[0] + (f"../{folder.name}/" if folder else ""))
    page.settle()
    return page["#levels button"].evaluate_all(
        "all => all.map((b) => (b.disabled ? null : b.querySelectorAll('.earned').length))"
    )


def win(page, index, stars):
    page.tab.evaluate(RECORD, [index, {"won": True, "stars": stars, "score": 5}])


def test_stars_follow_a_level_through_every_change(visit_site, publish):
    page = visit_site(publish(PACK))
    win(page, 0, 1)
    win(page, 1, 2)
    assert standing(page) == [1, 2, 0]
    apple, berry, cherry = PACK.values()
    edited = {"10": ("Level 1", "BAAB"), "20": ("Level 2", "BBAA"), "30": cherry}
    inserted = {"20": ("Level 2", "AAAB"), "30": ("Level 3", "BBAA"), "40": cherry}
    for levels, wanted in [
        ({"01-apple": apple, "02-renamed": ("Renamed", berry[1]), "03-cherry": cherry}, [1, 2, 0]),
        ({"10": ("Level 1", apple[1]), "20": ("Level 2", berry[1]), "30": cherry}, [1, 2, 0]),
        (edited, [1, 2, 0]),
        (edited | inserted, [1, 0, 2, 0]),
    ]:
        publish(levels)
        assert standing(page) == wanted, levels
    publish(levels, stars=[1])
    assert standing(page) == [1, 0, 1, 0]
    expect(page["#total"]).to_have_text("★ 2 of 4")
    publish(levels, title="Renamed")
    assert standing(page) == [1, 0, 2, 0]
    assert standing(page, publish(levels, title="Renamed", path="upload-2")) == [1, 0, 2, 0]


def test_ids_outlast_everything_and_two_games_stay_apart(visit_site, publish):
    numbered = {"1": ("Level 1", "AAB", 'id = "a"'), "2": ("Level 2", "AABB", 'id = "b"')}
    page = visit_site(publish(numbered, "levels", pack='id = "mine"'))
    win(page, 0, 2)
    other = {"1": ("Level 1", "BAA"), "2": ("Level 2", "BBAA")}
    assert standing(page, publish(other, "levels", "other")) == [0, None]
    assert standing(page, publish(numbered, "levels", "twin", 'id = "twin"')) == [0, None]
    changed = {"x": ("X", "BAAB", 'id = "c"'), "y": ("Y", "AAAAB", 'id = "a"')}
    assert standing(page, publish(changed, "New", "moved", 'id = "mine"')) == [0, 2]


def test_what_the_first_release_stored_is_carried_over_with_python(visit_site, tmp_path):
    folder = support.ROOT / "tests" / "fixtures"
    stored = json.loads((folder / "progress" / "pack.json").read_text())
    done = support.run("publish", support.EXAMPLES / "pack", tmp_path / "site")
    assert done.returncode == 0, done.stderr
    page = visit_site(tmp_path / "site")
    page.tab.evaluate("(all) => (localStorage.clear(), Object.assign(localStorage, all))", stored)
    (record,) = map(json.loads, stored.values())
    assert standing(page)[:3] == [record["best 01-first-harvest"]["stars"], 0, None]
    game = rules_engine.load(support.EXAMPLES / "pack" / "02-join-the-dots.toml").new_game(5)
    for move in record["games 02-join-the-dots"][0]["moves"]:
        game.play(move)
    page["#levels button"].nth(1).click()
    expect(page[".score output"]).to_have_text(str(game.scores[0]))
    assert game.scores[0] and page.drawn() == support.text(game.board)
    assert page.button("undo").count() == 0  # it would show the future
    page.tab.goto(page.tab.url.partition("?")[0] + "?level=09-frost")
    expect(page["#map"]).to_be_visible()


def test_games_in_hand_offline_play_and_updates_with_python(visit_site, publish):
    first = visit_site(publish({"03-cherry": PACK["03-cherry"]}))
    home = first.tab.url.partition("?")[0]

    def visit(query=""):
        page = Page(first.tab.context.new_page(), first.ready)
        page.tab.goto(home + query)
        page.settle()
        return page

    second = visit()
    second.click((0, 0), (3, 0))
    first.click((6, 0))  # the older tab
    second.tab.goto(home + "?seed=99")  # a friend's link
    second.settle()
    second.click((3, 0))
    second.tab.close()
    first.tab.wait_for_selector("[data-offline=ready]")
    first.tab.close()
    page = visit()
    assert page.drawn() == "..B..BAA"

    publish({"03-cherry": ("Cherry", "AABAABBB")})  # the same moves would now win
    page.reload()
    assert page.drawn() == "AABAABBB" and not page[".result"].is_visible()
    page.tab.wait_for_selector("[data-offline=ready]")
    visit_site.server.shutdown()
    visit_site.server.server_close()
    page.tab.goto(home)
    page.settle()
    page.click((0, 0), (3, 0))
    expect(page[".result"]).to_contain_text("You win!")
    session = page.tab.context.new_cdp_session(page.tab)
    assert "Fruit" in page.tab.evaluate(
        "fetch(document.querySelector('[rel=manifest]').href).then((r) => r.text())"
    )
    errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert [each["errorId"] for each in errors if each["errorId"] != "in-incognito"] == []
