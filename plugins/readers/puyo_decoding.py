"""Decoding the links that Puyo players share."""

from __future__ import annotations

import re
from string import ascii_lowercase, ascii_uppercase, digits
from urllib.parse import parse_qsl, unquote

from rules_engine import BoardError, Puzzle

from .puyo_goals import COLORS, GARBAGE, translate

WIDTH = 6
_CELLS = "." + COLORS + GARBAGE
_PUYOP_ALPHABET = digits + ascii_lowercase + ascii_uppercase + "[]"
_ISHIKAWA_ALPHABET = digits + ascii_lowercase + ascii_uppercase + ".-"
_NEXUS_CELLS = dict(zip("0475681", _CELLS, strict=True))
_GARBAGE_DROPS = "amyKW"


def decode(host: str, rest: str) -> Puzzle:
    """The puzzle in a link, given its host and all that follows the host."""
    reader = {"puyop.com": _puyop, "puyonexus.com": _nexus}.get(host, _ishikawa)
    try:
        if re.search(r"\s", rest):
            raise BoardError("it has a space or a line break in it")
        return reader(rest.partition("#")[0])
    except BoardError as error:
        raise BoardError(f"cannot read this {host} link: {error}") from None


def _puyop(address: str) -> Puzzle:
    found = re.match(r"/s/([^_?]*)", address)
    if found is None:
        raise _other_form(address, "/s/FIELD")
    return Puzzle(_field(unquote(found[1]), _PUYOP_ALPHABET))


def _ishikawa(address: str) -> Puzzle:
    found = re.fullmatch(r"/simu/p\w\.html\?([^_]*)(?:_([^_]*))?(?:__([^_]*))?_{0,2}", address)
    if found is None:
        raise _other_form(address, "/simu/pn.html?FIELD_PAIRS__GOAL")
    field, pairs, goal = found.groups("")
    rows = _field(field, _ISHIKAWA_ALPHABET)
    if len(pairs) % 2:
        raise BoardError(f"each pair takes two characters, but the pairs have {len(pairs)}")
    if len(goal) not in (0, 3):
        raise BoardError(f"a goal takes three characters, but this one has {len(goal)}")
    _numbers(pairs, _ISHIKAWA_ALPHABET, "pairs")
    entries = pairs[::2]  # every other character is a placement
    pieces = [_pair(entry) for entry in entries if entry not in _GARBAGE_DROPS]
    fragment = translate(*_numbers(goal, _ISHIKAWA_ALPHABET, "goal")) if goal else None
    if len(pieces) < len(entries):
        return Puzzle(rows, unplayable="this link has a garbage drop, which cannot be played")
    return Puzzle(rows, pieces or None, fragment)


def _nexus(address: str) -> Puzzle:
    path, _, query = address.partition("?")
    values = dict(parse_qsl(query, keep_blank_values=True))
    if path.rstrip("/") != "/chainsim" or "chain" not in values:
        raise _other_form(address, "/chainsim/?w=6&h=12&chain=DIGITS")
    for name, only in (("w", "6"), ("h", "12")):
        if values.get(name, only) != only:
            raise BoardError(f"only {name}={only} is read, not {values[name][:20]!r}")
    for digit in values["chain"]:
        if digit not in _NEXUS_CELLS:
            raise BoardError(f"{digit!r} in the chain is not a colour, garbage or an empty cell")
    return Puzzle(_rows("".join(_NEXUS_CELLS[digit] for digit in values["chain"])))


def _field(text: str, alphabet: str) -> list[str]:
    cells = []
    for number in _numbers(text, alphabet, "field"):
        left, right = divmod(number, 8)
        if max(left, right) >= len(_CELLS):
            raise BoardError(f"{alphabet[number]!r} in the field holds an unknown kind of cell")
        cells.append(_CELLS[left] + _CELLS[right])
    return _rows("".join(cells))


def _pair(entry: str) -> str:
    colors, odd = divmod(_ISHIKAWA_ALPHABET.index(entry), 2)
    second, pivot = divmod(colors, 6)
    if odd or second >= len(COLORS):
        raise BoardError(f"{entry!r} in the pairs is not a pair of colours")
    return COLORS[pivot] + COLORS[second]


def _numbers(text: str, alphabet: str, part: str) -> list[int]:
    for character in text:
        if character not in alphabet:
            raise BoardError(f"{character!r} cannot be in the {part}")
    return [alphabet.index(character) for character in text]


def _rows(cells: str) -> list[str]:
    """Cells in reading order, aligned to the bottom right."""
    cells = cells.lstrip(".") or "."
    cells = "." * (-len(cells) % WIDTH) + cells
    return [cells[start : start + WIDTH] for start in range(0, len(cells), WIDTH)]


def _other_form(address: str, known: str) -> BoardError:
    return BoardError(f"the form that is read is {known}, not {address[:60]!r}")
