"""What several effects check."""

from rules_engine import Setup


def need_matches(setup: Setup) -> None:
    if setup.section == "after":
        setup.refuse("this effect acts on matches, so it belongs in [[effects]]")
