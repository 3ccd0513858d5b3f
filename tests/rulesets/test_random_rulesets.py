"""Any mix of the built-in parts is refused at load, or plays without fault."""

import re

import rules_engine
from rules_engine import LimitError, RulesetError

from playing import play_at_random
from random_rules import random_ruleset
from support import COMPILED


def try_ruleset(seed):
    """How many moves it played."""
    try:
        rules = rules_engine.load(random_ruleset(seed))
    except RulesetError:
        return 0
    try:
        return len(play_at_random(rules, seed, moves=12).moves)
    except RulesetError as error:
        assert "cannot deal" in str(error)
    except LimitError as error:
        assert re.search("max_steps|in a circle|never came to rest", str(error))
    return 0


def test_random_rulesets():
    played = [try_ruleset(seed) for seed in range(300 if COMPILED else 60)]
    assert sum(moves > 0 for moves in played) > 0.75 * len(played)
