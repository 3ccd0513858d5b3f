"""Errors, limits, wording, files and chance: what knows no board."""
