"""The moves that a screen's hints and opponents choose."""

from __future__ import annotations

from collections import deque
from contextlib import suppress
from time import perf_counter

from rules_engine import Bot, Game, IllegalMoveError
from rules_engine.toolkit import source_of, state_of

_MOST_PLAYOUTS = 2000
_FEWEST_PLAYOUTS = 30
_HORIZON = 20
_HINT_SECONDS, _A_MOMENT = 1, 0.4
_LONGEST_TURN, _LONGEST_PATH = 200, 8
_EASY_SKILL = 0.7


def hinted_turn(game: Game) -> list[tuple[int, ...]]:
    """All the moves of a turn."""
    trial, bot, moves = game.copy(), best_bot(game, _HINT_SECONDS), list[tuple[int, ...]]()
    while not moves or (trial.mid_turn and len(moves) < _LONGEST_TURN):
        moves.append(sure_move(trial) or trial.suggest(bot))
        trial.play(moves[-1])
    return _best_path(game, moves) if len(moves) > 1 and not trial.over else moves


def _best_path(game: Game, known: list[tuple[int, ...]]) -> list[tuple[int, ...]]:
    """A bot begins a path blindly, so look along the others for a moment."""
    start, deadline = game.copy(seed=0), perf_counter() + _A_MOMENT
    start.events = False
    ended = start.copy()
    for move in known:
        ended.play(move)
    best = ended.value(game.player), known
    waiting = [(start, [move]) for move in start.legal_moves()]
    while waiting and perf_counter() < deadline:
        before, moves = waiting.pop()
        after = before.copy()
        after.play(moves[-1])
        if not after.mid_turn and after.value(game.player) > best[0] and not after.over:
            best = after.value(game.player), moves
        elif after.mid_turn and len(before.path) < len(after.path) <= _LONGEST_PATH:
            waiting += [(after, [*moves, move]) for move in after.legal_moves()]
    return best[1]


def sure_move(game: Game) -> tuple[int, ...] | None:
    """In a puzzle, a move that is on the way to a win."""
    if game.rules.players > 1 or not game.rules.winnable or game.mid_turn:
        return None
    return _of_the_answer(game) or _of_a_short_win(game)


def _of_the_answer(game: Game) -> tuple[int, ...] | None:
    """The next of an example that wins a level, while the player is on its line."""
    source = source_of(game.rules)
    level, answers = (
        source.profile.level,
        [each for each in source.examples if each.get("winner") == 0],
    )
    for answer in answers if level else []:
        trial, moves = game.rules.new_game(game.seed, events=False), {}
        with suppress(IllegalMoveError):
            for move in answer.get("moves", []):
                moves[trial.key()] = tuple(move)
                trial.play(move)
            foretells = state_of(trial).draws and level and level.seed != game.seed
            if trial.winner == 0 and not foretells and game.key() in moves:
                return moves[game.key()]
    return None


def _of_a_short_win(game: Game) -> tuple[int, ...] | None:
    """Breadth first, for a moment; unless there is any chance, which that would give away."""
    start, deadline = state_of(game), perf_counter() + _A_MOMENT
    if game.rules.piece_size and (
        start.future.endless or len(game.preview) < len(start.future.known) - start.dealt
    ):
        return None
    waiting, seen = deque([(game, move, move) for move in game.legal_moves()]), {game.key()}
    while waiting and perf_counter() < deadline:
        before, move, first = waiting.popleft()
        after = before.copy()
        after.events = False
        after.play(move)
        if state_of(after).draws != start.draws:
            return None
        if after.winner == 0:
            return first
        if (key := after.key()) not in seen:
            seen.add(key)
            waiting.extend((after, onward, first) for onward in after.legal_moves())
    return None


def easy_bot(game: Game) -> Bot:
    return game.rules.bot("greedy", skill=_EASY_SKILL)


def best_bot(game: Game, seconds: float) -> Bot:
    """The strongest that answers in about that time on this device, which may be a slow phone."""
    rules = game.rules
    if rules.players == 1 or source_of(rules).profile.boards_each:  # random play tells little there
        return rules.bot("greedy")
    start, tries = perf_counter(), 0
    while perf_counter() - start < seconds / 20:
        trial, tries = game.copy(), tries + 1
        trial.autoplay(max_moves=_HORIZON, seed=tries)
        for player in range(rules.players):
            trial.value(player)
    # It may search twice, and tries each move and each reply besides.
    playouts = min(int(0.35 * seconds * tries / (perf_counter() - start)), _MOST_PLAYOUTS)
    if playouts < _FEWEST_PLAYOUTS:
        return rules.bot("greedy")
    return rules.bot("mcts", iterations=playouts, horizon=_HORIZON)
