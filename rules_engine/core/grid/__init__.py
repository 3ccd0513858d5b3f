"""Boards, tiles, matches and events: what is there, with no rules."""
