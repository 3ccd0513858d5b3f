"""Naming a pack's files, since their names are their order."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

from rules_engine import RulesEngineError
from rules_engine.authoring.editing import with_value
from rules_engine.authoring.packs import order_of
from rules_engine.toolkit import read_document, read_ruleset, rewrite_text

_NUMBER = re.compile(r"([0-9]+)")


def names_after(levels: list[str], noun: str) -> Iterator[tuple[int, str]]:
    """For more levels at the end of a pack: each one's place from 1, and its file's stem."""
    stems = [Path(level).stem for level in levels] or [f"{noun}-00"]
    parts, slot = _NUMBER.split(stems[-1]), _counting(stems)
    prefix, digits = ("".join(parts[:slot]), parts[slot]) if slot else (f"{stems[-1]}-", "1")
    for more in count(1):
        yield len(levels) + more, f"{prefix}{int(digits) + more:0{len(digits)}}"


def _counting(stems: list[str]) -> int:
    """Which of a name's parts counts the levels: the first number that varies. 0 if none does."""
    split = [_NUMBER.split(stem) for stem in stems]
    slots = range(1, min(map(len, split)), 2)
    if len(stems) == 1:
        return slots[-1] if slots and len(split[0][slots[-1]]) < 4 else 0
    return next((slot for slot in slots if len({parts[slot] for parts in split}) > 1), 0)


def reorder(levels: list[str]) -> dict[str, str]:
    """Rename files so that they stand in this order; all or none. Returns the new paths."""
    paths = list(map(Path, levels))
    renamed = {old: new for old, new in zip(paths, _renumbered(paths), strict=True) if old != new}
    try:
        for new in set(renamed.values()) - set(renamed):
            if os.path.lexists(new):
                raise FileExistsError(0, "a level would need this name", str(new))
        with ExitStack() as undo:
            for path in sorted(paths[0].parent.rglob("*")):  # those that are left out, too
                if path.suffix.lower() in (".toml", ".yaml", ".yml", ".json"):
                    _follow_parent(path, renamed, undo)
            for place, path in enumerate(paths, 1):
                _follow_place(path, place, undo)
            aside = {old: old.with_name(f"{old.stem}-{os.getpid()}{old.suffix}") for old in renamed}
            for old, new in [*aside.items(), *((aside[old], new) for old, new in renamed.items())]:
                old.rename(new)
                undo.callback(new.rename, old)
            undo.pop_all()
    except OSError as error:
        where = error.filename or paths[0].parent
        raise RulesEngineError(f"{where}: not reordered: {error.strerror}") from None
    return {level: str(renamed.get(Path(level), level)) for level in levels}


def _renumbered(paths: list[Path]) -> list[Path]:
    """They trade the numbers that they have, if that will do. Else each gets one in front."""
    split, slot = [_NUMBER.split(path.name) for path in paths], _counting([p.stem for p in paths])
    if slot:
        numbers = sorted((parts[slot] for parts in split), key=int)
        traded = [
            path.with_name("".join([*parts[:slot], number, *parts[slot + 1 :]]))
            for path, parts, number in zip(paths, split, numbers, strict=True)
        ]
        if len(set(numbers)) == len(numbers) and traded == sorted(traded, key=order_of):
            return traded
    return [path.with_name(f"{place:02}-{path.name}") for place, path in enumerate(paths, 1)]


def _follow_parent(path: Path, renamed: dict[Path, Path], undo: ExitStack) -> None:
    parent = Path(_said(path, "extends"))
    for old, new in renamed.items():
        if os.path.abspath(path.parent / parent) == os.path.abspath(old):
            _rewrite(path, "extends", parent.with_name(new.name).as_posix(), undo)


def _follow_place(path: Path, place: int, undo: ExitStack) -> None:
    """A name that is only a number, as a new level is given, stays that of its place."""
    found = re.fullmatch(r"(Level|Puzzle) [0-9]+", _said(path, "name"))
    if found and found[0] != (name := f"{found[1]} {place}"):
        _rewrite(path, "name", name, undo)


def _said(path: Path, key: str) -> str:
    with suppress(RulesEngineError):
        return str(read_document(str(path)).data.get(key, ""))
    return ""


def _rewrite(path: Path, key: str, value: str, undo: ExitStack) -> None:
    text = read_ruleset(str(path))
    rewrite_text(path, with_value(text, str(path), (key,), value))
    undo.callback(rewrite_text, path, text)
