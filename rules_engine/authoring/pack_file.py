"""`_pack.toml`: what a folder of levels says of itself."""

from __future__ import annotations

import os
from dataclasses import dataclass, field

from rules_engine import RulesetError
from rules_engine.toolkit import (
    Document,
    Key,
    Languages,
    Problem,
    ThemeSpec,
    check,
    dotted,
    read_document,
)

PACK_FILE = "_pack.toml"


@dataclass
class PackSpec:
    """A pack's own file, `_pack.toml`, beside its levels."""

    title: str | None = None
    """By default the folder's name."""
    description: str | None = None
    """One line about it."""
    id: str | None = None
    """Any text that no other game has. Players keep their progress while it stays the same."""
    undo: bool | None = None
    """Whether there is undo; by default, unless a level has a budget and hidden chance."""
    hints: bool = True
    """Whether there are hints."""
    links: bool = True
    """Whether a link opens a level that is still locked."""
    theme: ThemeSpec = field(default_factory=ThemeSpec)
    """As in a ruleset. It goes over a bundled game's, and under what the pack's own files say."""
    languages: Languages = field(default_factory=dict)
    """As in a ruleset."""


@dataclass
class Pack:
    spec: PackSpec = field(default_factory=PackSpec)
    document: Document = field(default_factory=lambda: Document({}))

    def problem(self, key: Key, message: str) -> Problem:
        return Problem(message, dotted(key), self.document.file, self.document.lines.get(key))


def pack_in(folder: str) -> Pack:
    path = os.path.join(folder, PACK_FILE)
    if not os.path.lexists(path):
        return Pack()
    pack, problems = Pack(document=read_document(path)), list[Problem]()
    if not {"extends", "tiles", "board"}.isdisjoint(pack.document.data):
        return Pack()  # a ruleset for the levels to extend
    pack.spec = check(
        pack.document.data, PackSpec, (), lambda *fault: problems.append(pack.problem(*fault))
    )
    if problems:
        raise RulesetError(*problems)
    return pack
