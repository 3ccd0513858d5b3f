"""From a ruleset's data and the plugins' offers to a rulebook."""
