"""Whether a ruleset that loads is fit to ship. `check`, `publish` and the studio all ask here."""

from __future__ import annotations

from typing import Any

from rules_engine import Ruleset, RulesetError
from rules_engine.authoring.assets import Shelf
from rules_engine.authoring.dress import dress, pack_of
from rules_engine.toolkit import check_goals, source_of


def review(rules: Ruleset, shelf: Shelf) -> dict[str, Any]:
    """Its dress, or else `RulesetError` with every fault."""
    dressed, problems = dress(rules, pack_of(rules), shelf)
    try:
        if rules.playable:
            check_dealable(rules)
            check_goals(rules)
    except RulesetError as error:
        problems = [*error.problems, *problems]
    if problems:
        raise RulesetError(*problems)
    return dressed


def check_dealable(rules: Ruleset) -> None:
    try:
        rules.new_game(seed=0)
    except RulesetError as error:
        if "cannot deal" not in str(error):
            raise
        raise RulesetError(source_of(rules).resolved.problem(("board",), str(error))) from None
