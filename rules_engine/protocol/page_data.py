"""Rulesets and games as a page draws them. A page is the host, so it may know the seed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from functools import lru_cache

from rules_engine import Game, LiveGame, Ruleset
from rules_engine.interaction.offer import placed
from rules_engine.interaction.pieces import coming_pieces, hand_size, known_pieces, piece_tiles
from rules_engine.protocol import describe
from rules_engine.protocol.rpc import Json
from rules_engine.toolkit import STARS, book_of, source_of, starts_live, view

_OF_A_LIVE_BOARD = "grid layers piece sunk ghost clearing cursor beat".split()


def ruleset(rules: Ruleset) -> Json:
    profile = source_of(rules).profile
    drawn = {*profile.marks, *([STARS] if profile.level else [])}  # counters with no figure
    return describe.ruleset(rules) | {
        "description": rules.description,
        "playable": rules.playable,
        "starts_live": starts_live(rules),
        "gravity": "down" if rules.gravity == "other" else rules.gravity,
        "boards": rules.players if profile.boards_each else 1,
        "shaped": profile.pieces is not None,
        "shapes": profile.pieces is not None and rules.piece_size == 1,
        "hand": hand_size(rules) if rules.piece_size else 0,
        "labels": {
            name: text for name, text in profile.labels.items() if text and name not in drawn
        },
        "marks": profile.marks,
        "hidden_live": sorted(profile.hidden_live),
        "portals": profile.portals,
        "detectors": profile.detectors,
        "goals": rules.goals if rules.players == 1 else [],
        "level": profile.level and asdict(profile.level),
        "clock": _clock(rules),
    }


def state(game: Game) -> Json:
    """The seed is text, since JavaScript would round a long one."""
    seen = view(game, None)
    for board in seen.setdefault("boards", [dict(seen)]):
        board |= _pieces(game.rules, board["preview"], board["held"])
    if game.rules.players == 1:
        queue = known_pieces(game)
        seen["boards"][0]["pieces"] = [_picture(game.rules, piece) for piece in queue]
    return seen | {"counters": game.counters, "moves": game.moves, "seed": str(game.seed)}


def live_state(live: LiveGame) -> Json:
    rules, outcome = live.rules, live.outcome
    views = [live.view(player) for player in range(len(live.boards))]
    boards = [
        {key: seen[key] for key in _OF_A_LIVE_BOARD}
        | _pieces(rules, coming_pieces(rules, seen), seen["held"])
        for seen in views
    ]
    told = {key: views[0][key] for key in ("frame", "scores", "winner", "losers", "reason", "path")}
    return told | {
        "live": True, "boards": boards, "counters": live.counters, "over": outcome is not None,
        "player": views[0]["player"], "mid_turn": views[0]["mid_turn"], "seed": str(live.seed),
        "ready": [live.ready(player) for player in range(rules.players)],
    }  # fmt: skip


def _clock(rules: Ruleset) -> Json | None:
    timings = book_of(rules).timings
    return timings and {
        "steers": timings.steered >= 0,
        "hard_drop": timings.hard_drop,
        "hurries": timings.hurry > 0,
    }


def _pieces(rules: Ruleset, pieces: Sequence[Sequence[str]], held: Sequence[str] | None) -> Json:
    pictures = [_picture(rules, " ".join(piece)) for piece in [held or ["."], *pieces]]
    return {"held": pictures[0], "pieces": pictures[1:]}


@lru_cache(maxsize=256)  # a live page asks in every frame
def _picture(rules: Ruleset, piece: str) -> list[tuple[int, int, str]]:
    return [] if piece.startswith(". ") or piece == "." else placed(piece_tiles(rules, piece))
