"""All that a seed decides during a game: the pieces to come, and the refills."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr, u64

from rules_engine.core.resolution.parts import Move
from rules_engine.support.blame import blame
from rules_engine.support.chance import (
    PIECE_STREAM,
    REFILL_STREAM,
    Bag,
    Random,
    stream,
    stream_start,
)
from rules_engine.support.integers import plain_tuple


@final
class Dealer:
    """The part that makes pieces, each of `size` tiles. The player sees `preview` of them ahead.

    Playing the move whose index is `move` uses a piece up. With -1, parts take pieces themselves.
    The player has `hand` of them at once. Any `bagful` of codes is dealt out before it repeats.
    The first `ruled` pieces come from `deal_by_rule`, which is told how many have come into view.
    """

    def __init__(
        self, part: Move, label: str, size: i64, preview: i64, tiles: i64, move: i64
    ) -> None:
        self.move: Final = move
        self.size: Final = size
        self.preview: Final = preview
        self.hand: i64 = 1
        self.bagful: list[int] = []
        self.ruled: i64 = 0
        self.deal_by_rule: Callable[[Any, int], None] = lambda state, count: None
        self._part: Final = part
        self._label: Final = label
        self._tiles: Final = tiles

    def deal(self, seed: int, number: i64) -> tuple[int, ...]:
        """A piece depends on its number alone, so two boards can share a sequence."""
        random = stream(seed, PIECE_STREAM, u64(number) << 16)
        try:
            dealt = self._part.deal_piece(random, number)
            piece = plain_tuple(dealt) or tuple([int(code) for code in dealt])
            for code in piece:
                if not 0 < code <= int(self._tiles):
                    raise ValueError(f"it dealt {code}, which is not a tile code")
        except Exception as error:
            raise blame(error, self._label)  # noqa: B904 - blame() sets the cause
        return piece


@final
class FromBag(Move):
    """Deals pieces of tiles that are each drawn by weight."""

    def __init__(self, bag: Bag, size: int) -> None:
        self._bag: Final = bag
        self._size: Final = size

    def deal_piece(self, random: Random, number: i64) -> list[int]:
        return [self._bag.draw(random) for _ in range(self._size)]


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
        self._shuffled: Shuffled | None = None  # the latest bagful, to save doing it again

    def piece(self, dealer: Dealer | None, number: i64) -> tuple[int, ...]:
        if number - self.first < len(self.known):
            return self.known[number - self.first]
        if dealer is None or not self.endless:
            return ()
        return self._from_bag(dealer, number) if dealer.bagful else dealer.deal(self.seed, number)

    def hand(self, dealer: Dealer | None, number: i64) -> tuple[int, ...]:
        """The pieces from `number` on, end to end. Zeros stand for those that a queue lacks."""
        hand = self.piece(dealer, number)
        if dealer is not None and dealer.hand > 1 and hand:
            for slot in range(1, dealer.hand):
                hand += self.piece(dealer, number + slot) or (0,) * dealer.size
        return hand

    def visible(self, dealer: Dealer | None, first: i64, last: i64) -> list[tuple[int, ...]]:
        """The pieces from `first` to the end of the preview of a player who has reached `last`."""
        if dealer is None:
            return []
        pieces = [self.piece(dealer, n) for n in range(first, last + dealer.hand + dealer.preview)]
        return [piece for piece in pieces if piece]

    def as_it_began(self) -> Future:
        """Without the pieces that play has decided."""
        return Future(self.seed, [], 0, True) if self.endless else self

    def redrawn(self, dealer: Dealer | None, first: i64, last: i64, seed: int) -> Future:
        """This future with another seed, keeping what the players have seen."""
        if dealer is not None and not self.endless:
            seen = self.visible(dealer, first, last)
            unseen = range(first + len(seen), self.first + len(self.known))
            return Future(seed, seen + [dealer.deal(seed, n) for n in unseen], first, False)
        if dealer is not None and dealer.bagful:
            first -= first % len(dealer.bagful)  # what has left the bag says what is still in it
        return Future(seed, self.visible(dealer, first, last), first, True)

    def _from_bag(self, dealer: Dealer, number: i64) -> tuple[int, ...]:
        start, shuffled = number - number % len(dealer.bagful), self._shuffled
        if shuffled is None or shuffled.start != start:
            out = [piece[0] for piece in self.known[start - self.first :]]
            shuffled = self._shuffled = Shuffled(dealer.bagful, out, self.seed, start)
        return (shuffled.codes[number - start],)


@final
@mypyc_attr(acyclic=True)
class Shuffled:
    """A bagful in the order that it is dealt, from piece number `start`. Some are already `out`."""

    def __init__(self, bagful: list[int], out: list[int], seed: int, start: i64) -> None:
        left, random = list(bagful), stream(seed, PIECE_STREAM, u64(start) << 16)
        for code in out:
            left.remove(code)
        self.start: Final = start
        self.codes: Final = out + [left.pop(random.below(len(left))) for _ in range(len(left))]
