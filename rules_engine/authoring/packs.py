"""A folder of levels."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from rules_engine import RulesetError
from rules_engine.toolkit import Catalog, limits, printable

_LEVEL = re.compile(r"(?is).+\.(toml|ya?ml|json)")
_MISNAMED = re.compile(r"(?is).+\.(tml|tmol|(toml|ya?ml)\s*\.(txt|text|rtf|docx?))")
_ASIDE = re.compile(r"(?i)^readme|\.(md|rst|html?|py|js|bak|orig|old|swp|tmp)$|[~#]$")
_RULES = re.compile(rb"""(?m)^[ \t]*+(\[(level|board)\]|["']?(extends|tiles)["']?[ \t]*+[=:])""")


def levels_in(argument: str, plugins: object = ()) -> list[str] | None:
    """The levels of a folder in order, with 2 before 10; None if the argument names no folder.

    A name that starts with `_` is left out, so that levels can extend it. Anything else that
    looks like a level, but would not be played, is refused.
    """
    if not os.path.isdir(argument) or argument in Catalog(plugins).names("ruleset"):
        return None
    levels = levels_of(argument)
    if not levels:
        raise RulesetError(f"{argument}: this folder has no TOML, YAML or JSON level")
    return levels


def named_levels(paths: list[str]) -> dict[str, str]:
    """By the names that a site's links use."""
    named: dict[str, str] = {}
    for path in paths:
        named[Path(path).name if Path(path).stem in named else Path(path).stem] = path
    return named


def levels_of(folder: str) -> list[str]:
    try:
        entries = sorted(_shown(Path(folder)), key=order_of)
        levels = list(filter(_is_level, entries))
        strays = [f"{entry}: {why}" for entry in entries if (why := _why_stray(entry, levels))]
    except OSError as error:
        raise RulesetError(f"{error.filename or folder}: {error.strerror}") from None
    if strays:
        raise RulesetError(*map(printable, strays))
    return [os.path.join(folder, level.name) for level in levels]


def _is_shown(name: str) -> bool:
    return not name.startswith(("_", ".", "~$"))  # the last is Office's lock


def _shown(folder: Path) -> Iterator[Path]:
    return (entry for entry in folder.iterdir() if _is_shown(entry.name))


def order_of(entry: Path) -> tuple[list[tuple[int, int, str]], str]:
    """By words and numbers alone, so `level-4` follows `Level_3`, and `3b` follows `3`."""
    name = unicodedata.normalize("NFKC", entry.stem).casefold()
    words = re.findall(r"\d+|[^\W\d_]+", name)
    return [(0, int(w), "") if w.isdecimal() else (1, 0, w) for w in words], entry.name


def _is_level(entry: Path) -> bool:
    if not _LEVEL.fullmatch(entry.name) or entry.is_dir():
        return False
    # Saves, reports and the editor's schema are JSON too. Loading a broken file names its fault.
    return entry.suffix.lower() != ".json" or _holds_rules(entry, if_broken=True)


def _why_stray(entry: Path, levels: list[Path]) -> str | None:
    if entry.is_dir():
        for file in _files_under(entry):
            if _looks_like_a_level(file) and not _is_extended(file, levels):
                return (
                    "levels in a subfolder are not played. Move them up, or start its name with _"
                )
    elif entry not in levels and (_MISNAMED.fullmatch(entry.name) or _looks_like_a_level(entry)):
        return (
            "this looks like a level. End its name in .toml, .yaml or .json, or start it with _ "
            "to leave it out"
        )
    return None


def _files_under(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = filter(_is_shown, folders)
        yield from (Path(parent, name) for name in names if _is_shown(name))


def _looks_like_a_level(file: Path) -> bool:
    """Notes may quote a level, and an editor's backup is a copy of one."""
    return not _ASIDE.search(file.name) and _holds_rules(file)


def _is_extended(file: Path, levels: list[Path]) -> bool:
    name = os.fsencode(f"{file.parent.name}/{file.name}")
    return any(name in _beginning(level) for level in levels)


def _holds_rules(file: Path, if_broken: bool = False) -> bool:
    text = _beginning(file)
    if file.suffix.lower() != ".json" and not text.lstrip().startswith(b"{"):
        return bool(_RULES.search(text))
    import json

    try:
        data = json.loads(text.decode("latin-1"))
    except (ValueError, RecursionError):
        is_whole = len(text) <= limits.MAX_RULESET_BYTES
        return b'"saved_game"' not in text and ((if_broken and is_whole) or b'"extends"' in text)
    return isinstance(data, dict) and (
        "extends" in data or {"tiles", "board"} <= set(data) or isinstance(data.get("level"), dict)
    )


def _beginning(file: Path) -> bytes:
    """Enough for any ruleset, without the marks and zeros that encodings add to ASCII."""
    if not file.is_file():
        return b""
    with file.open("rb") as opened:
        data = opened.read(limits.MAX_RULESET_BYTES + 1)
    return data.lstrip(b"\xef\xbb\xbf\xff\xfe").replace(b"\0", b"")
