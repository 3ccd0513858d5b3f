"""Generated puzzles, as they are written, against a plain enumeration of every line."""

import re
from itertools import pairwise

import pytest

import rules_engine
from rules_engine.interaction.advice import sure_move
from rules_engine.toolkit import plain_game, starts_live

from support import COMPILED, run

ORDERS = [
    ("puyo", 3, "--unique", "--goal", "chain >= 3"),
    ("puyo", 2),
    ("columns", 2, "--unique", "--goal", "chain >= 2"),
    ("panels", 3, "--unique"),
    ("push-match", 4),
    ("samegame", 4, "--unique"),
    ("pills", 2),
    ("match3", 2, "--goal", "count() == 0"),
]
COUNT = 3


def winning_lines(game, most):
    """Each as the positions that it passes through."""
    if game.over or not most:
        return {()} if game.winner == 0 else set()
    lines = set()
    for move in game.legal_moves():
        after = game.copy()
        after.play(move)
        lines |= {(after.key(), *rest) for rest in winning_lines(after, most - 1)}
    return lines


def is_sound(game, moves, unique):
    lines = winning_lines(game, moves)
    return {*map(len, lines)} == {moves} and (len(lines) == 1 or not unique)


def without_each_tile(puzzle, pieces):
    """But for those that would leave a match, or nothing to do."""
    still = rules_engine.load(puzzle.as_dict(), overrides={"effects": [], "loop.clear": False})
    for cell in range(puzzle.board().size):
        board = puzzle.board()
        if board[cell] != ".":
            board[cell] = "."
            rows = still.resolve(board.rows()).board.rows()
            if not puzzle.detect(rows):
                yield plain_game(puzzle, None, rows, pieces)


def texts(folder):
    return {path.name: path.read_text() for path in sorted(folder.iterdir())}


@pytest.mark.skipif(not COMPILED, reason="it plays a million moves")
@pytest.mark.parametrize("order", ORDERS, ids=lambda order: "-".join(map(str, order[:2])))
def test_each_takes_just_its_moves_and_needs_every_tile(order, tmp_path):
    name, moves, *more = order
    done = run("generate", name, tmp_path, "--count", COUNT, "--moves", moves, "--seed", 1, *more)
    assert done.returncode == 0, done.stderr
    files = sorted(tmp_path.glob("puzzle-*.toml"))
    assert len(files) == COUNT
    seen, odds = set(), []
    for file in files:
        puzzle = rules_engine.load(file)
        game, pieces = puzzle.new_game(events=False), puzzle.as_dict()["level"].get("pieces")
        assert is_sound(game, moves, "--unique" in more) and game.preview == (pieces or [])
        if name != "samegame":  # its groups wait
            assert not puzzle.detect(game.board)
            assert not any(
                is_sound(g, moves, "--unique" in more) for g in without_each_tile(puzzle, pieces)
            )
        rows = game.board.rows()
        assert str([rows, pieces]) not in seen
        seen |= {str([rows, pieces]), str([[row[::-1] for row in rows], pieces])}
        odds.append(
            int((re.findall(r"game in ([\d,]+)", file.read_text()) or ["1"])[0].replace(",", ""))
        )
        while not game.over:
            game.play(sure_move(game))
        assert game.winner == 0 and not starts_live(puzzle)
    assert all(a <= b for a, b in pairwise(odds))
    assert run("check", tmp_path).returncode == 0


def test_a_seed_decides_the_pack_and_a_second_run_adds_others(tmp_path):
    order = ["--count", 3, "--moves", 2, "--seed", 5]
    run("generate", "panels", tmp_path / "a", *order, "--jobs", 1)
    run("generate", "panels", tmp_path / "b", *order, "--jobs", 2)
    first = texts(tmp_path / "a")
    assert first == texts(tmp_path / "b") and len(first) == 4
    run("generate", "panels", tmp_path / "a", *order)
    both = texts(tmp_path / "a")
    assert first.items() <= both.items() and "puzzle-06.toml" in both
    assert len({text.split("layout")[1] for text in both.values() if "layout" in text}) == 6


def test_it_extends_a_file_with_what_was_set(tmp_path):
    (tmp_path / "mine.toml").write_text('extends = "samegame"\nboard = { width = 4, height = 4 }')
    order = ["--count", 1, "--moves", 2, "--set", "detectors.0.min=3", "--set", "board.fill=random"]
    assert run("generate", "mine.toml", "packs/a", *order, cwd=tmp_path).returncode == 0
    puzzle = rules_engine.load(tmp_path / "packs/a/puzzle-01.toml")
    assert is_sound(puzzle.new_game(), 2, False)
    assert len(str(puzzle.board()).replace(".", "").replace("\n", "")) >= 6


def test_it_keeps_what_it_has_and_says_what_was_too_hard(tmp_path):
    small = ["--set", "board.width=2", "--set", "board.height=2"]
    done = run(
        "generate", "samegame", tmp_path / "few", "--moves", 1, "--count", 9, "--seconds", 2, *small
    )
    made = len(list((tmp_path / "few").glob("puzzle-*")))
    assert done.returncode == 1 and made and f"Made {made} of 9 puzzles" in done.stderr
    done = run(
        "generate", "puyo", tmp_path / "none", "--moves", 1, "--goal", "chain > 40", "--seconds", 1
    )
    assert done.returncode == 1 and "Made 0 of 10" in done.stderr
    assert not (tmp_path / "none").exists()


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["gomoku", "--moves", 2], "one player"),
        (["puyo", "--moves", 2, "--goal", "chian >= 2"], "did you mean 'chain'"),
        (["puyo", "--moves", 99], "from 1 to 50 moves"),
        (["puyo", "--pass-rate", "90,30"], "no [level]"),
        (["puyo", "--pass-rate", "90", "--unique"], "for puzzles"),
        (["puyo", "--moves", 2, "--count", 5000], "1,000 at a time"),
        (["puyo"], "--moves --pass-rate is required"),
    ],
)
def test_bad_input_makes_nothing(args, cause, tmp_path):
    done = run("generate", args[0], tmp_path / "pack", *args[1:])
    assert done.returncode == 2 and cause in done.stderr and len(done.stderr.splitlines()) < 9
    assert not (tmp_path / "pack").exists()


@pytest.mark.skipif(not COMPILED, reason="it tries thousands of boards")
def test_a_puzzle_of_several_moves_can_be_lost(tmp_path):
    done = run("generate", "match3", tmp_path, "--count", 3, "--moves", 2, "--seed", 1)
    assert done.returncode == 0, done.stderr
    for file in tmp_path.glob("puzzle-*.toml"):
        assert can_be_lost(rules_engine.load(file).new_game(events=False))


def can_be_lost(game):
    def after(move):
        following = game.copy()
        following.play(move)
        return following

    return game.winner != 0 if game.over else any(can_be_lost(after(m)) for m in game.legal_moves())
