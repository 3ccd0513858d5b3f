"""Which of a formula's words can work where it stands. One that would always be 0 is refused."""

from __future__ import annotations

from collections.abc import Collection

from rules_engine.core.formulas.vocabulary import ITS_TILE, Vocabulary

_OF_THE_MOVE = {"move", "placed", "number", "origin", "spin", "enclosed"}
_OF_MATCHES = {"chain", "matches", "matched", "sum", "colors"}
_OF_HITS = {"points", "hits"}
_OF_REMOVALS = {"cleared", "spent"}  # the last stands for hits("spent")
_OF_THE_TIME = {"live", "frame", "beat", "dealt"}
_OF_STEPS = _OF_MATCHES | _OF_HITS | _OF_REMOVALS

_UNCLEARED = "nothing has been cleared yet. Ask about `matched` or sum(), or use [[after]]"
_UNPLAYED = "the move has not been made. Use `requires`"
# By a section, or one of its keys: the words that mean nothing there, and why.
_NOT_YET: dict[str, tuple[set[str], str]] = {
    "start": (
        _OF_THE_MOVE | _OF_MATCHES | _OF_HITS | {"played", "score", *_OF_THE_TIME},
        "no turn has begun",
    ),
    "counters.start": (_OF_THE_MOVE | _OF_STEPS | _OF_THE_TIME | {"played"}, "no turn has begun"),
    "move.when": (_OF_THE_MOVE - {"move"} | _OF_STEPS, _UNPLAYED),
    "move.where": (_OF_STEPS | {"placed", "spin"}, _UNPLAYED),
    "move.requires": (
        _OF_HITS | _OF_REMOVALS,
        "nothing has been cleared. Use `matched` or `changed`",
    ),
    "move.effects": (_OF_STEPS, "no step has run yet. Use [[effects]] or [[after]]"),
    "counters.move": (_OF_MATCHES | _OF_HITS, "no step has run yet. Use `step`, `rest` or `turn`"),
    "deal": (_OF_THE_MOVE | _OF_STEPS | {"played"}, "a piece is dealt between turns"),
    **{
        f"clock.{key}": (_OF_THE_MOVE | _OF_STEPS | {"played", "beat"}, "it is asked between turns")
        for key in ("fall", "soft", "lock", "beat", "hover")
    },
    "effects": (_OF_HITS | {"cleared"}, _UNCLEARED),
    "after": ({"colors"}, "it counts a step's colours"),
    "search": (_OF_THE_MOVE | _OF_STEPS, "it is asked between turns. Keep the value in a counter"),
}
_ONLY_IN = {
    "changed": ({"move.requires"}, "a move's `requires`"),
    **dict.fromkeys(
        ["coming", "most_groups", "stranded"], ({"search.hopeless"}, "search.hopeless")
    ),
    "progress": ({"search"}, "[search]"),
    "touched": ({"move.effects", "counters.move"}, "a move's effects, and a counter's `move`"),
    "fell": ({"clock.settle"}, "clock.settle"),
    "in_match": ({"effects"}, "[[effects]]"),
    # Any other formula may be asked twice, and must then give the same answer.
    "random": (
        {"deal.when", *(f"counters.{key}" for key in ("move", "step", "rest", "turn", "others"))},
        "a counter's updates, and the `when` of [[deal]]",
    ),
}
_OF_THE_BOARD = {
    "x", "y", "empty", "matchable", "hanging", "tile", "data", "layer", "count", "row", "filled",
    "true", "false", ITS_TILE,
}  # fmt: skip


def misplaced(vocabulary: Vocabulary, section: str, key: str, has_removed: bool) -> str | None:
    """Why a formula cannot stand at this key. An earlier effect may have removed tiles."""
    place, asked = f"{section}.{key}", vocabulary.asked
    if place == "detectors.where" and (beyond := asked - _OF_THE_BOARD | vocabulary.counters):
        return f"a detector sees only the board, which does not know {min(beyond)!r}"
    for word, (places, where) in _ONLY_IN.items():
        if word in asked and not places & {place, section}:
            return f"{word!r} is known only in {where}"
    if "stuck" in asked and place in ("move.when", "move.where", "move.requires"):
        return "whether a move is legal cannot depend on 'stuck'"
    if ITS_TILE in asked and key.startswith("weights.") and section != "deal":
        return "the cell's own tile would always be 0 here: it is yet to be drawn. Use beside()"
    words, why = _NOT_YET.get(place) or _NOT_YET.get(section) or (set(), "")
    for word in sorted(words.intersection(asked) - (_OF_REMOVALS if has_removed else set())):
        return f"{'hits' if word == 'spent' else word!r} would always be 0 here: {why}"
    return None


def scans(asked: Collection[str]) -> bool:
    """Whether a formula needs the turn's matches."""
    return not _OF_MATCHES.isdisjoint(asked)
