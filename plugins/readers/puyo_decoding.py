"""Decoding the links that Puyo players share."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from string import ascii_lowercase, ascii_uppercase, digits
from urllib.parse import parse_qsl, unquote

from rules_engine import BoardError, Puzzle

from .puyo_goals import COLORS, GARBAGE, pon2_goal, puzzle, translate

WIDTH = 6
_CELLS = "." + COLORS + GARBAGE
_PUYOP_ALPHABET = digits + ascii_lowercase + ascii_uppercase + "[]"
_ISHIKAWA_ALPHABET = digits + ascii_lowercase + ascii_uppercase + ".-"
_NEXUS_CELLS = dict(zip("0475681", _CELLS, strict=True))
_PNDSNG_CELLS = dict(zip("abecdfg", _CELLS, strict=True))
_PNDSNG_SIZE = 78
_PON2_CELLS = dict(zip(".rgbypo", _CELLS, strict=True))
_GARBAGE_DROPS = "amyKW"


def decode(host: str, rest: str, size: tuple[int, int]) -> Puzzle:
    """The puzzle in a link, given its host, all that follows that, and the board's visible size."""
    readers: dict[str, Callable[[str], Puzzle]] = {
        "puyop.com": _puyop, "puyonexus.com": partial(_nexus, size), "pndsng.com": _pndsng,
        "24ik.github.io": _pon2,
    }  # fmt: skip
    try:
        if re.search(r"\s", rest):
            raise BoardError("it has a space or a line break in it")
        return readers.get(host, _ishikawa)(rest.partition("#")[0])
    except BoardError as error:
        raise BoardError(f"cannot read this {host} link: {error}") from None


def _puyop(address: str) -> Puzzle:
    found = re.match(r"/s/([^_?]*)_?([^?]*)", address)
    if found is None:
        raise _other_form(address, "/s/FIELD")
    field, moves = unquote(found[1]), found[2]
    if moves and not field.strip("0="):
        raise BoardError("it holds only moves, and those are not read")
    rows = _digits(field[1:]) if field.startswith("=") else _field(field, _PUYOP_ALPHABET)
    return Puzzle(
        rows, unplayable="this link's moves are not read: remove all from its _" if moves else None
    )


def _ishikawa(address: str) -> Puzzle:
    found = re.fullmatch(r"/simu/p\w\.html\?([^_]*)(?:_([^_]*))?(?:__([^_]*))?_{0,2}", address)
    if found is None:
        raise _other_form(address, "/simu/pn.html?FIELD_PAIRS__GOAL")
    field, pairs, goal = found.groups("")
    rows = _digits(field[1:]) if field.startswith("~") else _field(field, _ISHIKAWA_ALPHABET)
    if len(pairs) % 2:
        raise BoardError(f"each pair takes two characters, but the pairs have {len(pairs)}")
    if len(goal) not in (0, 3):
        raise BoardError(f"a goal takes three characters, but this one has {len(goal)}")
    _numbers(pairs, _ISHIKAWA_ALPHABET, "pairs")
    entries = pairs[::2]  # every other character is a placement
    pieces = [_pair(entry) for entry in entries if entry not in _GARBAGE_DROPS]
    aim = translate(*_numbers(goal, _ISHIKAWA_ALPHABET, "goal")) if goal else None
    if len(pieces) < len(entries):
        return Puzzle(rows, unplayable="this link has a garbage drop, which cannot be played")
    return puzzle(rows, pieces, aim)


def _nexus(size: tuple[int, int], address: str) -> Puzzle:
    path, _, query = address.partition("?")
    values = dict(parse_qsl(query, keep_blank_values=True))
    if path.rstrip("/") != "/chainsim" or "chain" not in values:
        raise _other_form(address, "/chainsim/?w=6&h=12&chain=DIGITS")
    width, height = values.get("w", "6"), values.get("h", "12")
    if (width, height) not in (("6", "12"), tuple(map(str, size))):
        raise BoardError(
            f"it is for w={width[:9]} and h={height[:9]}, "
            f"but this ruleset shows {size[0]}x{size[1]}"
        )
    if values.get("hr", "1") != "1":
        raise BoardError("hr, another number of hidden rows, is not read")
    return Puzzle(_rows(_cells(values["chain"], _NEXUS_CELLS, "chain"), int(width)))


def _pndsng(address: str) -> Puzzle:
    found = re.fullmatch(r"/puyo/(?:index\.html)?\?((?:\D[0-9]{0,2})*)", address)
    if found is None:
        raise _other_form(address, "/puyo/index.html?RUNS")
    runs = re.findall(r"(\D)([0-9]*)", found[1])
    cells = _cells("".join(letter * int(count or 1) for letter, count in runs), _PNDSNG_CELLS)
    if len(cells) != _PNDSNG_SIZE:
        raise BoardError(f"its runs hold {len(cells)} cells, not {_PNDSNG_SIZE}")
    return Puzzle(_rows(cells))


def _pon2(address: str) -> Puzzle:
    path, _, query = address.partition("?")
    values = dict(parse_qsl(query, keep_blank_values=True))
    if not path.startswith("/pon2/") or "field" not in values:
        raise _other_form(address, "/pon2/.../?field=0_CELLS&steps=PAIRS&goal=GOAL")
    for name in sorted(values.keys() - {"field", "steps", "goal", "mode"}):
        raise BoardError(f"its {name[:20]!r} is not read")
    rule, _, field = values["field"].rpartition("_")
    if rule != "0":
        raise BoardError(f"its rule is {rule[:20]!r}, and only the usual rule, '0', is read")
    if "h" in field:
        raise BoardError("'h' in the field is hard garbage, a tile that we lack")
    steps = values.get("steps", "")
    if strangers := re.sub("[rgbyp]", "", steps):
        what = "a garbage drop" if re.search(r"[oh(\[]", strangers) else "a placement, or no colour"
        raise BoardError(f"{strangers[:20]!r} in the steps is {what}, which cannot be played")
    if len(steps) % 2:
        raise BoardError(f"each pair takes two letters, but the steps have {len(steps)}")
    pieces = [steps[i : i + 2].upper() for i in range(0, len(steps), 2)]
    return puzzle(_rows(_cells(field, _PON2_CELLS)), pieces, pon2_goal(values.get("goal", "")))


def _digits(text: str) -> list[str]:
    return _rows(_cells(text, dict(zip(digits, _CELLS, strict=False))))


def _cells(text: str, known: dict[str, str], part: str = "field") -> str:
    for character in text:
        if character not in known:
            raise BoardError(f"{character!r} in the {part} is a tile that we lack")
    return "".join(known[character] for character in text)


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


def _rows(cells: str, width: int = WIDTH) -> list[str]:
    """Cells in reading order, aligned to the bottom right."""
    cells = cells.lstrip(".") or "."
    cells = "." * (-len(cells) % width) + cells
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def _other_form(address: str, known: str) -> BoardError:
    return BoardError(f"the form that is read is {known}, not {address[:60]!r}")
