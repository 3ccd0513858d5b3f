"""Live games: a clock that takes the same turns, a frame at a time."""
