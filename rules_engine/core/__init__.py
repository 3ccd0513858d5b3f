"""The engine: `grid`, `resolution`, `formulas` and `play`, each standing on those before it."""
