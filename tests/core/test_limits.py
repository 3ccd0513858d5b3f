"""What would run away is refused or can be stopped, and no part's work outgrows its board."""

import json
import pickle
import runpy
import signal
import tracemalloc

import pytest

import rules_engine
from rules_engine import Effect, LimitError, PluginError
from rules_engine.core.resolution import moves
from rules_engine.loading.formats.sections import SECTIONS
from rules_engine.loading.plugins.catalog import BUILT_IN, Catalog
from rules_engine.plugins.moves.workers.tracks import Turning

from support import COMPILED, ROOT, offering, rules, tiny

SCENES = runpy.run_path(str(ROOT / "tests" / "benchmarks" / "scenes.py"))["SCENES"]


def test_the_growth_benchmark_covers_every_part_of_a_ruleset():
    offers = [o for section in SECTIONS.values() for o in Catalog().offers(section.kind)]
    parts = {f"{offer.kind} {offer.name}" for offer in offers if offer.plugin == BUILT_IN}
    parts.remove("move shoot")  # which refuses so large a board
    assert parts == {name.split(",")[0] for name in SCENES}


def test_too_many_moves_are_refused_before_they_are_kept():
    huge = rules_engine.load("gomoku", overrides={"board.width": 2000, "board.height": 2000})
    with pytest.raises(LimitError, match="2,000,000 moves"):
        huge.new_game()


@pytest.mark.skipif(not COMPILED, reason="too slow interpreted")
def test_a_long_save_of_a_large_board_opens_without_a_board_for_each_move():
    game = rules_engine.load(
        "connect-four", overrides={"board.width": 500, "board.height": 500}
    ).new_game(1)
    game.autoplay(max_moves=400)
    save = game.as_dict()
    tracemalloc.start()
    opened = rules_engine.load_game(save)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100 * 500 * 500 < len(game.moves) * 500 * 500
    opened.undo()
    opened.undo()
    assert opened.moves == game.moves[:-2]


@pytest.mark.skipif(not COMPILED, reason="too slow interpreted")
def test_an_endless_cascade_on_a_large_board_is_known_early_and_a_long_one_runs_on():
    def resolve(tiles, side):
        size = {"board.width": side, "board.height": side, "tiles": tiles}
        large = rules_engine.load("match3", overrides=size)
        return large.resolve(large.board(), 1, events=False)

    for tiles in ("R", "RG"):
        with pytest.raises(LimitError, match="endless: after 60 steps"):
            resolve(tiles, 120)
    assert (resolve("RGBY", 300).chains, resolve("RGB", 100).chains) == (191, 393)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="there is no interval timer")
@pytest.mark.parametrize(
    "bot", [{"type": "mcts", "iterations": 10**6}, {"type": "beam", "width": 10**6, "depth": 9}]
)
def test_a_thinking_bot_lets_a_signal_through(bot):
    def interrupt(*_):
        raise KeyboardInterrupt

    game = rules("gomoku").new_game(1)
    before = signal.signal(signal.SIGVTALRM, interrupt)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.1)
    with pytest.raises(KeyboardInterrupt):
        game.suggest(game.rules.bot(**bot))
    signal.signal(signal.SIGVTALRM, before)
    assert game.play((0, 0)).chains == 0


def test_only_a_move_may_hold_the_turn():
    class Holding(Effect):
        def apply(self, turn):
            turn.hold()

    plugin = offering("effects", holding=Holding)
    loaded, _ = tiny("...", move={"type": "place"}, after=[{"type": "holding"}], plugins=[plugin])
    with pytest.raises(PluginError, match="effect 'holding'.*only a move can hold"):
        loaded.new_game().play((0, 0))


def test_a_tiles_data_reads_as_plain_data_but_cannot_be_changed():
    given = {"worth": 1, "more": {"list": [1]}}
    data = tiny("A", tiles={"A": {"data": given}})[0].tiles[0].data
    assert data == given == json.loads(json.dumps(data)) == pickle.loads(pickle.dumps(data))
    for change in (
        lambda: data.update(worth=2),
        data.clear,
        data["more"].clear,
        data["more"]["list"].pop,
    ):
        with pytest.raises(TypeError, match="cannot be changed"):
            change()


@pytest.mark.skipif(COMPILED, reason="a compiled constant cannot be replaced")
@pytest.mark.parametrize("name", ["blocks", "pills"])
def test_the_places_of_a_piece_are_counted_without_being_kept(name, monkeypatch):
    monkeypatch.setattr(moves, "_FEW", 100)
    monkeypatch.setattr(moves, "MAX_MOVES", 1000)
    large = rules_engine.load(name, overrides={"board.width": 300, "board.height": 300})
    tracemalloc.start()
    with pytest.raises(LimitError, match="1,000 moves"):
        len(large.moves)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10 * 300 * 300


@pytest.mark.skipif(COMPILED, reason="a compiled method cannot be replaced")
@pytest.mark.parametrize(("more", "tracks"), [({}, 40), ({"unit": "ring", "size": 19}, 4)])
def test_each_track_of_a_shift_is_looked_at_once(more, tracks, monkeypatch):
    loaded, board = tiny("/".join(["AB" * 10] * 20), move={"type": "shift", **more})
    game, looks = loaded.new_game(0, board), []
    monkeypatch.setattr(Turning, "is_possible", lambda *_: looks.append(1) or True)
    assert (game.legal_moves(), len(looks)) == (loaded.moves, tracks)
