"""Looks, sounds, languages and a pack's own file."""

import re

import pytest

import rules_engine
from rules_engine import RulesetError
from rules_engine.authoring.assets import Shelf
from rules_engine.authoring.pack_file import pack_in
from rules_engine.authoring.review import review
from rules_engine.publishing.listing import listing
from rules_engine.toolkit import source_of

import support

PNG = b"\x89PNG\r\n\x1a\n" + bytes(64)
SVG = '<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'
STATIC = support.ROOT / "rules_engine" / "studio" / "static"
LOOKS = """
id = "mine"
theme = { look = "gems", background = "art/a.png" }
languages.ja = { Score = "点" }
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "secret.png").write_bytes(PNG)
    (tmp_path / "game" / "art").mkdir(parents=True)
    (tmp_path / "game" / "art" / "a.png").write_bytes(PNG)
    return tmp_path / "game"


def dressed(folder, text, extends="match3", shelf=None):
    (folder / "level.toml").write_text(f'extends = "{extends}"\n{text}', "utf-8")
    return review(rules_engine.load(folder / "level.toml"), shelf or Shelf()).dress


def test_an_example_that_fails_is_a_fault(folder):
    with pytest.raises(rules_engine.RulesetError, match=r"examples\.0\.score: expected 41, got 40"):
        dressed(folder, 'examples = [{ board = "RRRR..", score = 41 }]', "puyo")


def test_a_path_counts_from_the_file_that_says_it(folder):
    (folder / "art" / "_base.toml").write_text('extends = "match3"\ntiles.R.image = "a.png"')
    (folder / "art" / "b.svg").write_text(SVG)
    shelf = Shelf()
    tiles = dressed(folder, "tiles.G.image = 'art\\b.svg'", "art/_base.toml", shelf)["tiles"]
    assert shelf.files == {tiles["R"]["image"]: PNG}
    assert tiles["G"]["image"].startswith("data:image/svg+xml")  # never a page of the site


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ('tiles.R.image = "art/gone.png"', "no file 'art/gone.png'"),
        ('tiles.R.image = "../secret.png"', "not in this file's folder"),
        ('tiles.R.image = "{outside}"', "not in this file's folder"),
        ('tiles.R.image = "link.png"', "not in this file's folder"),
        ('tiles.R.image = "https://example.com/a.png"', "not in this file's folder"),
        ('tiles.R.image = "page.png"', "damaged, or is none of these: PNG"),
        ('tiles.R.image = "art"', "no file 'art'"),
        ('tiles.R.icon = "art/a.png"', "write image = 'art/a.png'"),
        ('theme.music = "art/a.png"', "none of these: MP3"),
        ('theme.font = "art/a.png"', "none of these: WOFF2"),
        ('theme.layers.jelly.image = "gone.png"', "no file"),
        ('theme.colors.page = "url(x)"', "not a CSS colour"),
        ('theme.stylesheet = "imports.css"', "line 2: .* cannot @import"),
        ('theme.stylesheet = "leaves.css"', "line 1: .*not in this file's folder"),
        ('theme.look = "gem"', "gems"),
        ('languages.Japanese.Score = "x"', "no language tag"),
        ('languages.ja.Score = "{{points}}"', "nothing to fill {points}"),
    ],
)
def test_what_is_unusable_is_named_at_its_line(folder, line, why):
    (folder / "link.png").symlink_to(folder.parent / "secret.png")
    (folder / "page.png").write_text("<html><script>alert(1)</script></html>")
    (folder / "imports.css").write_text("a {}\n@import 'https://example.com/a.css';")
    (folder / "leaves.css").write_text("@media print { a { b: image-set(URL(../secret.png)) } }")
    with pytest.raises(RulesetError, match=f"level.toml:2: .*{why}"):
        dressed(folder, line.format(outside=(folder.parent / "secret.png").as_posix()))


def test_check_and_publish_give_one_verdict(folder):
    (folder / "level.toml").write_text('extends = "match3"\ntiles.R.image = "gone.png"')
    done = [support.run("check", folder), support.run("publish", folder, folder.parent / "site")]
    assert [each.returncode for each in done] == [2, 2]
    assert done[0].stderr == done[1].stderr and "gone.png" in done[0].stderr


def test_a_stylesheet_brings_its_files(folder):
    (folder / "art" / "a.css").write_text("\ufeffa { background: url('a.png') }\r\n", "utf-8")
    shelf = Shelf()
    sheet = dressed(folder, 'theme.stylesheet = "art/a.css"', shelf=shelf)["theme"]["stylesheet"]
    assert sheet.strip() == f'a {{ background: url("{next(iter(shelf.files))}") }}'


def test_a_pack_goes_over_a_bundled_game_and_under_a_level(folder):
    (folder / "_pack.toml").write_text('theme = { voice = "chip", colors.page = "white" }')
    theme = dressed(folder, 'theme.voice = "pluck"', "gomoku")["theme"]
    assert theme == {"look": "stones", "voice": "pluck", "colors": {"page": "#ffffff"}}
    (folder / "_pack.toml").write_text('title = "A"\nundoo = true')
    with pytest.raises(RulesetError, match="_pack.toml:2: .*did you mean 'undo'"):
        dressed(folder, "")


def test_looks_change_no_save_or_snapshot(folder):
    path, plain = (
        folder / "level.toml",
        'extends = "dots"\nlevel = { moves = 9, goals = [{ score = 9 }]',
    )
    games = []
    for text in (plain + " }", plain + ', tip = "Go" }\nkinds.bomb.image = "art/a.png"' + LOOKS):
        path.write_text(text, "utf-8")
        games.append(rules_engine.load(path).new_game(1))
        games[-1].autoplay(max_moves=5)
    assert games[0].as_dict() == games[1].as_dict()
    path.write_text(plain + ' }\ntiles.R.image = "art/a.png"')  # its tiles were a word
    assert rules_engine.load(path).resume(games[0].snapshot()).key() == games[0].key()


@pytest.mark.parametrize(
    ("text", "choice", "undo"),
    [
        ('extends = "candy"', "", True),
        ('extends = "candy"\nlevel = { moves = 9, goals = [{ score = 9 }] }', "", False),
        ('extends = "candy"\nlevel = { moves = 9, goals = [{ score = 9 }] }', "undo = true", True),
        ('extends = "puyo"\nlevel = { moves = 9, goals = [{ score = 9 }] }', "", False),
        (
            'extends = "puyo"\nlevel = { moves = 1, goals = [{ score = 9 }], pieces = ["RR"] }',
            "",
            True,
        ),
        ('extends = "samegame"\nlevel = { moves = 9, goals = [{ score = 9 }] }', "", True),
    ],
)
def test_undo_is_off_where_it_would_show_the_future(folder, text, choice, undo):
    (folder / "1.toml").write_text(text)
    (folder / "_pack.toml").write_text(choice)
    levels = {"1": rules_engine.load(folder / "1.toml")}
    assert listing(levels, "", pack_in(folder), Shelf())["levels"][0]["undo"] is undo


def test_every_word_of_the_pages_and_the_bundled_games_is_in_japanese():
    table = (STATIC / "player" / "japanese.js").read_text("utf-8")
    known = {quoted or bare for quoted, bare in re.findall(r'(?m)^  (?:"(.*?)"|(\w+)):', table)}
    scripts = [*STATIC.glob("player/**/*.js"), *STATIC.parents[1].glob("publishing/static/*.js")]
    words = {w for path in scripts for w in re.findall(r'\bt\(\s*"(.*?)"', path.read_text("utf-8"))}
    assert len(words) > 80
    for rules in map(support.rules, support.PLAYABLE):
        profile = source_of(rules).profile
        labels = [label for name, label in profile.labels.items() if name not in profile.marks]
        endings = [ending["name"] for ending in rules.as_dict().get("endings", [])]
        words |= {rules.name, rules.description, *filter(None, labels), *endings}
    assert words - known == set()
