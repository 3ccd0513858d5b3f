"""Boards, the resolution loop and games. Nothing here knows any one game or any plugin."""
