"""The formula language, and what it can ask about a game."""
