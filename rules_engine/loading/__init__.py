"""From a ruleset file and some plugins to a `Ruleset`."""
