"""What designers and plugin authors write without a second thought."""

import enum
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, make_dataclass
from types import SimpleNamespace

import pytest

import rules_engine
from rules_engine import Detector, Effect, RulesetError, hookimpl
from rules_engine.loading.formats.export import export

from support import offering, tiny

YAML = "board: {width: 3, height: 1}\n"


@pytest.fixture
def load_text(tmp_path):
    def load(text, name="game.yaml"):
        (tmp_path / name).write_text(text, "utf-8")
        return rules_engine.load(tmp_path / name)

    return load


@pytest.mark.parametrize(
    "line", ["tiles: “RGB”", "tiles: [‘R’, ‘G’]", "tiles: {“R”: {}}", "tiles: [“R, G”]"]
)
def test_curly_quotes_in_yaml_are_refused(load_text, line):
    with pytest.raises(RulesetError, match=":2: .*curly quotes"):
        load_text(YAML + line)


def test_but_round_free_text_they_are_quotes(load_text):
    loaded = load_text(YAML + "tiles: R\nname: “Gems”\ndescription: “Gems” for two")
    assert (loaded.name, loaded.description) == ("Gems", "“Gems” for two")


def test_numbers_and_null_in_a_tiles_data(load_text):
    written = "{a: 1.50, b: 1e3, c: null, d: [~, -.5, +3], e: 012, f: '1.50', g: no, h: 1.2.3}"
    wanted = {"a": 1.5, "b": 1000.0, "c": None, "d": [None, -0.5, 3]}
    wanted |= {"e": "012", "f": "1.50", "g": "no", "h": "1.2.3"}
    for text in (
        f"tiles: {{R: {{data: {written}}}}}",
        f"tiles: R\noverrides: {{tiles.R.data: {written}}}",
    ):
        loaded = load_text(YAML + text)
        assert loaded.tiles[0].data == wanted
    assert load_text(export(loaded, "yaml"), "again.yaml") == loaded
    with pytest.raises(RulesetError, match="null, which TOML lacks"):
        export(loaded)


@pytest.mark.parametrize(
    "text",
    [
        "board = { width = 3, }",
        "board = {\n  width = 3\n}",
        'name = "\\x41"',
        "a = { b = 1,\n c = 2 }",
    ],
)
def test_toml_1_1_gets_a_hint(load_text, text):
    with pytest.raises(RulesetError, match="TOML 1.1"):
        load_text(text, "game.toml")


@pytest.mark.parametrize(
    ("joint", "value"), [("+", 1500), ("-", -1494), ("or", 1), ("and", 1), ("* 1 +", 600)]
)
def test_a_flat_formula_has_no_depth(joint, value):
    terms = 500 if len(joint) == 1 else 200
    formula = f" {joint} ".join("n" * terms)
    rules, board = tiny("A", counters={"n": 3, "total": {"turn": formula}})
    assert rules.resolve(board).counters["total"] == value


def test_plugins_may_come_from_any_iterable():
    plugin = offering("detectors", own=type("Own", (Detector,), {}))
    for plugins in (iter([plugin]), (each for each in [plugin]), {1: plugin}.values(), plugin):
        assert tiny("A", {"type": "own"}, plugins=plugins)[0].plugins == ["mine"]


@pytest.mark.parametrize("old_style", [False, True])
def test_a_wrapper_sees_all_that_is_on_offer_and_may_change_it(old_style):
    def amend(answers):
        answers[0]["row"] = answers[0].pop("line")

    def new():
        answers = yield
        amend(answers)
        return answers

    def old():
        amend((yield).get_result())

    hook = hookimpl(hookwrapper=True)(old) if old_style else hookimpl(wrapper=True)(new)
    plugins = [SimpleNamespace(register_detectors=hook)]
    rules, board = tiny("AAA", {"type": "row"}, plugins=plugins)
    assert len(rules.detect(board)) == 1
    with pytest.raises(RulesetError, match="unknown detector 'line'"):
        tiny("AAA", plugins=plugins)


class Side(enum.Enum):
    LEFT = "left"
    RIGHT = "right"


@dataclass
class Circle:
    radius: int = 1


@dataclass
class Box:
    width: int
    height: int = 1


def given(annotation, value):
    seen = []
    bind = {"bind": lambda self, setup: seen.append(self.it) or self}
    part = make_dataclass("Own", [("it", annotation)], bases=(Effect,), namespace=bind)
    tiny("A", effects=[{"type": "own", "it": value}], plugins=[offering("effects", own=part)])
    return seen[0]


@pytest.mark.parametrize(
    ("annotation", "value", "read"),
    [
        (Circle | Box, {"width": 2}, Box(2)),
        (list[int] | list[Box], [{"width": 2}], [Box(2)]),
        (tuple[Box, ...], [{"width": 2}], (Box(2),)),
        (tuple[Side, Circle], ["left", {}], (Side.LEFT, Circle())),
        (Sequence[Circle], [{}], [Circle()]),
        (dict[Side, Box], {"left": {"width": 2}}, {Side.LEFT: Box(2)}),
        (Mapping[int, int], {"3": 4}, {3: 4}),
        (frozenset[Side], ["left"], frozenset([Side.LEFT])),
    ],
)
def test_options_of_richer_types(annotation, value, read):
    assert given(annotation, value) == read


@pytest.mark.parametrize(
    ("annotation", "value", "cause"),
    [
        (Circle | Box, {"width": 2, "hieght": 2}, "it.hieght: .*did you mean 'height'"),
        (tuple[Circle, ...], [{"raduis": 2}], "it.0.raduis: .*did you mean 'radius'"),
        (tuple[Side, Circle], ["left", {"raduis": 2}], "it.1.raduis"),
        (tuple[int, int], [1], "a list of 2: a whole number, a whole number"),
        (Mapping[str, Circle], {"a": {"raduis": 2}}, "it.a.raduis"),
        (Side, "lef", "did you mean 'left'"),
        (Side | None, 3, 'expected "left" or "right"'),
        (Side | int, "lef", 'expected "left" or "right" or a whole number'),
        (dict[Side, int], {"lef": 1}, "did you mean 'left'"),
    ],
)
def test_and_their_mistakes(annotation, value, cause):
    with pytest.raises(RulesetError, match=cause):
        given(annotation, value)


@pytest.mark.parametrize(
    "word", ["Y", "y", "N", "n", "No", "oN", "nULL", "1_0", "1:30", "0o7", "="]
)
def test_exported_yaml_quotes_what_any_reader_takes_for_other_than_text(word):
    rules = rules_engine.load("puyo", overrides={"name": word})
    lines = [line.strip() for line in export(rules, "yaml").splitlines()]
    assert f'name: "{word}"' in lines
    assert '"Y":' in lines
