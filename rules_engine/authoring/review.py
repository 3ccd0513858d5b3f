"""Whether a ruleset that loads is fit to ship. `check`, `publish` and the studio all ask here."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from rules_engine import Game, Ruleset, RulesetError
from rules_engine.authoring.assets import Shelf
from rules_engine.authoring.dress import dress, pack_of
from rules_engine.toolkit import Verdict, check_goals, run_examples, source_of


@dataclass
class Review:
    dress: dict[str, Any]
    opening: Game | None  # if it is playable
    verdicts: list[Verdict]


def review(rules: Ruleset, shelf: Shelf, examples_may_fail: bool = False) -> Review:
    """It raises `RulesetError` with every fault, or else with what its examples got wrong."""
    dressed, problems = dress(rules, pack_of(rules), shelf)
    try:
        if opening := opening_of(rules):
            check_goals(rules)
        verdicts = run_examples(rules)
    except RulesetError as error:
        raise RulesetError(*error.problems, *problems) from None
    if not (problems or examples_may_fail):
        problems = [failure for verdict in verdicts for failure in verdict.failures]
    if problems:
        raise RulesetError(*problems)
    return Review(dressed, opening, verdicts)


def opening_of(rules: Ruleset) -> Game | None:
    try:
        return rules.new_game(seed=0) if rules.playable else None
    except RulesetError as error:
        if "cannot deal" not in str(error):
            raise
        raise RulesetError(source_of(rules).resolved.problem(("board",), str(error))) from None
