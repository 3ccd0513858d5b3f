"""All that a seed decides during a game: the pieces to come, and the refills."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr, u64

from rules_engine.core.chance import PIECE_STREAM, REFILL_STREAM, stream
from rules_engine.core.rulebook import Rulebook


@final
@mypyc_attr(acyclic=True)
class Future:
    """Pieces from number `first` on are `known`; the seed deals the rest, if it is `endless`."""

    def __init__(self, seed: int, known: list[tuple[int, ...]], first: i64, endless: bool) -> None:
        self.seed: Final = seed
        self.known: Final = known
        self.first: Final = first
        self.endless: Final = endless
        self.refill_start: Final = stream(seed, REFILL_STREAM)._start

    def piece(self, book: Rulebook, number: i64) -> tuple[int, ...]:
        """A piece depends on its number alone, so two boards can share a sequence."""
        if number - self.first < len(self.known):
            return self.known[number - self.first]
        if not self.endless or not book.piece_size:
            return ()
        random = stream(self.seed, PIECE_STREAM)
        random._draws = u64(number) << 16
        move = book.mover()
        try:
            piece = tuple([int(code) for code in move.deal_piece(random, number)])
            for code in piece:
                if not 0 < code < len(book.layout._tiles.symbols):
                    raise ValueError(f"it dealt {code}, which is not a tile code")
        except Exception as error:
            raise book.blame(error, move)  # noqa: B904 - blame() sets the cause
        return piece

    def visible(self, book: Rulebook, number: i64) -> list[tuple[int, ...]]:
        """The piece in hand and those in the preview."""
        if not book.piece_size:
            return []
        pieces = [self.piece(book, number + ahead) for ahead in range(book.preview + 1)]
        return [piece for piece in pieces if piece]

    def redrawn(self, book: Rulebook, number: i64, seed: int) -> Future:
        """This future with another seed, keeping what the player can see or was given."""
        if not self.endless:
            return Future(seed, self.known, self.first, False)
        return Future(seed, self.visible(book, number), number, True)
