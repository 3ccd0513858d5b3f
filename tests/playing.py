"""The checks that every game must pass, whatever its rules."""

import random

import rules_engine

from support import events_of


def play_at_random(rules, seed, moves):
    """Events rebuild the board, undo restores it, a copy is independent and a save replays."""
    rng = random.Random(seed)
    game, quiet = rules.new_game(seed=seed), rules.new_game(seed=seed, events=False)
    every_move = {move: index for index, move in enumerate(rules.moves)}
    while not game.over and len(game.moves) < moves:
        legal = game.legal_moves()
        assert legal == sorted(set(legal), key=every_move.__getitem__)
        move, board, key, total = rng.choice(legal), game.board, game.key(), sum(game.scores)
        assert game.cells(move) or len(move) == 1
        untouched = game.copy()

        result = game.play(move)
        for event in events_of(result):
            assert_plausible(event, board)
            board.apply(event)
        assert board == result.board == game.boards[untouched.player % len(game.boards)]
        assert rules.board(board.rows(), layers=board.layers) == board
        assert (len(result.steps), sum(game.scores)) == (result.chains, total + result.score)

        game.undo()
        assert game.key() == untouched.key() == key
        assert game.play(move) == result
        assert quiet.play(move).steps == []
        assert quiet.key() == game.key()
    assert game.over == (game.legal_moves() == [])
    assert rules_engine.load_game(game.as_dict()).key() == game.key()
    return game


def assert_plausible(event, board):
    if event.type in ("clear", "move", "swap"):
        assert board[event.cell] == event.tile
    if event.type in ("spawn", "move"):
        assert board[event.to or event.cell] == "."
