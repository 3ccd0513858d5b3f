"""Rulesets and games as a host sees them, with their history and saves."""
