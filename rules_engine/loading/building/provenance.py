"""Which file wrote each key of a ruleset, so that a fault can be shown at its line."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from rules_engine.loading.formats.document import Document, dotted
from rules_engine.loading.formats.options import Key
from rules_engine.support.errors import Problem


class Provenance:
    """`data` is what `document`, those that it extends and any overrides come to."""

    def __init__(self, document: Document) -> None:
        self.data: dict[str, Any] = {}
        self.document = document
        # Who wrote each key, oldest first: the key, the document, and its key there.
        self._writes: list[tuple[Key, Document, Key]] = []

    @property
    def files(self) -> set[str]:
        """Its own, and those that it extends."""
        return {document.file for _, document, _ in self._writes if document.file}

    def problem(self, key: Key, message: str, row: int | None = None) -> Problem:
        """A fault placed in the file that wrote `key`; `row` counts lines of board text there."""
        if row and isinstance(value_at(self.data, key), list):
            key, row = (*key, row - 1), None
        document, source = self._source(key)
        line = document.lines.get(source, 1 if document.lines else None)
        if line and row and "\n" in str(value_at(document.data, source)):
            line += row - 1
        return Problem(message, dotted(key), document.file, line)

    def place_of(self, key: Key) -> Key | None:
        """Where the file itself, and none that it extends, gives a key its value."""
        document, source = self._source(key)
        names_it = source and str(source[-1]).split(".")[-1] == str(key[-1])
        return source if document is self.document and names_it else None

    def document_of(self, key: Key) -> Document:
        return self._source(key)[0]

    def needs(self, key: Key) -> Sequence[str] | None:
        """The plugins behind the file that wrote `key`, if they are known."""
        return self.document_of(key).needs

    def knows_of(self, key: Key, other: Key) -> bool:
        """False if `other` first came with a file, or an override, after the one that has `key`."""
        documents = [document for _, document, _ in self._writes]
        adders = [
            index
            for index, (target, document, source) in enumerate(self._writes)
            if all(a == b for a, b in zip(target, other, strict=False))
            and value_at(document.data, (*source, *other[len(target) :])) is not None
        ]
        writer = self._source(key)[0]
        return not adders or any(document is writer for document in documents[adders[0] :])

    def leave_out(self, keys: Iterable[Key]) -> None:
        for key in sorted(keys, reverse=True):  # later items first, or their places would shift
            del value_at(self.data, key[:-1])[key[-1]]

    def is_latest(self, key: Key) -> bool:
        """Whether no file or override came after the one that wrote `key`."""
        return self._source(key)[0] is self._writes[-1][1]

    def _source(self, key: Key) -> tuple[Document, Key]:
        best: tuple[int, Document, Key] = (0, self.document, ())
        for target, document, source in self._writes:
            if key[: len(target)] == target:
                rest = key[len(target) :]
                depth = _depth_found(value_at(document.data, source), rest)
                if (
                    len(target) + depth >= best[0]
                    or (target and not rest)
                    or _replaces(document, source, rest)
                ):
                    best = (len(target) + depth, document, (*source, *rest[:depth]))
        return best[1:]

    def _note(self, key: Key, document: Document, source: Key) -> None:
        self._writes.append((key, document, source))


def value_at(data: Any, key: Key) -> Any:
    with suppress(LookupError, TypeError):
        for part in key:
            data = data[part]
        return data
    return None


def _depth_found(data: Any, key: Key) -> int:
    """How many of the key's parts lead somewhere in `data`."""
    return next((d for d in range(len(key), 0, -1) if value_at(data, key[:d]) is not None), 0)


def _replaces(document: Document, source: Key, rest: Key) -> bool:
    """Whether the document holds an array on the way to the key, which hides older ones."""
    data = value_at(document.data, source)
    return any(isinstance(value_at(data, rest[:depth]), list) for depth in range(len(rest) + 1))
