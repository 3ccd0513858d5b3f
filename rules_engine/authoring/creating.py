"""Making new files. Nothing is overwritten or left half-written."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rules_engine import RulesEngineError


def create(path: Path, text: str) -> None:
    file = path.open("xb")
    try:
        with file:
            file.write(text.encode())
    except BaseException:
        path.unlink()
        raise


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise RulesEngineError(f"{path} already exists; choose another name") from None
    except OSError as error:
        raise RulesEngineError(f"cannot write {path}: {error.strerror}") from None


def write_new(path: Path, text: str) -> None:
    with explained(path):
        create(path, text)
