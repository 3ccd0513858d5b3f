"""What several effects check."""

from rules_engine import Setup

from .._options import Rule
from .workers.choice import Choice


def need_matches(setup: Setup) -> None:
    if setup.section in ("after", "settle", "start", "move.effects"):
        setup.refuse("this effect acts on matches, so it belongs in [[effects]]")


def choice(setup: Setup, where: Rule | None, count: Rule | None) -> Choice:
    """The options `where` and `count`."""
    return Choice(
        None if where is None else setup.formula(where, "cell", "where"),
        None if count is None else setup.formula(count, "turn", "count"),
    )
