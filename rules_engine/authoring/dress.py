"""All that a page needs to look, sound and read as a ruleset and its pack say."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rules_engine import Ruleset
from rules_engine.authoring.assets import FORMATS, AssetError, Kind, Shelf
from rules_engine.authoring.pack_file import Pack, pack_in
from rules_engine.toolkit import Key, Problem, parse_color, quote, source_of

Json = dict[str, Any]

_KINDS: dict[object, Kind] = {
    "image": "picture", "background": "picture", "icon": "picture", "font": "font",
    "music": "sound", "sounds": "sound",
}  # fmt: skip
_PATH = re.compile(rf"(?i).+\.({'|'.join(FORMATS)}|jpeg)")
_LANGUAGE = re.compile(r"[a-zA-Z]{2,3}(-[a-zA-Z0-9]{2,8})*")
_BLANK = re.compile(r"\{\w+\}")


@dataclass
class _Said:
    """One value, and the file that has it."""

    key: Key
    value: Any
    file: str | None
    problem: Callable[[Key, str], Problem]


def pack_of(rules: Ruleset) -> Pack:
    """That of the folder that its file is in."""
    document = source_of(rules).resolved.document
    is_own = document.file and document.needs != () and os.path.isfile(document.file)
    return pack_in(os.path.dirname(document.file or "")) if is_own else Pack()


def dress(rules: Ruleset | None, pack: Pack, shelf: Shelf) -> tuple[Json, list[Problem]]:
    """With addresses in place of paths, and without whatever has a problem."""
    dressed: Json = {"theme": {}, "languages": {}, "tiles": {}, "kinds": {}}
    dressed["tip"] = rules and source_of(rules).data.get("level", {}).get("tip")
    problems = []
    for said in _all_said(rules, pack):
        try:
            value = _usable(said, shelf)
        except (AssetError, ValueError) as error:
            problems.append(said.problem(said.key, str(error)))
            continue
        holder: Any = dressed
        for name in said.key[:-1]:
            holder = holder.setdefault(name, {})
        holder[said.key[-1]] = value
    return dressed, problems


def _all_said(rules: Ruleset | None, pack: Pack) -> list[_Said]:
    """The last word is that of the maker's rulesets, and the first a bundled game's."""
    packed = _shown_in(pack.document.data)
    of_the_pack = [_Said(*each, pack.document.file, pack.problem) for each in packed]
    if rules is None:
        return of_the_pack
    resolved, bundled, own = source_of(rules).resolved, list[_Said](), list[_Said]()
    for key, value in _shown_in(resolved.data):
        document = resolved.document_of(key)
        said = _Said(key, value, document.file, resolved.problem)
        (bundled if document.needs == () else own).append(said)
    if "page" in pack.spec.theme.colors or any(s.key == ("theme", "colors", "page") for s in own):
        bundled = [said for said in bundled if said.key[:2] != ("theme", "colors")]  # they'd clash
    return [*bundled, *of_the_pack, *own]


def _shown_in(data: Json) -> Iterator[tuple[Key, Any]]:
    for section in ("theme", "languages"):
        yield from _leaves(data.get(section, {}), (section,))
    for section in ("tiles", "kinds"):
        if isinstance(data.get(section), dict):
            for key, value in _leaves(data[section], (section,)):
                if key[2:] in (("image",), ("look",), ("icon",)):
                    yield key, value


def _leaves(value: object, key: Key) -> Iterator[tuple[Key, Any]]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _leaves(inner, (*key, name))
    else:
        yield key, str(value)


def _usable(said: _Said, shelf: Shelf) -> str:
    (section, *_, last), value = said.key, str(said.value)
    group = said.key[1] if section == "theme" and said.key[1] != "layers" else last
    if section == "languages":
        return _translation(str(said.key[1]), str(last), value)
    if section == "tiles" and last == "icon":
        if _PATH.fullmatch(value):
            raise ValueError(f"an icon is an emoji or a few letters; write image = {quote(value)}")
        return value
    if group in ("colors", "color"):
        return parse_color(value)
    if group != "stylesheet" and group not in _KINDS:
        return value
    if not (said.file and os.path.isfile(said.file)):
        raise ValueError(f"only a saved ruleset has a folder in which to find {quote(value)}")
    folder = Path(said.file).parent
    if group == "stylesheet":
        return shelf.stylesheet(folder, value)
    return shelf.address(folder, value, [_KINDS[group]], None)


def _translation(language: str, original: str, text: str) -> str:
    if not _LANGUAGE.fullmatch(language):
        raise ValueError(f"{quote(language)} is no language tag, like ja or pt-BR")
    for blank in sorted({*_BLANK.findall(text)} - {*_BLANK.findall(original)}):
        raise ValueError(f"there is nothing to fill {blank} with")
    return text
