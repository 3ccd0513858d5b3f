"""What a game was given, beyond its seed and its moves."""

from __future__ import annotations

from rules_engine.core.play.deal import deal, on_its_boards
from rules_engine.core.play.game import state_of
from rules_engine.core.play.history import Applied, Entry, Reseeded, oldest_first, root_of
from rules_engine.core.play.ruleset import Ruleset, made_from, plain_game
from rules_engine.core.resolution.state import State
from rules_engine.support.errors import RulesetError


def given(rules: Ruleset, state: State, history: Entry | None) -> list[str]:
    entries, root = oldest_first(history), root_of(history)
    start = entries[0].before if entries else state
    future, players = start.future, start.book.players
    try:
        fair = deal(start.book, future.as_it_began())
    except RulesetError:
        fair = None
    dealt = fair is not None and _boards(fair) == _boards(start)
    plain = fair if fair is not None and dealt else on_its_boards(start)
    level = made_from(rules).profile.level
    own = level and level.pieces and state_of(plain_game(rules, future.seed, None, None)).future
    facts = {
        "rules": made_from(rules).differs_from_its_namesake(),
        "board": not dealt,
        "pieces": (future.known != own.known if own else not future.endless)
        or future.known != plain.future.known
        or not _hands(start) <= _hands(plain),
        "player": start.player != plain.player,
        "scores": any(start.memory[:players]),
        "counters": [*start.memory[players:]] != [*plain.memory[players:]],
        "position": bool(root and root.length) or _progress(start) != _progress(plain),
        "changes": any(isinstance(entry, Applied) for entry in entries),
        "seed": any(isinstance(entry, Reseeded) for entry in entries)
        or bool(level and level.seed not in (None, future.seed)),
        "outcome": bool(root and root.unverified),
    }
    return [name for name, holds in facts.items() if holds]


def _boards(state: State) -> list[object]:
    return [side.board for side in state.every_side()]


def _hands(state: State) -> set[object]:
    return {side.piece for side in state.every_side() if not side.dealt}


def _progress(state: State) -> object:
    """The rest of what a snapshot can bring."""
    won = state.outcome is not None and state.outcome.winner is not None
    return (
        [side.dealt for side in state.every_side()],
        state.draws,
        state.unfinished,
        state.path,
        won,
    )
