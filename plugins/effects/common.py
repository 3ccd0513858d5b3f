"""What several effects check."""

from rules_engine import Setup

from .._options import Rule
from .workers.choice import Choice


def need_matches(setup: Setup) -> None:
    if setup.section in ("after", "settle", "start", "move.effects"):
        setup.refuse("this effect acts on matches, so it belongs in [[effects]]")


def of_kind(setup: Setup, kind: str, key: str) -> list[int]:
    """By the code of a plain tile, that of its variant of a kind; else 0."""
    kinds = dict.fromkeys(tile.kind for tile in setup.tiles if tile.kind)
    if kind not in kinds:
        setup.refuse(f"unknown kind {kind!r}. Allowed: {', '.join(kinds)}", key)
    codes = {tile.base: tile.code for tile in setup.tiles if tile.kind == kind}
    return [0] + [codes.get(tile.symbol, 0) for tile in setup.tiles]


def tally(setup: Setup, name: str, hidden: bool = False) -> int:
    """The slot of a counter of what the effect does in play; -1 in a deal, which counts nothing."""
    slot = setup.counter(name, hidden=hidden)
    return -1 if setup.section == "start" else slot


def choice(setup: Setup, where: Rule | None, count: Rule | None) -> Choice:
    """The options `where` and `count`."""
    return Choice(
        None if where is None else setup.formula(where, "cell", "where"),
        None if count is None else setup.formula(count, "turn", "count"),
    )
