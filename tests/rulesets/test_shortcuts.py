"""No cache or fast path changes a result, and a turn can stop and go on at any phase."""

import random
from contextlib import suppress

import pytest

import rules_engine
from rules_engine import Gravity, LimitError, RulesetError
from rules_engine.core.play.game import state_of
from rules_engine.core.play.ruleset import book_of
from rules_engine.core.resolution.loop import advance
from rules_engine.core.resolution.phases import Phases, begin

from plain_parts import without_shortcuts
from random_rules import random_ruleset
from support import COMPILED, LEVELS, PLAYABLE, offering, rules, text, tiny

SHARES = 4
RANDOM_RULESETS = 400 if COMPILED else 40
ACT = {"type": "act"}


def story(ruleset, seed, moves):
    """All that can be seen of a game, with and without events, and with the host stepping in."""
    rng, told = random.Random(seed), []
    with suppress(LimitError, RulesetError):
        game = ruleset.new_game(seed=seed, events=seed % 2)
        while not game.over and len(game.moves) < moves:
            legal = game.legal_moves()
            told += [legal, game.play(rng.choice(legal)).as_dict(), game.key(), game.value(0)]
            if rng.random() < 0.15 and not (game.over or game.mid_turn):
                told.append(game.apply(hit=[rng.randrange(game.board.size)]).as_dict())
        told.append(ruleset.resolve(game.board, seed).as_dict())
    return told


@pytest.mark.parametrize("name", PLAYABLE + LEVELS, ids=lambda name: name[-16:])
def test_a_bundled_game_is_the_same_without_shortcuts(name):
    slow, moves = without_shortcuts(rules(name)), 25 if COMPILED else 2
    assert type(book_of(slow).move_kinds[0].part).__name__ in ("Plain", "Guarded")
    for seed in range(2):
        assert story(slow, seed, moves) == story(rules(name), seed, moves) != []


@pytest.mark.skipif(not COMPILED, reason="the boards are large")
@pytest.mark.parametrize(
    ("name", "width", "more"),
    [
        ("sliders", 26, {}),
        ("sliders", 26, {"move.requires": "matched > 3"}),
        ("puyo", 61, {}),
        ("match3", 70, {}),
    ],
)
def test_so_is_a_large_one(name, width, more):
    height = 26 if name == "sliders" else 4
    large = rules_engine.load(
        name, overrides={"board.width": width, "board.height": height, **more}
    )
    moves = 2 if name == "sliders" else 60
    assert story(without_shortcuts(large), 2, moves) == story(large, 2, moves) != []


def random_rulesets(share):
    for seed in range(share, RANDOM_RULESETS, SHARES):
        with suppress(RulesetError):
            yield seed, rules_engine.load(random_ruleset(seed))


@pytest.mark.parametrize("share", range(SHARES))
def test_so_is_a_random_one(share):
    played = 0
    for seed, ruleset in random_rulesets(share):
        told = story(ruleset, seed, 12)
        assert story(without_shortcuts(ruleset), seed, 12) == told, ruleset.as_dict()
        played += len(told) > 1
    assert played > RANDOM_RULESETS // SHARES // 2


@pytest.mark.parametrize("share", range(SHARES))
def test_a_copy_of_a_state_goes_on_alike_from_any_phase(share):
    stops = 0
    for seed, ruleset in random_rulesets(share):
        with suppress(LimitError, RulesetError):
            game = ruleset.new_game(seed=seed)
            while not game.over and len(game.moves) < 4:
                state, move = state_of(game).copy(), game.legal_moves()[-1]
                game.play(move)
                begin(state, move)
                while state.progress is not None:
                    state = state.copy()
                    phases = Phases(state, state.progress)
                    phases.attend(state, False)
                    advance(phases, state.progress.phase + 1, state.progress.chain + 1)
                    stops += 1
                assert state.key() == game.key(), ruleset.as_dict()
    assert stops > RANDOM_RULESETS


def test_settling_is_not_skipped_on_a_board_that_starts_empty():
    ruleset, _ = tiny("...", move=ACT, settle=[{"type": "spawn", "when": "count() == 0"}])
    game = ruleset.new_game(seed=1)
    assert text(game.play((0, 0)).board).count(".") == 2
    assert rules_engine.load_game(game.as_dict()).key() == game.key()


def test_equal_positions_play_alike():
    settle = [{"type": "hit", "where": 'tile("A")', "when": "n >= 1"}]
    ruleset, board = tiny("AAB", move=ACT, counters={"n": {"turn": "n + 1"}}, settle=settle)
    played = ruleset.new_game(seed=1, board=board)
    played.play((0, 0))
    given = ruleset.new_game(seed=1, board=played.board, counters=played.counters)
    assert played.key() == given.key()
    assert text(played.play((0, 0)).board) == text(given.play((0, 0)).board) == "..B"


def test_a_trial_settles_as_the_move_does():
    swap = {"type": "swap", "free": True, "requires": "matches"}
    settle = [{"type": "hit", "where": 'tile("A") and x == 2'}]
    ruleset, board = tiny("AABA/BCCD/CBDD", move=swap, settle=settle)
    assert (2, 0, 3, 0) not in ruleset.new_game(board=board).legal_moves()
    ruleset, board = tiny("AABA/BCCD/CBDD", move=swap)
    assert (2, 0, 3, 0) in ruleset.new_game(board=board).legal_moves()


def test_a_gravity_is_asked_even_if_no_tile_has_changed():
    class Tilt(Gravity):
        def apply(self, turn):
            if turn.played:
                left = turn.origin == 0
                turn.compact(0 if left else 2, 1 if left else -1, 3)

    plugins = [offering("gravity", tilt=Tilt)]
    ruleset, board = tiny(".A.", plugins=plugins, move=ACT, gravity={"type": "tilt"})
    game = ruleset.new_game(board=board)
    assert [text(game.play((x, 0)).board) for x in (0, 2, 0)] == ["A..", "..A", "A.."]


def test_a_board_that_was_edited_is_looked_at_afresh():
    board = rules("puyo").resolve("RRR...").board
    board[3, 5] = "R"
    assert rules("puyo").resolve(board).score == 40


def test_a_kept_value_is_not_shown_to_another_player():
    counters = {"n": {"each": True, "others": "sum(count())"}}
    ruleset, _ = tiny(
        ".....", move=ACT, players=3, board={"each": True}, effects=[], counters=counters
    )
    game = ruleset.new_game(board=["AAA..", "B....", "BC..."], player=0)
    game.play((4, 0))
    assert game.counters == {"n.0": 0, "n.1": 1, "n.2": 2}
