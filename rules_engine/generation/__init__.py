"""Making puzzles and levels to order, for any rules."""
