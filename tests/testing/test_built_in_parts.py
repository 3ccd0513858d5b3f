"""The built-in parts keep the contracts that strangers' parts are held to."""

import pytest

import rules_engine
from rules_engine.loading.formats.sections import SECTIONS
from rules_engine.loading.plugins import hooks
from rules_engine.loading.plugins.catalog import BUILT_IN, Catalog
from rules_engine.testing import check_part

import support

BOARDS = 12 if support.COMPILED else 6
CATALOG = Catalog()
PARTS = [
    offer
    for kind in hooks.KINDS
    for offer in CATALOG.offers(kind)
    if offer.plugin == BUILT_IN and kind != "ruleset"
]
JELLY = {"extends": "match3", "board": {"height": 2}, "layers": {"jelly": ["12" * 4] * 2}}
LINKS = [
    "https://www.puyop.com/s/999_0a",
    "https://ips.karou.jp/simu/pn.html?999_0101__u01",
    "https://puyonexus.com/chainsim/?w=6&h=12&chain=444475",
]

# What a part is tried with, where its defaults will not do or leave much out.
TRIALS = {
    ("detector", "line"): [
        {},
        {"options": {"min": 2, "max": 3, "directions": ["horizontal", "diagonal"]}},
        {"options": {"min": 2, "max": 3, "overlong": "ignore", "merge": "crossing"}},
        {"options": {"merge": "touching", "min_group": 4}},
    ],
    ("detector", "cluster"): [{}, {"options": {"min": 1, "diagonals": True}}],
    ("detector", "pattern"): [
        {"options": {"shape": ["##", "#."], "rotations": True}},
        {"options": {"shape": ["ab", "_?"], "rotations": True}},
    ],
    ("effect", "rewrite"): [{"options": {"from": "ab_", "to": "_ba", "rotations": True}}],
    ("move", "piece"): [{"ruleset": name} for name in ("pills", "tetrominoes", "blocks")],
    ("move", "path"): [{}, {"options": {"min": 3, "loops": True, "diagonals": True}}],
    ("move", "shift"): [{}, {"options": {"unit": "ring"}}, {"ruleset": "2048"}],
    ("effect", "clear_adjacent"): [{"options": {"tiles": "#", "diagonals": True}}],
    ("effect", "guard"): [{"options": {"tile": "#"}}],
    ("effect", "spawn"): [{"ruleset": {"extends": "puyo", "after": [{"type": "spawn"}]}}],
    ("effect", "create"): [{"options": {"rules": [{"tile": "#"}]}}],
    ("effect", "blast"): [{"options": {"tiles": "A", "area": ["row", "square"], "size": 3}}],
    ("effect", "mark"): [{"ruleset": "sweep"}],
    ("effect", "wear"): [{"ruleset": JELLY, "options": {"layer": "jelly"}}],
    ("gravity", "fall"): [
        {},
        {"options": {"slide": True, "through_holes": False}},
        {"options": {"direction": "left", "close": "up"}},
        {"ruleset": str(support.EXAMPLES / "level-7-portals.toml")},
    ],
    ("move", "swap"): [{}, {"options": {"free": True, "directions": ["diagonal"]}}],
    ("ending", "condition"): [{"options": {"when": "matches", "outcome": "highest"}}],
    ("bot", "beam"): [{"ruleset": "tictactoe", "options": {"width": 2, "depth": 2}}],
    ("bot", "mcts"): [{"ruleset": "tictactoe", "options": {"iterations": 5}}],
}


@pytest.mark.parametrize("offer", PARTS, ids=lambda offer: f"{offer.kind} {offer.name}")
def test_every_built_in_part(offer):
    plain = {"ruleset": "puyo", "texts": LINKS} if offer.kind == "board reader" else {}
    for trial in TRIALS.get((offer.kind, offer.name), [plain]):
        check_part(offer.value, boards=BOARDS * (1 if support.COMPILED else 2), **trial)


@pytest.mark.skipif(not support.COMPILED, reason="too slow interpreted")
@pytest.mark.parametrize("name", support.BUNDLED)
def test_the_parts_of_every_game_as_it_uses_them(name):
    within_reach = {"duel": {"counters.red.start": 10}, "sweep": {"kinds.swept.weight": 1}}
    rules = rules_engine.load(name, overrides=within_reach.get(name))
    data = rules.as_dict()
    parts = {
        CATALOG.find(section.kind, table.get("type", section.default_type)).value: None
        for key, section in SECTIONS.items()
        if key in data
        for table in section.tables(key, data[key]).values()
    }
    assert parts
    for part in parts:
        check_part(part, rules, boards=4)
