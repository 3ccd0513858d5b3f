"""What a site knows of its levels before Python is up."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from rules_engine import RulesEngineError, Ruleset
from rules_engine.authoring.assets import Shelf
from rules_engine.authoring.dress import dress
from rules_engine.authoring.pack_file import Pack
from rules_engine.authoring.review import review
from rules_engine.protocol.page import drawable
from rules_engine.toolkit import rules_in, source_of, starts_live, state_of

Json = dict[str, Any]

_TRIED_GAMES, _TRIED_MOVES = 3, 20


def listing(levels: Mapping[str, Ruleset], title: str, pack: Pack, shelf: Shelf) -> Json:
    """Levels that are dressed alike share one of the `dresses`."""
    dresses: list[Json] = []
    entries = []
    for file, rules in levels.items():
        if not rules.playable:
            raise RulesEngineError(f"{file}: it has no [move], so nobody can play it")
        dressed = review(drawable(rules, "a web page"), shelf).dress
        dresses += [dressed] * (dressed not in dresses)
        entries.append(_entry(rules, pack) | {"file": file, "dress": dresses.index(dressed)})
    first = next(iter(levels.values()))
    own = dress(None, pack, shelf)[0]["theme"]
    return {
        "id": pack.spec.id,
        "title": title,
        "description": pack.spec.description or first.description * (len(levels) == 1),
        "links": pack.spec.links,
        "theme": own if own.keys() & {"colors", "background"} else dresses[0]["theme"],
        "dresses": dresses,
        "levels": entries,
    }


def _entry(rules: Ruleset, pack: Pack) -> Json:
    source = source_of(rules)
    level, data = source.profile.level, rules_in(source.data)
    untuned = data | {"level": level and [goal.kind for goal in level.goals]}
    return {
        "id": source.data.get("id"),
        "name": rules.name,
        "rules": source.fingerprint,
        "layout": hashlib.sha256(json.dumps(untuned, sort_keys=True).encode()).hexdigest()[:16],
        "stars": len(level.stars) if level else 0,
        "gate": level is not None,
        "fixed": level is not None and level.seed is not None,
        "players": rules.players,
        "live": starts_live(rules),
        "undo": not (level and _hides_chance(rules)) if pack.spec.undo is None else pack.spec.undo,
        "hints": pack.spec.hints,
    }


def _hides_chance(rules: Ruleset) -> bool:
    """Whether a move that is taken back would have shown something of the future."""
    for seed in range(_TRIED_GAMES):
        game = rules.new_game(seed, events=False)
        game.autoplay(max_moves=_TRIED_MOVES)
        if state_of(game).draws or (rules.piece_size and state_of(game).future.endless):
            return True
    return False
