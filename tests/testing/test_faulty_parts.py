"""Each rule of each contract catches a part that breaks it."""

import os
from dataclasses import dataclass

import pytest

import rules_engine
from rules_engine import (
    BoardError,
    BoardReader,
    Bot,
    Cause,
    Detector,
    Effect,
    Ending,
    Gravity,
    Move,
    PluginError,
    Puzzle,
    Refill,
    RulesetError,
    Scoring,
)  # fmt: skip
from rules_engine.loading.plugins.catalog import Catalog
from rules_engine.testing import ContractError, check_part

import support


def cells_of(board):
    return [(x, y) for y in range(board.height) for x in range(board.width)]


def loose(board, cell):
    tile = board.tile(cell % board.width, cell // board.width)
    return tile is not None and not tile.fixed


class Pairs(Detector):
    def detect(self, board):
        for x, y in cells_of(board):
            if board.key(x, y) and board.key(x, y) == board.key(x + 1, y):
                yield board.match([(x, y), (x + 1, y)])


class Sinks(Gravity):
    def apply(self, turn):
        while self.sink(turn):
            pass

    def sink(self, turn):
        board, moved = turn.board, False
        for cell in range(board.size - board.width):
            if self.falls(board, cell) and not board.code(cell + board.width):
                turn.move(cell, cell + board.width)
                moved = True
        return moved

    def falls(self, board, cell):
        return loose(board, cell)


class Pick(Move):
    def all_moves(self, board):
        return [(cell,) for cell in range(board.size)]

    def is_legal(self, position, move):
        return loose(position.board, move[0])

    def cells(self, position, move):
        return [cells_of(position.board)[move[0]]]

    def apply(self, turn, move):
        turn.hit(move[0], Cause.MOVE)


class Prefixed(BoardReader):
    def read(self, text):
        return Puzzle([text.removeprefix("row:")]) if text.startswith("row:") else None


def but(base, **methods):
    return type("Faulty", (base,), methods)


def chance(n):
    return int.from_bytes(os.urandom(4)) % n


def by_ids(self, board):
    for a in range(board.hidden_rows * board.width, board.size - 1):
        if board.code(a) == board.code(a + 1):
            yield board.match([a, a + 1])


def by_tile(self, board):
    return [board.match([c]) for c in cells_of(board) if str(board.tile(*c)) == "A"]


def only_once(self, board):
    found = [] if hasattr(self, "done") else list(Pairs.detect(self, board))
    self.done = True
    return found


def first_board_for_ever(self, board):
    return vars(self).setdefault("cached", list(Pairs.detect(self, board)))


def before_a_tile(self, board):
    cells = [(x, y) for x, y in cells_of(board) if board.key(x, y) and board.key(x + 1, y)]
    return [board.match([cell]) for cell in cells]


def with_values(self, board):
    return [board.match(m.cells, values={"worth": 2}) for m in Pairs.detect(self, board)]


def exchange_for_good(position):
    position.exchange(0, 1)
    return True


def exchange_loose_tiles_for_good(self, turn):
    if loose(turn.board, 3) and loose(turn.board, 4):
        turn.position.exchange(3, 4)


def put_everywhere(self, turn):
    for cell in range(turn.board.size):
        turn.put(cell, 0)


def remembers_in_a_question(self, position, move):
    position.memory[0] += 1
    return True


def fill_and_empty(self, turn):
    for cell in turn.openings():
        turn.spawn(cell, 1)
        turn.put(cell, 0)


FAULTS = [
    (but(Pairs, detect=lambda s, b: b.__setitem__(0, "A")), "changed through the turn"),
    (but(Pairs, detect=lambda s, b: [b.match([(b.width, 0)])]), "is off the"),
    (but(Pairs, detect=lambda s, b: [[(0, 0)]]), "must yield board.match"),
    (but(Pairs, detect=lambda s, b: None), "must yield board.match"),
    (but(Pairs, detect=lambda s, b: []), "never found a match"),
    (but(Pairs, detect=lambda s, b: [*Pairs.detect(s, b)] * 2), "each match once"),
    (but(Pairs, detect=by_ids), "an empty cell or a hole"),
    (but(Pairs, detect=by_tile), "a hidden cell"),
    (but(Pairs, detect=only_once), "same answer twice"),
    (but(Pairs, detect=first_board_for_ever), "same answer twice|an empty cell"),
    (but(Pairs, detect=before_a_tile, self_contained=True), "each new match has a new tile"),
    (but(Pairs, detect=with_values), "named in the detector's `values`"),
    (but(Pairs, reach=0), "reach = 0 must cover"),
    (but(Pairs, detect_at=lambda s, b, x, y: []), "exactly the matches of detect"),
    (but(Pairs, has_match_at=lambda s, b, x, y: b.key(x, y)), "has_match_at.. must agree"),
    (but(Detector), "must define detect"),
    (but(Effect), "never ran"),
    (but(Effect, apply=exchange_loose_tiles_for_good), "go through the turn"),
    (but(Effect, apply=put_everywhere), "a hole must stay"),
    (but(Effect, apply=lambda s, t: t.create(0, 1 + chance(4))), "same answer twice|hole"),
    (but(Effect, apply=lambda s, t: t.recording and t.hit(0, Cause.BLAST)), "whether or not"),
    (but(Effect, on_hit=lambda s, t, cell, cause: t.hit(cell + 1, cause)), "is off the"),
    (but(Sinks, falls=lambda s, b, cell: b.code(cell)), "a fixed tile must not move|a hole must"),
    (but(Sinks, apply=lambda s, t: s.sink(t) and None), "bring the board to rest"),
    (but(Sinks, apply=put_everywhere), "neither add nor remove"),
    (but(Sinks, feeds=lambda s, b, cell: 1 / 0), "ZeroDivisionError"),
    (but(Refill, apply=lambda s, t: t.spawn(0, 1)), "only turn.openings"),
    (but(Refill, apply=fill_and_empty), "never came to rest"),
    (but(Scoring, match_points=lambda s, t, m: len(m) / 2), "64-bit int"),
    (but(Scoring, turn_points=lambda s, t: chance(2**30)), "same answer twice"),
    (but(Scoring, step_points=lambda s, t: put_everywhere(s, t) or 0), "leave the board alone"),
    (but(Pick, all_moves=lambda s, b: [[0]]), "tuples of ints"),
    (but(Pick, all_moves=lambda s, b: [(0,), (0,)]), "each move once"),
    (but(Pick, is_legal=lambda s, p, m: False), "never had a legal move"),
    (but(Pick, is_legal=lambda s, p, m: exchange_for_good(p)), "is_legal.. must leave the board"),
    (but(Pick, is_legal=remembers_in_a_question), "leave the counters alone"),
    (but(Pick, legal_moves=lambda s, p, moves: moves), "that is_legal.. allows"),
    (but(Pick, legal_moves=lambda s, p, ms: Move.legal_moves(s, p, ms)[::-1]), "in their order"),
    (but(Pick, legal_moves=lambda s, p, moves: [moves.pop()]), "leave `moves` alone"),
    (but(Pick, cells=lambda s, p, m: [(m[0], 0)]), "cells.. must give"),
    (but(Pick, spelling=lambda s, p, m: (m[0],)), "IndexError"),
    (but(Pick, spelling=lambda s, p, m: list(m)), "must return a tuple"),
    (but(Pick, why_illegal=lambda s, p, m: None), "must say why"),
    (but(Pick, deal_piece=lambda s, r, n: [1] * (1 + n)), "the same size"),
    (but(Pick, deal_piece=lambda s, r, n: [0]), "must hold tile codes"),
    (but(Ending, judge=put_everywhere), "judge.. must leave the board alone"),
    (but(Ending, judge=lambda s, t: t.end(1, "won")), "there is no player 1"),
    (but(Bot, choose=lambda s, g, r: g.rules.moves[0]), "cannot play"),
    (
        but(Bot, choose=lambda s, g, r: sorted(g.legal_moves(), key=lambda m: chance(99))[0]),
        "twice",
    ),
]


@pytest.mark.parametrize(("part", "complaint"), FAULTS, ids=[words for _, words in FAULTS])
def test_a_fault_is_caught(part, complaint):
    with pytest.raises(ContractError, match=complaint):
        check_part(part, boards=36)


@pytest.mark.parametrize("part", [Pairs, but(Pairs, reach=1), Sinks, Pick])
def test_the_parts_that_the_faults_were_put_in_are_sound(part):
    assert check_part(part, boards=36) is None


def refuses(self, text):
    raise BoardError("no")


@pytest.mark.parametrize(
    ("read", "complaint"),
    [
        (lambda s, text: None, "must read each of `texts`"),
        (lambda s, text: [text], "a Puzzle or None"),
        (lambda s, text: Puzzle(["XOX"] * 3), "None for plain board text"),
        (lambda s, text: Puzzle(["Z"]) if ":" in text else None, "a board that fits"),
        (lambda s, text: Puzzle([text[4:7]] * 3) if text[3] == ":" else None, "IndexError"),
        (refuses, "a board that fits|None for plain board text"),
    ],
)
def test_a_faulty_reader_is_caught(read, complaint):
    with pytest.raises(ContractError, match=complaint):
        check_part(but(BoardReader, read=read), "tictactoe", texts=["row:XO."])


def test_a_reader_needs_texts():
    check_part(Prefixed, "puyo", texts=["row:RRGG.."])
    with pytest.raises(ContractError, match="give texts"):
        check_part(Prefixed, "puyo")


def test_the_board_is_shrunk_and_printed():
    with pytest.raises(ContractError) as caught:
        check_part(but(Pairs, has_match_at=lambda s, b, x, y: False), "tictactoe")
    board = caught.value.board
    assert support.text(board).replace(".", "").replace("/", "") == "XX"
    assert str(caught.value).split("\n")[2:] == [
        "In Tic-tac-toe, on this 3x3 board:",
        *(f"  {row}" for row in board.rows()),
        "After: rules.detect(board)",
    ]


def test_the_moves_are_shrunk_too():
    def apply(self, turn, move):
        assert turn.board[move[0]] != "G"
        Pick.apply(self, turn, move)

    with pytest.raises(ContractError) as caught:
        check_part(but(Pick, apply=apply), "puyo-simple")
    assert sum(map(bool, map(caught.value.board.code, range(72)))) == 1
    assert str(caught.value).count("game.play") == 1
    assert isinstance(caught.value.__cause__, AssertionError)


def test_the_seed_decides_the_boards():
    def boards(seed):
        seen = []
        spy = but(Pairs, detect=lambda s, b: seen.append(str(b)) or Pairs.detect(s, b))
        check_part(spy, boards=12, seed=seed)
        return seen

    assert boards(1) == boards(1) != boards(2)


def test_a_part_is_tried_with_the_options_that_its_ruleset_gives(tmp_path):
    file = tmp_path / "square.py"
    source = (support.ROOT / "tests" / "fixtures" / "plugins" / "square.py").read_text()
    file.write_text(source.replace("self.size - 1", "1"))
    game = {"tiles": "AB", "board": {"width": 4, "height": 4}}
    rules = rules_engine.load(game | {"detectors": [{"type": "square", "size": 3}]}, [file])
    square = Catalog([file]).find("detector", "square").value
    check_part(square, rules, {"size": 2}, boards=20)
    with pytest.raises(ContractError, match="reach = 1"):
        check_part(square, rules)


def test_a_misuse_is_explained():
    @dataclass
    class Needy(Pairs):
        size: int

    with pytest.raises(RulesetError, match="size: this key is missing"):
        check_part(Needy)
    with pytest.raises(RulesetError, match="did you mean 'size'"):
        check_part(Needy, options={"size": 1, "sise": 2})
    with pytest.raises(PluginError, match="expected a part's class"):
        check_part(Needy(1))
    with pytest.raises(PluginError, match=r"bind.. must return a detector"):
        check_part(but(Pairs, bind=lambda self, setup: None))
