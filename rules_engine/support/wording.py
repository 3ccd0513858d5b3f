"""Showing people's own words safely in a message."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable

_HARMLESS_INVISIBLES = "\u200d\u3000"  # the emoji joiner and the full-width space


def printable(text: str) -> str:
    """`text` with control characters spelt out, so that it cannot drive a terminal."""
    if text.isprintable():
        return text
    return "".join(c if _is_harmless(c) else ascii(c)[1:-1] for c in text)


def _is_harmless(character: str) -> bool:
    # Unassigned characters pass: they may be emoji newer than this Python.
    dangerous = unicodedata.category(character) in ("Cc", "Cf", "Cs", "Zl", "Zp")
    dangerous = dangerous or character in "\ufffe\uffff"  # XML forbids these two
    return not dangerous or character in _HARMLESS_INVISIBLES


def quote(value: object) -> str:
    """A user's value, short enough for a message."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):
        return "a value too large to show"
    return text if len(text) <= 60 else text[:57] + "..."


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    """The message for a wrong name: the nearest right one, then all of them."""
    from difflib import get_close_matches  # only errors pay for this import

    names = list(known)
    message = f"unknown {what} {quote(name)}"
    if not names:
        return f"{message}; there are none"
    folded = {candidate.casefold(): candidate for candidate in names[:300]}
    typed = unicodedata.normalize("NFKC", name[:80]).casefold() if isinstance(name, str) else ""
    nearest = get_close_matches(typed, folded, n=1)
    hint = f"; did you mean {folded[nearest[0]]!r}?" if nearest else "."
    return f"{message}{hint} Allowed: {', '.join(names[:60])}{', ...' if names[60:] else ''}"
