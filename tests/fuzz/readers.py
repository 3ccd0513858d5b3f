"""Coverage-guided fuzzing of the readers that we wrote, outside the test run. It needs atheris.

    PYTHONPATH=.:tests python tests/fuzz/readers.py READER CORPUS_FOLDER -max_total_time=600

Coverage needs the interpreted build. Then `-runs=0` replays the corpus on the compiled one.
Nothing but a RulesEngineError may come out.
"""

import base64
import json
import sys
import zlib
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["rules_engine"]):
    import rules_engine
    from rules_engine.authoring.editing import with_values
    from rules_engine.core.play.ruleset import made_from
    from rules_engine.core.play.saves import checksum
    from rules_engine.loading.examples import run_examples
    from rules_engine.loading.formats.document import parse_document
    from rules_engine.loading.formats.export import export
    from rules_engine.loading.goal_checks import impossible_goals
    from rules_engine.loading.load import load_document, vary
    from rules_engine.loading.plugins.catalog import Catalog
    from rules_engine.protocol.rpc import INTERNAL_ERROR, Dispatcher
    from rules_engine.protocol.session import Session
    from rules_engine.support.files import decode

    CATALOG = Catalog()

from support import BUNDLED, LEVELS, rules

SMALL = vary(rules("candy"), {"board.width": 4, "board.height": 3, "examples": []})


def board(text):
    for ruleset in (rules("puyo-simple"), SMALL, rules("pills"), rules("2048")):
        with suppress(rules_engine.BoardError):
            read = ruleset.board(text)
            assert ruleset.board(read.rows()) == read
    with suppress(rules_engine.BoardError):
        rules("puyo-versus").new_game(0, text, player=1)
    rules("blocks" if len(text) % 2 else "puyo").new_game(pieces=[text])


def link(text):
    rules("puyo").new_game(seed=0, board=text).autoplay(max_moves=1)


def formula(text):
    scope = ("match", "step", "turn")[len(text) % 3]
    vary(
        rules("puyo"), {"board.height": 2, "examples": [], "scoring": {}, f"scoring.{scope}": text}
    ).resolve("RRRR#.")


def cell_formula(text):
    small = {"board.width": 4, "board.height": 2, "examples": []}
    keys = ["move.where", "move.requires", "move.when", "counters.n.turn", "turns.again"]
    overrides = small | {keys[len(text) % len(keys)]: text}
    vary(rules("ox-evolution"), overrides).new_game(0).autoplay(max_moves=3)


def level(text):
    """Goals, and the edits that `tune --write` and the studio make."""
    name = "fuzz.yaml" if text.startswith("---") else "fuzz.toml"
    loaded = load_document(parse_document(text, name), CATALOG)
    edited = with_values(loaded, text, name, {"level.moves": 7, "level.stars": [1, 2]})
    assert load_document(parse_document(edited, name), CATALOG).as_dict()["level"]["moves"] == 7
    if loaded.width * loaded.height <= 16 and not impossible_goals(loaded):
        loaded.new_game(seed=0).value(0)


def small_level(goals):
    return f"""extends = "puyo-simple"  # a comment
tiles.c = {{ matches = false, becomes = "c" }}
board = {{ width = 3, height = 3, layout = "c../R../GB." }}
layers.jelly = ".../1../.2."
[level]
moves = 3
goals = [{goals}]
"""


def ruleset(text):
    name = "fuzz.yaml" if text.startswith("---") else "fuzz.toml"
    loaded = load_document(parse_document(text, name), CATALOG)
    assert load_document(parse_document(export(loaded), "copy.toml"), CATALOG) == loaded
    if loaded.width * loaded.height <= 100:
        loaded.new_game(seed=0).autoplay(max_moves=2)
        run_examples(loaded)


def save(text):
    try:
        data = json.loads(text)
        data["checksum"] = checksum(data)  # or the fuzzer would get no further than this
    except (ValueError, TypeError, AttributeError, RecursionError):
        return
    rules_engine.load_game(data)


PACKED = ["pad", "dots", "blocks", "tetrominoes", "puyo-versus", "duel", LEVELS[1]]


def snapshot(text):
    """The first character picks the rules, and the rest is what a snapshot holds once unpacked."""
    ruleset = rules(PACKED[ord(text[:1] or "0") % len(PACKED)])
    state = base64.b64encode(zlib.compress(text[1:].encode("latin-1", "replace")))
    whole = {"snapshot": 2, "rules": made_from(ruleset).fingerprint, "state": state.decode()}
    game = ruleset.resume(whole | {"check": f"{zlib.crc32(state):08x}"})
    assert ruleset.resume(game.snapshot()).key() == game.key()
    game.copy(seed=1).autoplay(max_moves=1)


def unpacked(index):
    game = rules(PACKED[index]).new_game(seed=1).copy(seed=2)
    game.autoplay(max_moves=2)
    state = zlib.decompress(base64.b64decode(game.snapshot()["state"]))
    return chr(10 * len(PACKED) + index) + state.decode("latin-1")


class BundledOnly(Session):
    def load_named(self, name, overrides):
        return vary(rules(name if name in BUNDLED else "puyo"), overrides or {})


def protocol(text):
    session = BundledOnly(CATALOG)
    session.hold(SMALL)
    session.hold(rules("tictactoe").new_game(seed=0))
    reply = Dispatcher(session.methods()).answer(text.encode(errors="surrogatepass"))
    assert f'"code":{INTERNAL_ERROR}' not in (reply or "").replace(" ", ""), reply


def saved(name):
    game = vary(rules(name), {"examples": []}).new_game(seed=1)
    game.autoplay(max_moves=2)
    game = game.rules.resume(game.snapshot()) if game.counters else game
    game.apply(put={(0, 0): "."}, hit=[(1, 1)], counters=game.counters)
    return json.dumps(game.copy(seed=2).as_dict())


def request(method, **params):
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})


SEEDS = {
    board: lambda: [
        "RG..BO/.OBGR.",
        "R,G,,,B,O\r\n",
        "R\tG\t\t\tB\tO",
        "🟥🟩⬜️⬜🟦🟧",
        "R- @ G| !",
        "ＲＧ",
        "| a | b |\n|---|---|\n| R> | B< |",
        "[[2, 4, 0, 0], [0, 0, 8, 0]]",
        "RG....\n\nBB....",
    ],
    link: lambda: [
        "https://www.puyop.com/s/9aj_0",
        "https://ips.karou.jp/simu/pn.html?9aj_01o1__u05",
        "https://puyonexus.com/chainsim/?w=6&h=12&chain=4765",
        "http://www.pndsng.com/puyo/index.html?a70b2ecdfga",
        "https://ishikawapuyo.net/simu/pn.html?~123_g1c1__200",
        "https://24ik.github.io/pon2/stable/studio/?field=0_rgb.oo&steps=rgbb&goal=0_0_3_0_",
    ],
    formula: lambda: [
        "10 * matched * clamp(chain_power[chain] + sum(group_bonus[size]), 1, 999)",
        'cleared("R") ** 2 // hits("match") if not stuck and 1 < size <= 9 else -abs(points % 7)',
        'max(count("#"), row(0), filled(1, 1), tile("R"), data("x"), layer("y"), colors)',
    ],
    cell_formula: lambda: [
        'beside("X", diagonals=true) and not (mine or origin or hanging) and x < y',
        "total(x * empty) + rival(count(mine)) + random(3) + number(1) + placed + changed",
    ],
    level: lambda: [
        small_level('{ collect = "R", count = 2 }, { score = 5 }'),
        small_level('{ clear = "jelly" }, { bring = "c", to = "jelly" }'),
        "---\nextends: candy\nlevel:\n  moves: 3  # why\n  goals: [{clear: R}]\n  stars:\n  - 5\n",
    ],
    ruleset: lambda: [
        *(export(vary(rules(name), {"examples": []})) for name in BUNDLED + LEVELS),
        *("---\n" + export(rules(name), "yaml") for name in ("puyo", "pad", "tictactoe")),
        'extends = "tictactoe"\n[overrides]\n"effects.+" = { type = "clear" }',
    ],
    save: lambda: [saved(name) for name in ("tictactoe", "columns", "connect-four", "puyo-versus")],
    snapshot: lambda: map(unpacked, range(len(PACKED))),
    protocol: lambda: [
        request("load", ruleset="puyo", overrides={"board.width": 5}),
        request("load", text="tiles: AB\nboard: {width: 2, height: 2}", format="yaml"),
        request(
            "resolve",
            rules=1,
            board="RRR.",
            seed=1,
            counters={"moves_left": 1},
            put=[[0, 0, "R"]],
            hit=[[0, 2]],
            layers={},
        ),
        request("detect", rules=1, board=[[1, 1, 1, 0]], at=[0, 2]),
        request("new_game", rules=1, seed=1, board=["RRGR"], pieces=None),
        f"[{request('play', game=2, move=[0, 0])}, {request('undo', game=2)}]",
        request("suggest", game=2, bot="greedy", options={}, seed=3),
        request("apply", game=2, put=[[0, 0, "X"]]),
        request("new_game", rules=1, player="auto", scores=[5], counters={"moves_left": 0}),
        request("apply", game=2, counters={}, advance=1),
        request("resolve", rules=1, board="RRR.", steps=1, resume=3),
        request("resume", rules=1, snapshot=SMALL.new_game(seed=1).snapshot()),
        request("load_game", save=saved("tictactoe")),
    ],
}


def main():
    (reader,) = [reader for reader in SEEDS if reader.__name__ == sys.argv[1]]
    corpus = Path(sys.argv[2])
    corpus.mkdir(exist_ok=True)
    for number, seed in enumerate(SEEDS[reader]()):
        (corpus / f"seed-{number}").write_text(
            seed, "latin-1" if reader is snapshot else "utf-8", newline=""
        )

    def feed(data):
        try:
            text = data.decode("latin-1") if reader is snapshot else decode(data)
        except ValueError:
            return
        with suppress(rules_engine.RulesEngineError):
            reader(text)

    atheris.Setup([sys.argv[0], "-timeout=60", *sys.argv[2:]], feed)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
