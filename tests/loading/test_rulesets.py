"""Reading, extending, overriding and exporting rulesets, and the messages for faulty ones."""

import pickle
import re

import pytest

import rules_engine
from rules_engine import LimitError, RulesetError
from rules_engine.loading.formats.export import export

from support import BUNDLED, LEVELS, rules

BASE = 'tiles = "AB"\n[board]\nwidth = 3\nheight = 2\n'


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load(text, name="game.toml", encoding="utf-8", **options):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(text.encode(encoding))
        return rules_engine.load(name, **options)

    return load


def faults(load, text, *args, **options):
    with pytest.raises(RulesetError) as caught:
        load(text, *args, **options)
    return str(caught.value).split("\n")


@pytest.mark.parametrize("language", ["toml", "yaml"])
@pytest.mark.parametrize("name", BUNDLED + LEVELS)
def test_an_export_loads_back_equal(load, name, language):
    assert load(export(rules(name), language), f"copy.{language}") == rules(name)


@pytest.mark.parametrize("language", ["toml", "yaml"])
def test_awkward_values_survive_an_export(load, language):
    data = {
        "x": [1.5, 1e100, 1e-7, "true", "1.5", "NO", "null", "a\r\nb", "", " a\n b ", "é\x85"],
        "<<": 1,
    }
    tiles = {"NO": {"data": data}, "01": {}, "#": {}, "true": {}, "~": {}}
    counters = {"z": {"turn": "a"}, "a": 3}
    original = rules_engine.load(
        {"name": "x", "tiles": tiles, "board": {"width": 1, "height": 1}, "counters": counters}
    )
    assert load(export(original, language), f"copy.{language}") == original


def test_rulesets_pickle_and_compare():
    assert pickle.loads(pickle.dumps(rules("candy"))) == rules("candy") != rules("match3")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_encodings_and_line_ends(load, encoding):
    assert load(('name = "ぷよ"\n' + BASE).replace("\n", "\r\n"), encoding=encoding).name == "ぷよ"


def test_every_fault_is_listed_with_its_line(load):
    assert faults(
        load,
        """\
tiles = "AB"
gravty = { type = "fall" }
[board]
width = 3
height = 2
layout = '''
...
.Z.
'''
[[detectors]]
type = "line"
min = 1
[[detectors]]
type = "line"
directions = [
    "horizontal",
    "diagonl",
]
[[effects]]
type = "claer"
[scoring]
step = "10 * clered"
""",
    ) == [
        "game.toml:2: gravty: unknown key 'gravty'; did you mean 'gravity'? Allowed: tiles, board, "
        "format, name, description, id, extends, overrides, plugins, players, kinds, layers, loop, "
        "tables, formulas, counters, detectors, effects, gravity, refill, scoring, move, pieces, "
        "deal, turns, start, settle, after, endings, level, clock, theme, languages, search, "
        "examples",
        "game.toml:8: board.layout: column 2: unknown symbol 'Z'. Allowed: ., A, B",
        "game.toml:12: detectors.0.min: expected a whole number from 2 to 4,000,000, not 1",
        "game.toml:17: detectors.1.directions.1: unknown value 'diagonl'; did you mean 'diagonal'? "
        "Allowed: horizontal, vertical, diagonal",
        "game.toml:20: effects.0.type: unknown effect 'claer'; did you mean 'clear'? Allowed: "
        "clear, clear_adjacent, guard, spawn, shuffle, create, blast, wear, hit, push, rewrite, "
        "mark",
        "game.toml:22: scoring.step: unknown name 'clered'; did you mean 'cleared'? Allowed: "
        "score, stuck, chain, played, player, move, placed, changed, spin, dealt, live, frame, "
        "beat, fell, true, false, points, matches, matched, cleared, colors",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "game.toml.*tiles: this key is missing"),
        ('tiles = "AB"\n[board]\nwidth = 3\n', ":2: board.height: this key is missing"),
        (BASE.replace("3", '"3"'), ":3: board.width: expected a whole number"),
        (BASE.replace("3", "3.0"), ":3: board.width: expected a whole number"),
        (BASE.replace("3", "true"), "not true"),
        (BASE.replace('"AB"', '["A", #]'), "not valid TOML"),
        (BASE.replace('"AB"', "“AB”"), ":1: .*straight quotes"),
        (BASE.replace("width =", "width =\xa0"), ":3: .*no-break"),
        (f"```toml\n{BASE}```", ":1: .*Markdown fence"),
        (BASE.replace("AB", "AA"), ":1: .*used twice"),
        (BASE.replace("AB", "A."), "cannot be a symbol"),
        (BASE.replace("AB", "A\\u001b"), "cannot be a symbol"),
        (BASE.replace('"AB"', '{ A = { color = "red;x" } }'), "not a CSS colour"),
        (BASE.replace('"AB"', '{ A = { becomes = "A", fuse = true } }'), "for ever"),
        (BASE.replace('"AB"', "{ A = { data = { day = 2020-01-01 } } }"), ":1: tiles.A.data.day"),
        (BASE + "hidden_rows = 2", ":5: board.hidden_rows"),
        ("format = 3\n" + BASE, ":1: format: this engine reads format 2, not 3"),
        ('players = "AZ"\n' + BASE, ":1: players: unknown tile 'Z'"),
        (BASE + "[detectors]\ntype = 'line'", ":5: detectors: expected a list"),
        (BASE + "[[detectors]]\nmin = 3", ":5: detectors.0: the key 'type' is missing"),
        (BASE + "[[detectors]]\ntype = 'line'\nmin = 4\nmax = 3", ":8: .*less than min"),
        (BASE + "[[detectors]]\ntype = 'line'\ntiles = 'AZ'", ":7: .*unknown tile 'Z'"),
        (BASE + "[[after]]\ntype = 'clear'", ":5: .*belongs in"),
        (BASE + "[scoring]\nstep = 'chain = 1'", "compare with =="),
        ('extends = "pad"\n[counters]\nheld = 0', "must start at -1"),
        (
            "tiles = { _ = { hole = true } }\nlayers.j = '1'\n"
            "board = { width = 1, height = 1, layout = '_' }",
            r":2: layers.j: \(0, 0\) lies under a hole",
        ),
        (BASE + "[tables]\nt = []", ":6: tables.t: expected a non-empty list"),
        (BASE + "[[endings]]\nwhen = 'count(\"Z\")'\noutcome = 'win'", ":6: .*unknown tile 'Z'"),
        (BASE + "[move]\ntype = 'tap'", ":5: move: .*no \\[\\[detectors"),
        (BASE + "[move]\ntype = 'drop'\n[refill]\ntype = 'random'", "no room"),
        (BASE + "[move]\ntype = 'pair'\n[gravity]\ntype = 'fall'\ndirection = 'up'", "pulls up"),
        (BASE + "[[effects]]\ntype = 'guard'", "own marks"),
        (BASE + "[overrides]\n'board.width.x' = 1", ":6: board.width.x: .*single value"),
        ('extends = "puyoo"', ":1: extends: .*did you mean 'puyo'"),
        (
            'extends = "puyo"\n[overrides]\n"detectors.0.mn" = 5',
            "game.toml:3: .*did you mean 'min'",
        ),
        ('extends = "puyo"\n[overrides]\n"detectors.4.min" = 5', ":3: .*a list of 1"),
        (
            'extends = "puyo"\n[[effects]]\ntype = "clear"\n[[effects]]\ntype = "clear_adjacent"',
            "game.toml:4: effects.1.tiles",
        ),
        ('extends = "puyo"\ntiles = "RGB"', r"puyo.toml:\d+: effects.1.tiles: unknown tile '#'"),
    ],
)
def test_messages(load, text, message):
    assert any(re.search(message, line) for line in faults(load, text))


def test_an_override_is_blamed_rather_than_the_file():
    with pytest.raises(RulesetError, match=r"^override: detectors.0.min: expected"):
        rules_engine.load("puyo", overrides={"detectors.0.min": "many"})


def test_extends_merges_tables_and_replaces_the_rest(load):
    load(
        'extends = "columns"\n[tiles]\nR = { name = "ruby" }\n[board]\nwidth = 7',
        "games/parent.toml",
    )
    child = load(
        'extends = "parent.toml"\n[move]\ntype = "pair"\n[[detectors]]\ntype = "cluster"',
        "games/child.toml",
    )
    data = child.as_dict()
    assert (child.name, child.width, child.height, child.tiles[0].name) == ("child", 7, 15, "ruby")
    assert (data["move"], data["detectors"]) == ({"type": "pair"}, [{"type": "cluster"}])
    assert "examples" not in data and "extends" not in data


def test_a_tiles_table_merges_into_a_tiles_string(load):
    child = load('extends = "samegame"\n[tiles]\n1 = { color = "teal" }\n5 = {}')
    assert [tile.symbol for tile in child.tiles] == list("012345")
    assert child.tiles[1].color == "#008080"


def test_overriding_a_type_keeps_only_the_options_that_still_apply():
    changed = rules_engine.load("columns", overrides={"detectors.0.type": "cluster"})
    assert changed.as_dict()["detectors"] == [{"type": "cluster", "min": 3}]


def test_loading_leaves_the_caller_s_dict_alone():
    data = {"tiles": "AB", "board": {"width": 1, "height": 1}, "counters": {"n": 1}}
    rules_engine.load(data, overrides={"board.width": 2})
    assert data == {"tiles": "AB", "board": {"width": 1, "height": 1}, "counters": {"n": 1}}


def test_yaml_keeps_symbols_and_rows_as_written(load):
    assert [t.symbol for t in load("tiles: NO\nboard: {width: 2, height: 1}", "g.yaml").tiles] == [
        "N",
        "O",
    ]
    digits = load(
        "tiles: 01234\nboard:\n  width: 4\n  height: 3\n  layout: [0123, 1234, 1.20]", "g.yml"
    )
    assert digits.board().rows() == ["0123", "1234", "1.20"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tiles: AB\ntiles: CD", ":2: tiles: this key is given twice"),
        ("tiles: AB\nboard:\n  layout:\n    - #..\n", ":4: board.layout.0: .*# starts a comment"),
        ("tiles: !!python/object/apply:os.getcwd []", ":1: the YAML tag"),
        ("board:\n\twidth: 1", ":2: .*not tabs"),
        ("tiles: [A", "not valid YAML"),
        ("- A", "a table of keys"),
        ("tiles: AB\nboard:\n  width: 2\n  hieght: 1", ":4: board.hieght: .*did you mean 'height'"),
    ],
)
def test_yaml_messages(load, text, message):
    assert any(re.search(message, line) for line in faults(load, text, "game.yaml"))


ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(
    f"a{i}: &a{i} [*a{i - 1}, *a{i - 1}]\n" for i in range(1, 60)
)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("game.toml", BASE + "#" * 1_000_000, "1,000,000 bytes"),
        ("game.toml", "a = " + "[" * 100_000, "nested deeper"),
        ("game.toml", "a" + ".a" * 400_000 + " = 1", "nested deeper"),
        ("game.toml", "[a" + ".a" * 100 + "]", "nested deeper"),
        ("game.yaml", "a: " + "[" * 100_000, "nested deeper|nesting depth"),
        ("game.json", "[" * 100_000, "nested deeper"),
        ("game.yaml", "a: &a [*a]", "nest deeper"),
        ("game.yaml", ALIAS_BOMB, "200,000 values"),
        ("game.toml", 'tiles = "A"\nboard = { width = 2001, height = 2000 }', "4,000,000 cells"),
        (
            "game.toml",
            BASE.replace("AB", "".join(map(chr, range(0x4E00, 0x4F00)))),
            "at most 255 tiles",
        ),
        ("game.toml", 'extends = "game.toml"', "circular: game.toml extends game.toml"),
        ("game.toml", "".join(f"k{i} = 1\n" for i in range(500)), "stopped after 100"),
    ],
    ids=lambda value: value[:20],
)
def test_limits(load, name, text, message):
    with pytest.raises((LimitError, RulesetError), match=message):
        load(text, name)


@pytest.mark.parametrize("name", ["x" * 5000, "a\0b", ".", 7, None])
def test_things_that_are_no_ruleset(name):
    with pytest.raises(RulesetError):
        rules_engine.load(name)


def test_a_faulty_board_hides_no_other_fault(load):
    found = faults(load, BASE.replace("2", "0") + "[scoring]\nstep = 'bogus'")
    assert [line.split(": ")[1] for line in found] == ["board.height", "scoring.step"]


def test_a_faulty_table_is_not_blamed_on_the_formula_that_uses_it(load):
    (fault,) = faults(load, 'extends = "puyo"\n[tables]\nchain_power = []')
    assert fault.startswith("game.toml:3: tables.chain_power")
