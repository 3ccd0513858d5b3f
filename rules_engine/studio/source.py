"""The one file that the studio edits, and the few others that its text may name."""

from __future__ import annotations

import hashlib
import os
import threading
from collections.abc import Collection, Iterable
from contextlib import suppress

from rules_engine import RulesEngineError, RulesetError
from rules_engine.toolkit import (
    Catalog,
    Document,
    Problem,
    limits,
    parse_document,
    read_ruleset,
    rewrite_text,
)

_RULESET_SUFFIXES = (".toml", ".yaml", ".yml")


def version_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


class SourceFile:
    def __init__(self, path: str, parents: Collection[str] = ()) -> None:
        """Its text may extend `parents`, a file beside it, and whatever it does now."""
        self._parents = parents
        self.path = path
        self.identity = os.path.abspath(path)
        self._lock = threading.Lock()
        self._first_parent: object = None
        text = read_ruleset(path)
        with suppress(RulesEngineError):  # a broken file opens too, to be mended
            self._first_parent = parse_document(text, path).data.get("extends")

    def write(self, text: str, version: str) -> None:
        """Replace the file, if it still holds the text that had this version."""
        with self._lock:
            try:
                if os.path.exists(self.path) and version_of(read_ruleset(self.path)) != version:
                    raise RulesEngineError(f"{self.path}: not saved: it has changed on disk")
                if len(text.encode()) + text.count("\n") > limits.MAX_RULESET_BYTES:
                    raise ValueError(f"larger than {limits.MAX_RULESET_BYTES:,} bytes")
                rewrite_text(self.path, text)
            except (OSError, ValueError) as error:
                cause = error.strerror if isinstance(error, OSError) else error
                raise RulesEngineError(f"{self.path}: cannot save: {cause}") from None

    def may_extend(self, name: str) -> bool:
        beside = os.path.dirname(name) in ("", ".") and name.endswith(_RULESET_SUFFIXES)
        return beside or name == self._first_parent or name in self._parents


class Parents:
    """The files that the text has extended so far, or tried to."""

    def __init__(self) -> None:
        self._seen: dict[str, object] = {}
        self._changes = 0

    def watch(self, paths: Iterable[str]) -> None:
        for path in paths:
            self._seen.setdefault(path, _stamp(path))

    def changes(self) -> int:
        now = {path: _stamp(path) for path in list(self._seen)}
        self._changes += any(self._seen[path] != stamp for path, stamp in now.items())
        self._seen |= now
        return self._changes


def _stamp(path: str) -> object:
    with suppress(OSError, ValueError):
        status = os.stat(path)
        return status.st_mtime_ns, status.st_size
    return None


def check_parent(document: Document, catalog: Catalog, file: SourceFile | None) -> None:
    """Refuse an `extends` by which a request could read any file through the error messages."""
    name = document.data.get("extends")
    if not isinstance(name, str) or catalog.find("ruleset", name):
        return
    if file is not None and file.may_extend(name):
        return
    if "." not in name:
        message = catalog.explain_missing("ruleset", name)
    elif file is None:
        message = "without a file of its own, the studio extends only bundled rulesets"
    else:
        message = (
            "the studio extends only bundled rulesets, those beside this file, and the one that "
            "it named at the start; to use another, save and start the studio again"
        )
    raise RulesetError(Problem(message, "extends", document.file, document.lines.get(("extends",))))
