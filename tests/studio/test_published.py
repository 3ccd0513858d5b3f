"""`publish`, and its sites in real browsers. The first run fetches Python for the browser."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
import zlib

import pytest

import rules_engine
from rules_engine.publishing import bundle, destinations, imports, runtime, site
from rules_engine.publishing.archives import unzipped, zipped

import support
from pages import PHONE, Finger, slide

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

TAG = "</title><img src=x onerror='window.ran=1'> $game"
LEVEL = """
name = {name}
description = {name}
tiles = {{ A = {{ icon = "<b>" }}, B = {{}} }}
board = {{ width = 3, height = 1, layout = "AAB" }}
detectors = [{{ type = "cluster", min = 2 }}]
move = {{ type = "tap" }}
loop = {{ scan = "touched", cascade = false }}
level = {{ moves = 3, goals = [{{ clear = "A" }}], stars = [1, 2, 50] }}
"""


@pytest.fixture(scope="module", autouse=True)
def fetched(request):
    try:
        runtime.runtime_files()
    except rules_engine.RulesEngineError as error:
        if request.config.getoption("--build"):  # as in CI, which must not pass by skipping
            raise
        pytest.skip(str(error).splitlines()[0])


@pytest.fixture
def no_runtime(monkeypatch):
    """It takes seconds to pack, and only a browser needs it."""
    monkeypatch.setattr(site, "runtime_for", lambda *_: {"NOTICE.txt": b"none"})


def publish(*args, **environment):
    done = support.run("publish", *args, **environment)
    assert done.returncode == 0, done.stderr


def inflated(data):
    return unzipped(zlib.decompress(data))


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@support.IN_BOTH_BROWSERS
def test_every_bundled_game_and_a_plugin_score_as_the_command_does(visit_site, tmp_path):
    pack, plugin = tmp_path / "pack", support.EXAMPLES / "renju.py"
    pack.mkdir()
    for name in support.PLAYABLE:
        (pack / f"{name}.toml").write_text(f'extends = "{name}"')
    shutil.copy(plugin.with_suffix(".toml"), pack)
    publish(pack, tmp_path / "a site", "--plugin", plugin)
    page = visit_site(tmp_path / "a site")
    for path in sorted(pack.iterdir()):
        game = rules_engine.load(path, [plugin]).new_game(2**60 + 7)
        game.autoplay(max_moves=16)
        state = page.tab.evaluate(
            """async (params) => {
                const { call } = await import(new URL("rpc.js", document.scripts[0].src));
                return (await call("studio.replay", params)).state;
            }""",
            {"level": path.stem, "seed": str(game.seed), "moves": [list(m) for m in game.moves]},
        )
        assert (state["scores"], state["board"]) == (game.scores, game.board.rows()), path.stem

    page["#levels button:has-text('connect-four')"].click()
    page.button("menu").click()
    page[".menu select"].select_option("mcts")
    page.press("Escape")
    page.settle()
    page.click((3, 0))
    page.button("undo").click()  # while the bot thinks
    assert page.drawn() == "......."
    page.click((0, 0))
    expect(page[".tiles [data-symbol=O]"]).to_have_count(1, timeout=90_000)


@support.IN_BOTH_BROWSERS
def test_a_pack_keeps_its_progress_and_its_words_stay_text(visit_site, tmp_path):
    (tmp_path / "pack").mkdir()
    for number in (1, 2, 3):
        (tmp_path / "pack" / f"{number}.toml").write_text(LEVEL.format(name=json.dumps(TAG)))
    publish(tmp_path / "pack", tmp_path / "site", "--title", TAG)
    page = visit_site(tmp_path / "site", "?level=1&seed=9007199254740993")
    assert page.tab.title() == page[".title h2"].text_content() == TAG
    page.press("Space")
    expect(page[".result b"]).to_contain_text("You win!")
    expect(page[".result .earned"]).to_have_count(2)
    assert page.tab.url.endswith("?level=1&seed=9007199254740993")
    page.button("undo").click()
    assert page.drawn() == "AAB"
    page.click((0, 0))
    page.button("onward").click()
    page.settle()
    assert "level=2&seed=" in page.tab.url
    page.button("menu").click()
    page.button("map").click()
    page.reload()
    expect(page["#total"]).to_have_text("★ 2 of 9")
    assert [button.is_enabled() for button in page["#levels button"].all()] == [True, True, False]
    assert page["img[src=x], svg b"].count() == 0


def test_the_studios_button_makes_a_site_for_a_phone(visit, visit_site, start, tmp_path):
    (tmp_path / "mine.toml").write_text('extends = "connect-four"')
    studio = visit(start(tmp_path / "mine.toml"))
    studio.edit('name = "Unsaved"\nextends = "puyo"')
    studio["#publish"].click()
    expect(studio["#published"]).to_contain_text("mine-site")
    page = visit_site(tmp_path / "mine-site", **PHONE)
    expect(page[".title h2"]).to_have_text("Unsaved")
    finger = Finger(page)
    finger.tap(page.point(4, 5))
    finger.down(page.point(4, 3))
    slide(finger, page.point(4, 3), page.point(4, 8), milliseconds=16)
    finger.up()
    expect(page[".tiles .tile"]).to_have_count(2)
    page.button("pause").tap()
    page.tab.wait_for_function("() => Object.values(localStorage).join().includes('snapshot')")
    tiles = page.drawn()
    page.reload()
    expect(page[".curtain"]).to_have_text("Paused. Tap to go on")
    assert page.drawn() == tiles


def test_it_replaces_only_its_own_files_and_only_when_it_succeeds(tmp_path, monkeypatch):
    (tmp_path / "index.html").write_text("mine")
    assert "did not make" in support.run("publish", "puyo", tmp_path).stderr
    assert os.listdir(tmp_path) == ["index.html"]
    folder = tmp_path / "site"
    publish("puyo", folder)
    (folder / "CNAME").write_text("mine")
    before = contents(folder)

    def full_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(destinations, "write_text", full_disk)
    for destination in (folder, tmp_path / "new"):
        with pytest.raises(rules_engine.RulesEngineError, match="No space"):
            site.publish({"dots": support.rules("dots")}, "Dots", str(destination))
    assert contents(folder) == before
    assert not (tmp_path / "new").exists()
    publish("dots", folder)
    assert len(os.listdir(folder)) == 5
    assert (folder / "CNAME").read_text() == "mine"


@pytest.mark.parametrize("pattern", [".", "index.html", "game-*", "runtime-*/NOTICE.txt"])
@pytest.mark.usefixtures("no_runtime")
def test_what_is_read_only_is_refused_before_the_work(tmp_path, monkeypatch, pattern):
    site.publish({"dots": support.rules("dots")}, "Dots", str(tmp_path))
    locked = tmp_path if pattern == "." else next(tmp_path.glob(pattern))
    locked.chmod(0o555)
    before = contents(tmp_path)
    monkeypatch.delattr(site, "runtime_files")
    for destination in [tmp_path, tmp_path / "new" / "site"][: 1 + (pattern == ".")]:
        with pytest.raises(rules_engine.RulesEngineError, match=f"{locked.name}: .* read-only"):
            site.publish({"puyo": support.rules("puyo")}, "Puyo", str(destination))
    assert contents(tmp_path) == before


@pytest.mark.usefixtures("no_runtime")
def test_no_file_of_another_kind_is_replaced_or_removed(tmp_path):
    def publish(name, destination):
        site.publish({name: support.rules(name)}, name, str(destination))

    mine, folder = tmp_path / "mine.toml", tmp_path / "site"
    mine.write_text("mine")
    for destination in (mine, mine / "site"):
        with pytest.raises(rules_engine.RulesEngineError, match="mine.toml: this is not a folder"):
            publish("dots", destination)
    publish("dots", folder)
    style = next(folder.glob("game-*/site.css"))
    style.unlink()
    style.symlink_to(mine)
    with pytest.raises(rules_engine.RulesEngineError, match="site.css: .* a link"):
        publish("dots", folder)
    assert mine.read_text() == "mine"


@pytest.mark.parametrize("pattern", ["index.html", "game-*/site.css"])
@pytest.mark.usefixtures("no_runtime")
def test_an_edit_to_a_site_is_not_discarded(tmp_path, pattern):
    site.publish({"dots": support.rules("dots")}, "Dots", str(tmp_path))
    edited = next(tmp_path.glob(pattern))
    edited.write_bytes(edited.read_bytes().replace(b"\n", b"\r\n"))  # as git may check it out
    site.publish({"dots": support.rules("dots")}, "Dots", str(tmp_path))
    edited.write_text(edited.read_text() + "/* mine */")
    before = contents(tmp_path)
    with pytest.raises(rules_engine.RulesEngineError, match="edited.*`stylesheet`"):
        site.publish({"puyo": support.rules("puyo")}, "Puyo", str(tmp_path))
    assert contents(tmp_path) == before


def test_an_archive_replaces_only_an_archive_of_its_own(tmp_path):
    path = tmp_path / "game.zip"
    for _ in range(2):
        site.publish({"dots": support.rules("dots")}, "Dots", str(path))
    files = unzipped(path.read_bytes())
    for other in (b"mine", zipped({"a.txt": b"mine"}), zipped(files | {"mine.txt": b"mine"})):
        path.write_bytes(other)
        with pytest.raises(rules_engine.RulesEngineError, match="choose another name"):
            site.publish({"dots": support.rules("dots")}, "Dots", str(path))
        assert path.read_bytes() == other


@pytest.mark.parametrize(
    ("line", "lacking"),
    [
        ("import imghdr", "imghdr"),
        ("from curses import ascii", "curses"),
        ("import importlib.gone", "importlib.gone"),
        ("from multiprocessing import shared_memory", "multiprocessing.shared_memory"),
        ("from rules_engine import rl", "rules_engine.rl"),
        ("import rules_engine.solver", "rules_engine.solver"),  # it needs processes
        ("from .random import choice", ".random"),
        ("import annotationlib, os.path, math, collections.abc, rules_engine.testing", None),
    ],
)
def test_a_plugins_imports_are_held_to_the_browsers_library(tmp_path, line, lacking):
    plugin = tmp_path / "needy.py"
    plugin.write_text((support.EXAMPLES / "square.py").read_text() + f"\ndef f():\n    {line}\n")
    levels = {"puyo": rules_engine.load("puyo", [plugin])}
    if lacking is None:
        library = bundle.runtime_for(levels, runtime.runtime_files())["python_stdlib.zip.deflated"]
        assert "unittest/__init__.py" in inflated(library)
    else:
        with pytest.raises(rules_engine.PluginError, match=f"imports {lacking}, "):
            bundle.runtime_for(levels, runtime.runtime_files())


@pytest.mark.browser  # it is as slow
@pytest.mark.skipif(not shutil.which("node"), reason="there is no node on PATH")
def test_pyodide_imports_just_what_a_plugin_may(tmp_path):
    files = runtime.runtime_files()
    files["engine.zip"] = zipped(bundle.engine_files())
    for name, data in files.items():
        (tmp_path / name.replace(".js", ".mjs").replace(".mjson", ".json")).write_bytes(data)
    added = [name for name in files if name.endswith(".whl")] + ["engine.zip"]
    standard = imports.modules_in(unzipped(files["python_stdlib.zip"]))
    public = ["rules_engine.simulation", "rules_engine.testing"]
    survey = f"""
        import contextlib, sys
        sys.path.append("/site")
        def loads(name):
            with contextlib.suppress(ImportError), contextlib.redirect_stdout(None):
                return __import__(name)
        allowed = set({[*standard, *public]})
        names = allowed | sys.stdlib_module_names | set({imports._BROKEN})
        names = [n for n in names if "._" not in "." + n and n != "antigravity"]
        " ".join(sorted(n for n in names if bool(loads(n)) != (n in allowed)))"""
    (tmp_path / "survey.mjs").write_text(f"""
        import {{ readFileSync }} from "node:fs";
        const python = await (await import("./pyodide.mjs")).loadPyodide();
        for (const name of {json.dumps(added)})
          python.unpackArchive(new Uint8Array(readFileSync(name)), "zip", {{extractDir: "/site"}});
        console.log(python.runPython({json.dumps(survey)}));""")
    done = subprocess.run(["node", "survey.mjs"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout.split()) == (0, []), done.stderr[-2000:]


def test_pip_is_installed_with_the_engine_since_uv_brings_none():
    project = tomllib.loads((support.ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert any(each.startswith("pip>") for each in project["dependencies"])


def test_a_site_holds_nothing_of_the_folder_that_it_was_made_in(tmp_path):
    (tmp_path / "private.toml").write_text("")
    publish("puyo", "site", cwd=tmp_path)
    names = inflated(next(tmp_path.glob("site/runtime-*/packages.*")).read_bytes())
    rulesets = [
        name.split("/")[-1] for name in names if name.endswith(".toml") and "/rulesets/" in name
    ]
    assert sorted(rulesets) == sorted(f"{name}.toml" for name in support.BUNDLED)
    assert not any("private" in name for name in names)
    assert "rules_engine/core/play/game.pyc" in names


def test_what_cannot_be_published_is_named(tmp_path):
    plugin = tmp_path / "needy.py"
    plugin.write_text((support.EXAMPLES / "square.py").read_text() + "\nimport yaml\n")
    for args, message in [
        (["match-n"], "no [move]"),
        (["gomoku", "--set", "board.width=300"], "too large for a web page"),
        (["puyo", "--plugin", plugin], "imports yaml"),
    ]:
        done = support.run("publish", *args, tmp_path / "site")
        assert (done.returncode, message in done.stderr) == (2, True), done.stderr
    assert not (tmp_path / "site").exists()


def test_with_no_registry_it_says_what_to_supply(tmp_path):
    cache = tmp_path / "cache"
    cache.mkdir()
    (cache / runtime.PYODIDE.file).write_text("damaged")
    offline = {"npm_config_offline": "true", "npm_config_cache": str(tmp_path / "npm")}
    done = support.run(
        "publish", "puyo", tmp_path / "site", RULES_ENGINE_CACHE=str(cache), **offline
    )
    assert done.returncode == 2
    for part in (str(cache), "npm pack pyodide@", *(wheel.file for wheel in runtime.WHEELS)):
        assert part in done.stderr
    assert not (tmp_path / "site").exists()


STAND_IN = """#!{python}
import pathlib, shutil, sys
wanted = sys.argv[-1].replace("@", "-") + ".tgz"
source = pathlib.Path({store!r}, wanted)
if not source.exists():
    sys.exit("npm error 503 Service Unavailable")
shutil.copy(source, wanted)
"""


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for npm is a script")
def test_the_first_fetch_is_checked_kept_and_can_be_tried_again(tmp_path, monkeypatch):
    """pip reads a folder of wheels, and a script stands in for npm."""
    whole, store, cache = runtime.cache_folder(), tmp_path / "store", tmp_path / "cache"
    wanted = runtime.runtime_files()
    store.mkdir()
    (tmp_path / "npm").write_text(STAND_IN.format(python=sys.executable, store=str(store)))
    (tmp_path / "npm").chmod(0o755)
    monkeypatch.setattr(runtime, "WHEELS", runtime.WHEELS[:1])
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    for name, value in {
        "RULES_ENGINE_CACHE": cache,
        "PIP_FIND_LINKS": store,
        "PIP_NO_INDEX": 1,
    }.items():
        monkeypatch.setenv(name, str(value))
    archive, wheel = runtime.PYODIDE.file, runtime.WHEELS[0].file
    for why, mend in [
        ("503 Service Unavailable", lambda: (store / archive).write_text("cut short")),
        ("does not have the hash", lambda: shutil.copy(whole / archive, store)),
        ("pip failed", lambda: shutil.copy(whole / wheel, store)),
    ]:
        with pytest.raises(rules_engine.RulesEngineError, match=why):
            runtime.runtime_files()
        assert os.listdir(cache) == [archive] * (why == "pip failed")
        mend()
    assert runtime.runtime_files().items() <= wanted.items()
    shutil.rmtree(store)
    assert wheel in runtime.runtime_files()
