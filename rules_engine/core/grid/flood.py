"""Sets of a piece's places, as a string of bits down each lane."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

BAND: Final = 60  # rows, which share a machine word


def _lowest(bits: i64) -> i64:
    return (i64(1) << bits) - 1


def _moved(places: i64, rows: i64) -> i64:
    """Any that go beyond the band are left for the caller to drop."""
    return places << (rows & 63) if rows > 0 else places >> (-rows & 63)


@final
class Places:
    def __init__(self, lanes: i64, bands: i64) -> None:
        self.bands: Final = bands
        self.words: Final = vec[i64]([0] * (lanes * bands))

    def window(self, lane: i64, row: i64) -> i64:
        """A band's worth, from any row on. There are none outside the bands."""
        if self.bands == 1 and -BAND < row < BAND:
            return _moved(self.words[lane], -row) & _lowest(BAND)
        band = row // BAND
        skipped = row - band * BAND
        upper = self._word(lane, band) >> skipped
        return upper | (self._word(lane, band + 1) & _lowest(skipped)) << BAND - skipped

    def _word(self, lane: i64, band: i64) -> i64:
        return self.words[lane * self.bands + band] if 0 <= band < self.bands else i64(0)


@final
class Flood:
    """The places that have been reached, and the words that have gained some."""

    def __init__(self, fitting: Places) -> None:
        size: i64 = len(fitting.words)
        self.reached: Final = Places(size // fitting.bands, fitting.bands)
        self._fitting: Final = fitting
        self._waiting: Final = vec[i64]([0] * size)  # a ring, so that a word gathers its gains
        self._first: i64 = 0
        self._count: i64 = 0
        self._waits: Final = vec[bool]([False] * size)

    def add(self, lane: i64, row: i64, places: i64) -> i64:
        """Those of a window that fit, and all that the piece can fall to. Returns the others."""
        if self._fitting.bands > 1 or not -BAND < row < BAND:
            return self._add_across_bands(lane, row, places)
        fitting = _moved(places, row) & self._fitting.words[lane]
        if fitting & ~self.reached.words[lane]:
            self._add(lane, 0, fitting)
        return places ^ _moved(fitting, -row)

    def add_level(self, lane: i64, band: i64, places: i64) -> None:
        """`add`, for a window that is a band."""
        word = lane * self._fitting.bands + band
        if places & self._fitting.words[word] & ~self.reached.words[word]:
            self._add(lane, band, places)

    def take(self) -> i64:
        """The index of a word that has gained, or -1."""
        if not self._count:
            return -1
        word = self._waiting[self._first]
        self._first = self._first + 1 if self._first + 1 < len(self._waiting) else i64(0)
        self._count -= 1
        self._waits[word] = False
        return word

    def _add_across_bands(self, lane: i64, row: i64, places: i64) -> i64:
        band = row // BAND
        skipped = row - band * BAND
        self._add(lane, band, (places & _lowest(BAND - skipped)) << skipped)
        self._add(lane, band + 1, places >> BAND - skipped)
        return places & ~self._fitting.window(lane, row)

    def _add(self, lane: i64, band: i64, places: i64) -> None:
        while places and 0 <= band < self._fitting.bands:
            word = lane * self._fitting.bands + band
            fitting = self._fitting.words[word]
            places &= fitting & ~self.reached.words[word]
            if places and not self._waits[word]:
                self._waits[word] = True
                self._waiting[self._first + self._count - len(self._waiting)] = word
                self._count += 1
            carried = fitting + places  # a carry runs through places that fit, as the piece falls
            self.reached.words[word] |= places | (carried ^ fitting) & fitting
            band, places = band + 1, carried >> BAND
