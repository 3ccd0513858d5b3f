"""All that a seed decides during a game: the pieces to come, and the refills."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr, u64

from rules_engine.core.resolution.parts import Move
from rules_engine.support.blame import blame
from rules_engine.support.chance import (
    PIECE_STREAM,
    REFILL_STREAM,
    stream,
    stream_start,
)


@final
class Dealer:
    """The part that makes pieces, each of `size` tiles. The player sees `preview` of them ahead.

    Playing the move whose index is `move` uses a piece up. With -1, parts take pieces themselves.
    """

    def __init__(
        self, part: Move, label: str, size: i64, preview: i64, tiles: i64, move: i64
    ) -> None:
        self.move: Final = move
        self.size: Final = size
        self.preview: Final = preview
        self._part: Final = part
        self._label: Final = label
        self._tiles: Final = tiles

    def deal(self, seed: int, number: i64) -> tuple[int, ...]:
        """A piece depends on its number alone, so two boards can share a sequence."""
        random = stream(seed, PIECE_STREAM, u64(number) << 16)
        try:
            piece = tuple([int(code) for code in self._part.deal_piece(random, number)])
            for code in piece:
                if not 0 < code <= int(self._tiles):
                    raise ValueError(f"it dealt {code}, which is not a tile code")
        except Exception as error:
            raise blame(error, self._label)  # noqa: B904 - blame() sets the cause
        return piece


@final
@mypyc_attr(acyclic=True)
class Future:
    """Pieces from number `first` on are `known`; the seed deals the rest, if it is `endless`."""

    def __init__(self, seed: int, known: list[tuple[int, ...]], first: i64, endless: bool) -> None:
        self.seed: Final = seed
        self.known: Final = known
        self.first: Final = first
        self.endless: Final = endless
        self.refill_start: Final = stream_start(seed, REFILL_STREAM)

    def piece(self, dealer: Dealer | None, number: i64) -> tuple[int, ...]:
        if number - self.first < len(self.known):
            return self.known[number - self.first]
        return dealer.deal(self.seed, number) if dealer is not None and self.endless else ()

    def visible(self, dealer: Dealer | None, number: i64) -> list[tuple[int, ...]]:
        """The piece in hand and those in the preview."""
        if dealer is None:
            return []
        pieces = [self.piece(dealer, number + ahead) for ahead in range(dealer.preview + 1)]
        return [piece for piece in pieces if piece]

    def redrawn(self, dealer: Dealer | None, number: i64, seed: int) -> Future:
        """This future with another seed, keeping what the player can see or was given."""
        if not self.endless:
            return Future(seed, self.known, self.first, False)
        return Future(seed, self.visible(dealer, number), number, True)
