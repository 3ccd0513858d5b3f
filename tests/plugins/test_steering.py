"""The model of a piece, against a search by single steps, and against outside cases."""

import pickle
import random

import pytest
from naive import cells_of, holding, random_rows

import rules_engine
from rules_engine import BoardError, IllegalMoveError, RulesetError, Steering

from support import COMPILED, outside_data, rules, text, tiny

STATES = "0R2L"


def naive_reach(shape, board):
    """Each place that is reached, with the latest kick by which a quarter turn ends there."""
    cells = cells_of(board)

    def fits(x, y, turn):
        def is_free(x, y):
            above = [cells.get((x, row)) for row in range(0 if not shape.tucks else y, y + 1)]
            return 0 <= x < board.width and (y < 0 or set(above) == {"."})

        return y >= shape.ceiling and all(is_free(*cell) for cell in shape.cells(x, y, turn))

    def turned(x, y, old, way):
        new = (old + way) % len(shape.turns)
        tries = enumerate(shape.kicks.get((old, new), []), 1)
        return [((x + dx, y + dy, new), n) for n, (dx, dy) in tries if fits(x + dx, y + dy, new)][
            :1
        ]

    reached = {shape.entry: 0} if fits(*shape.entry) else {}
    waiting = list(reached)
    for x, y, turn in waiting:
        steps = [(x - 1, y, turn), (x + 1, y, turn), (x, y + 1, turn)]
        onward = [(place, 0) for place in steps if fits(*place)]
        for way in (1, -1):
            flipped = [(place, 0) for place, _ in turned(x, y, turn, 2)]
            onward += turned(x, y, turn, way) or flipped
        for place, kick in onward:
            waiting += [place] * (place not in reached)
            reached[place] = max(kick, reached.get(place, 0))
    rests = {(x, y, t): kick for (x, y, t), kick in reached.items() if not fits(x, y + 1, t)}
    return reached, rests


def caves(seed, height=8):
    rng = random.Random(seed)
    weights = [[9, 1] if y < 2 else [3, 1] if y < 5 else [2, 2] for y in range(height)]
    return ["".join(rng.choices(".J", each, k=10)) for each in weights]


@pytest.mark.parametrize("seed", range(40 if COMPILED else 8))
def test_a_tetromino_rests_and_spins_where_a_search_says(seed):
    overrides = {"board.height": 8, "counters.kick": {"move": "spin"}}
    low, piece = rules_engine.load("tetrominoes", overrides=overrides), "IOTSZJLT"[seed % 8]
    game, shape, expected = low.new_game(0, caves(seed), [piece, piece]), low.shape(piece), {}
    for place, kick in naive_reach(shape, game.board)[1].items():
        cells = frozenset(shape.cells(*place))
        if min(y for _, y in cells) >= 0:
            expected[cells] = max(kick, expected.get(cells, 0))
    moves = [move for move in game.legal_moves() if move != (0,)]
    found = {frozenset(game.cells(m)): game.copy().play(m).counters["kick"] for m in moves}
    assert (found, len(moves)) == (expected, len(expected))


@pytest.mark.parametrize("name", ["tetrominoes", "pills", "puyo", "columns", "sweep"])
@pytest.mark.parametrize("height", [6, 70])
def test_the_flood_reaches_what_single_steps_do(name, height):
    loaded = rules_engine.load(name, overrides={"board.height": height, "start": []})
    for seed in range(6 if COMPILED else 1):
        rng, piece = random.Random(seed), loaded.new_game(seed).preview[0]
        mix = "." * (2 + height // 4) + piece[0]
        board = loaded.board(["".join(rng.choices(mix, k=loaded.width)) for _ in range(height)])
        shape = loaded.shape(piece)
        steering, reached = Steering(shape, board), naive_reach(shape, board)[0]
        places = [
            (x, y, turn)
            for x in range(-4, loaded.width + 4)
            for y in range(-9, height + 2)
            for turn in range(len(shape.turns))
        ]
        assert {place for place in places if steering.reaches(*place)} == set(reached)


@pytest.mark.parametrize("hidden", [0, 1, 2])
@pytest.mark.parametrize("move", ["pair", "stack", "drop"])
def test_a_drop_goes_where_its_shape_can_be_steered(move, hidden):
    for seed in range(150 if COMPILED else 30):
        rng = random.Random(seed)
        tops = rng.choices(range(hidden + 5), [1, 3, 3, 2, 2, 1, 1][: hidden + 5], k=6)
        entry = rng.randrange(1, 5)
        tops[entry] = max(tops[entry], hidden + 1)
        rows = "/".join("".join("#" if y >= top else "." for top in tops) for y in range(7))
        table = {"type": move} | ({} if move == "drop" else {"entry": entry})
        more = {"tiles": {"A": {}, "#": {"matches": False}}, "board": {"hidden_rows": hidden}}
        loaded, board = tiny(rows, move=table, **more)
        game, shape = loaded.new_game(0, board), loaded.shape("A" * loaded.piece_size)
        rests = naive_reach(shape, board)[1]
        lands = {(x, t) for x, _, t in rests if tops[x] or (move == "pair" and t % 2)}
        if move == "pair":  # sideways, it needs room in just one of its columns
            lands = {(x, t) for x, t in lands if tops[x] or tops[x + 2 - t]}
        assert set(game.legal_moves()) == {each[: 1 + (move != "drop")] for each in lands}, tops


def test_the_kicks_are_those_of_the_super_rotation_system():
    for pieces, table in outside_data("srs.json")["kicks"].items():
        expected = {
            (STATES.index(old), STATES.index(new)): [(dx, -dy) for dx, dy in shifts]
            for (old, new), shifts in table.items()
        }
        assert all(rules("tetrominoes").shape(piece).kicks == expected for piece in pieces)


def test_turns_from_outside():
    for case in outside_data("srs.json")["cases"]:
        rows = case["board"].replace("#", "O").split("/")
        size = {"board.width": len(rows[0]), "board.height": len(rows)}
        loaded = rules_engine.load("tetrominoes", overrides=size)
        shape, turn = loaded.shape(case["piece"]), STATES.index(case["state"])
        x, y = (a - b for a, b in zip(min(case["cells"]), min(shape.turns[turn]), strict=True))
        way = 1 if case["turn"] == "cw" else -1
        place = Steering(shape, loaded.board(rows)).turned(x, y, turn, way) or (x, y, turn)
        assert sorted(map(list, shape.cells(*place))) == case["expect"]


def test_what_a_pair_reaches_from_outside():
    for case in outside_data("puyo_realtime.json")["reach"]:
        game = rules("puyo").new_game(0, case["board"].split("/")[1:])
        expected = set(rules("puyo").moves) - {(x - 1, turn) for x, turn in case["unreachable"]}
        rests = naive_reach(game.rules.shape("RG"), game.board)[1]
        assert set(game.legal_moves()) == {(x, turn) for x, _, turn in rests} == expected


def test_a_held_piece_comes_back_and_is_played_last():
    game = rules("tetrominoes").new_game(0, pieces=["I", "O", "T"])
    game.play((0,))
    assert (game.held, game.preview, game.mid_turn) == ("I", ["O", "T"], True)
    assert game.view(0)["held"] == ["I"]
    with pytest.raises(IllegalMoveError, match="before another is held"):
        game.play((0,))
    game.play((0, 18, 0))
    assert game.rules.resume(game.snapshot()).key() == game.key()
    game.play((0,))
    assert (game.held, game.preview) == ("T", ["I"])
    game.play((2, 19, 0))
    assert (game.held, game.preview) == (None, ["T"])
    game.autoplay()
    assert (game.reason, str(game.board).count("T")) == ("out of pieces", 4)


def test_each_player_holds_their_own():
    game = rules_engine.load({"extends": "tetrominoes", "players": 2, "board": {"each": True}})
    game = game.new_game(0, pieces=list("IOTS"))
    game.play((0,))
    game.play((0, 18, 0))
    assert (game.player, game.held, game.preview[0]) == (1, None, "I")
    assert [board["held"] for board in game.view(1)["boards"]] == [["I"], None]


def test_a_host_can_ask_for_a_shape():
    shape = rules("tetrominoes").shape("T")
    assert shape.cells(*shape.entry) == [(4, 0), (3, 1), (4, 1), (5, 1)]
    assert pickle.loads(pickle.dumps(shape)).as_dict() == shape.as_dict()
    assert rules("puyo").shape("RG").cells(2, 1, 1) == [(2, 1), (3, 1)]
    assert rules("columns").shape("RGB").cells(0, 0, 1) == [(0, 1), (0, 2), (0, 0)]
    assert rules("connect-four").shape("X").entry == (3, -1, 0)
    assert rules("bubbles").shape("R") is None
    with pytest.raises(BoardError):
        rules("puyo").shape("R")


def test_a_steered_piece_without_kicks_stays_on_the_board():
    for rows, _ in random_rows("....A", 30, (3, 6)):
        pieces = {"shapes": {"A": "##/#."}, "rotations": True}
        loaded, board = tiny(rows, move={"type": "piece", "how": "steer"}, pieces=pieces)
        game, shape = loaded.new_game(0, board), loaded.shape("A")
        reached, rests = naive_reach(shape, board)
        assert {c for place in reached for c in shape.cells(*place)} <= {
            *holding(cells_of(board), ".")
        }
        found = {frozenset(game.cells(move)) for move in game.legal_moves()}
        assert found == {frozenset(shape.cells(*place)) for place in rests}, text(board)


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"move.kicks.I.RL": [[0, 0]]}, "unknown turn 'RL'"),
        ({"move.kicks.T.0R": [[0, 0]]}, "each in just one table"),
        ({"move.kicks.Q.0R": [[0, 0]]}, "unknown tile 'Q'"),
        ({"move.kicks.I.0R": [[0, 0, 0]]}, "kicks.I.0R"),
        ({"pieces.shapes.I": "####"}, "pad that of I with dots"),
        ({"pieces.rotations": False}, "never turn"),
        ({"pieces.hand": 2}, "no hold"),
    ],
)
def test_a_misuse_is_refused(overrides, message):
    with pytest.raises(RulesetError, match=message):
        rules_engine.load("tetrominoes", overrides=overrides)
