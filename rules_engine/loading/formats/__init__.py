"""Ruleset files: their keys, and reading and writing them as plain data."""
