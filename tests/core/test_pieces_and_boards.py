"""Shaped pieces, linked tiles, and a board for each player."""

import pytest

import rules_engine
from rules_engine import BoardError, Bot, IllegalMoveError, RulesetError

from support import rules, run, text, tiny

PIECE = {"type": "piece"}


class Peeper(Bot):
    """Notes the pieces that its copy of the game goes on to deal."""

    def __init__(self):
        self.futures = set()

    def choose(self, game, random):
        first, seen = game.legal_moves()[0], []
        while len(seen) < 8 and not game.over:
            seen.append(game.preview[0])
            game.play(random.choice(game.legal_moves()))
        self.futures.add(tuple(seen))
        return first


@pytest.mark.parametrize(("name", "known"), [("sweep", 4), ("pills", 2), ("puyo-versus", 6)])
def test_a_bot_knows_the_preview_and_nothing_beyond(name, known):
    game, bot = rules(name).new_game(3), Peeper()
    game.autoplay(max_moves=2)
    for seed in range(12):
        game.suggest(bot, seed)
    assert len({future[:known] for future in bot.futures}) == 1
    assert len({future[known] for future in bot.futures}) > 1


def test_a_redrawn_bag_holds_only_what_is_left_in_it():
    dropped = rules_engine.load("tetrominoes", overrides={"move.how": "drop", "pieces.preview": 1})
    game, bot, out = dropped.new_game(3), Peeper(), []
    for _ in range(3):
        out.append(game.preview[0])
        game.autoplay(max_moves=1)
    for seed in range(12):
        game.suggest(bot, seed)
    assert {"".join(sorted([*out, *future[:4]])) for future in bot.futures} == {"IJLOSTZ"}


def test_a_turn_that_looks_the_same_is_another_spelling():
    game = rules("tetrominoes").new_game(pieces=["I", "O"])
    game.play((0, 19, 3))
    pills = rules("pills").new_game(board="B* . . . . . . .", pieces=["RR", "RR"])
    pills.play((5, 15, 3))
    assert (game.moves, pills.moves) == ([(0, 16, 1)], [(4, 15, 1)])


def test_a_queue_that_ends_within_a_hand_is_played_out():
    game = rules("blocks").new_game(pieces=["f", "f", "f", "b"])
    game.autoplay(max_moves=3)
    assert game.preview == ["b", ".", "."]
    with pytest.raises(IllegalMoveError, match="that slot is empty"):
        game.play((1, 0, 0))
    game.autoplay()
    assert game.reason == "out of pieces"


def test_linked_tiles_that_hold_each_other_up_still_fall():
    sides = {"up": "u", "right": "r", "down": "d", "left": "l"}
    kinds = {side: {"suffix": suffix, "links": side} for side, suffix in sides.items()}
    kinds |= {"bend": {"suffix": "b", "links": ["down", "right"]}}
    gravity = {"type": "fall", "unit": "linked"}
    rules, board = tiny("Ab Al/Au B/. ./. C", kinds=kinds, gravity=gravity, detectors=[])
    assert text(rules.resolve(board).board) == ". ./Ab Al/Au B/. C"
    assert text(rules.resolve(board, hit=[(1, 0)]).board) == ". ./. ./Ad B/Au C"


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"pieces": {"shapes": {"A": "####"}}}, "4x1 does not fit a 3x2 board"),
        ({"pieces": {"shapes": {"Z": "#"}}}, "unknown tile 'Z'"),
        ({"pieces": {"shape": "##", "bag": True}}, "only `shapes`"),
        ({"pieces": {}}, "either `shapes`"),
        ({}, r"needs \[pieces\]"),
        ({"pieces": {"shape": "##"}, "move": {"type": "act"}}, "no move plays these"),
        ({"pieces": {"shape": "##"}, "board": {"each": True}}, "only one player"),
    ],
)
def test_faulty_rules_are_refused(more, message):
    with pytest.raises(RulesetError, match=message):
        tiny(".../...", **{"move": PIECE} | more)


def test_faulty_starts_are_refused():
    with pytest.raises(BoardError, match=r"'R>' at \(0, 15\) is linked, but has no partner"):
        rules("pills").board("R> B . . . . . .")
    with pytest.raises(BoardError, match="'B' has no shape"):
        tiny("..", move=PIECE, pieces={"shapes": {"A": "#"}})[0].new_game(pieces=["B"])
    for boards in ("......", ["......"] * 3, rules("puyo-versus").board()):
        with pytest.raises(BoardError, match="each of the 2 players has a board"):
            rules("puyo-versus").new_game(board=boards)


def test_boards_come_as_text_with_a_blank_line_between():
    done = run(
        "play",
        "puyo-versus",
        "--board",
        "-",
        "--moves",
        "",
        "--json",
        stdin="R.....\r\n\r\nG.....\r\n",
    )
    assert '"R....."], ["......"' in done.stdout and '"G....."]]' in done.stdout


def test_a_formula_sees_a_rival_s_own_board():
    counters = {"theirs": {"each": True, "start": "count()", "turn": "rival(count())"}}
    versus, _ = tiny(
        "...", players=2, board={"each": True}, move={"type": "place"}, counters=counters
    )
    game = versus.new_game(1, ["...", "AB."])
    assert game.counters == {"theirs.0": 0, "theirs.1": 2}
    game.play((0, 0))
    assert (game.counters["theirs.0"], text(game.board)) == (2, "AB.")


def test_a_save_holds_every_board():
    versus = rules("puyo-versus").new_game(1, ["R.....", "G....."])
    versus.autoplay(max_moves=5)
    assert rules_engine.load_game(versus.as_dict()).boards == versus.boards
