"""Naming a pack's files, since their names are their order."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import count
from pathlib import Path

from rules_engine import RulesEngineError
from rules_engine.authoring.editing import with_value
from rules_engine.authoring.packs import order_of
from rules_engine.toolkit import check_writable, parse_document, read_ruleset, rewrite_text

_NUMBERED = re.compile(r"(\D*)(\d+)(.*)", re.DOTALL)


def names_after(levels: list[str], noun: str) -> Iterator[tuple[int, str]]:
    """For more levels at the end of a pack: each one's place from 1, and its file's stem."""
    last = Path(levels[-1]).stem if levels else f"{noun}-00"
    numbered = _NUMBERED.fullmatch(last)
    prefix, digits = numbered.group(1, 2) if numbered else (f"{last}-", "1")
    for more in count(1):
        yield len(levels) + more, f"{prefix}{int(digits) + more:0{len(digits)}}"


def write_new(path: Path, text: str) -> None:
    """It never replaces a file."""
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise RulesEngineError(f"{path}: cannot write: {error.strerror}") from None


def reorder(levels: list[str]) -> dict[str, str]:
    """Rename files so that they stand in this order; all or none. Returns the new paths."""
    paths = list(map(Path, levels))
    renamed = {old: new for old, new in zip(paths, _renumbered(paths), strict=True) if old != new}
    names = {old.name: new.name for old, new in renamed.items()}
    try:
        for new in set(renamed.values()) - set(renamed):
            if os.path.lexists(new):
                raise FileExistsError(0, "a level would need this name", str(new))
        with ExitStack() as undo:
            for path in paths:
                _follow_parent(path, names, undo)
            aside = {old: old.with_name(f"{old.stem}-{os.getpid()}{old.suffix}") for old in renamed}
            for old, new in [*aside.items(), *((aside[old], new) for old, new in renamed.items())]:
                old.rename(new)
                undo.callback(new.rename, old)
            undo.pop_all()
    except OSError as error:
        place = error.filename or paths[0].parent
        raise RulesEngineError(f"{place}: not reordered: {error.strerror}") from None
    return {level: str(renamed.get(Path(level), level)) for level in levels}


def _renumbered(paths: list[Path]) -> list[Path]:
    """They trade the numbers that they have, if that will do. Else each gets one in front."""
    parts = [found for path in paths if (found := _NUMBERED.fullmatch(path.name))]
    if len(parts) == len(paths):
        numbers = sorted((part[2] for part in parts), key=int)
        names = [part[1] + number + part[3] for part, number in zip(parts, numbers, strict=True)]
        traded = [paths[0].with_name(name) for name in names]
        if len(set(traded)) == len(traded) and traded == sorted(traded, key=order_of):
            return traded
    return [
        path.with_name(f"{place:02}-{re.sub(r'^[0-9]+[-_ ]+', '', path.name)}")
        for place, path in enumerate(paths, 1)
    ]


def _follow_parent(path: Path, names: dict[str, str], undo: ExitStack) -> None:
    text = read_ruleset(str(path))
    parent = str(parse_document(text, str(path)).data.get("extends")).removeprefix("./")
    if parent in names:
        check_writable(path)
        rewrite_text(path, with_value(text, str(path), ("extends",), names[parent]))
        undo.callback(rewrite_text, path, text)
