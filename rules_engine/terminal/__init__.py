"""The terminal game. Only `screens` imports Textual; the rest runs without it."""

__all__: list[str] = []
