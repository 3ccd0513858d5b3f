"""A quick 128-bit hash, for search tables. It is no defence against someone who seeks a clash."""

from __future__ import annotations

from typing import Final

from librt.strings import read_u64_le
from mypy_extensions import i64, u64

Digest = tuple[u64, u64]

_BITS: Final[u64] = 0xFFFFFFFFFFFFFFFF


def of_nothing() -> Digest:
    return 0x243F6A8885A308D3, 0x13198A2E03707344  # any would do but zeros


def of_number(digest: Digest, number: i64) -> Digest:
    return _of_word(digest, u64(number & 0x7FFFFFFFFFFFFFFF) | u64(number < 0) << 63)


def of_bytes(digest: Digest, data: bytes) -> Digest:
    size = i64(len(data))
    digest = _of_word(digest, u64(size))
    if 0 < size < 8:
        return _of_word(digest, read_u64_le(data.ljust(8), 0))
    for start in range(0, size, 8):
        digest = _of_word(digest, read_u64_le(data, min(start, size - 8)))
    return digest


def _of_word(digest: Digest, word: u64) -> Digest:
    """Each half takes in the other, and no step loses a bit of either."""
    a = (digest[0] ^ word) * 0xBF58476D1CE4E5B9 & _BITS
    b = ((digest[1] + (a ^ a >> 29)) & _BITS) * 0x94D049BB133111EB & _BITS
    return b ^ b >> 32, a ^ a >> 31
