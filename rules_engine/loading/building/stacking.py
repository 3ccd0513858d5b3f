"""Whether a game only stacks its pieces' tiles and clears groups of them, as its parts say.

Its tiles then keep their columns and colours, and each step uses up a group. Searches rely on it.
"""

from __future__ import annotations

from rules_engine.core.resolution.parts import Detector, Gravity, Part, Refill, Scoring
from rules_engine.core.resolution.rulebook import Rulebook
from rules_engine.loading.building.part_builder import Chosen

_IDLE = (Gravity, Refill, Scoring)  # the rules that do nothing


class Stacking:
    def __init__(self) -> None:
        self._holds = True
        self._sizes: list[int] = []

    def note(self, section: str, worker: Part, chosen: Chosen) -> None:
        if isinstance(worker, Detector):
            size = worker.smallest_group
            self._sizes.append(size if type(size) is int else 0)
        elif section != "start":
            self._holds &= type(worker) in _IDLE or worker.only_stacks is True
        self._holds &= section == "start" or not chosen.shared.keys() - {"name"}

    def smallest_group(self, book: Rulebook, clears: bool) -> int:
        """0 if the game does anything more."""
        tiles = book.tiles
        are_plain = tiles.all_vanish and not tiles.has_fuses and book.links is None
        are_plain &= all(t.matches in (None, t.symbol) and not t.wild for t in tiles.tiles)
        is_simple = len(book.move_kinds) == book.players == 1
        is_simple &= book.dealer is not None and book.dealer.hand == 1
        is_simple &= not (book.after or book.on_settle)
        holds = self._holds and clears and are_plain and is_simple
        return min(self._sizes, default=0) if holds else 0
