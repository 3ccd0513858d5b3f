"""Reading and writing people's files."""

from __future__ import annotations

import errno
import json
import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal, TextIO

import webencodings

from rules_engine.support.errors import LimitError, RulesEngineError
from rules_engine.support.limits import MAX_FILE_BYTES

if sys.platform != "win32":
    with suppress(ImportError):  # a browser's Python may lack it, and writes no files
        import fcntl

FileKind = Literal["saved game", "table of simulated games", "simulation report"]

# A name tells nothing: a ruleset may be JSON too, and a board CSV.
_OPENINGS: dict[FileKind, str] = {
    "saved game": r'\{\r?\n  "saved_game":',
    "table of simulated games": r"(variant,)?seed,score_0,",
    "simulation report": r"(?s)<!doctype html>.*<title>[^<]*: simulation</title>",
}
_DRAFT = re.compile(r"\.rules-engine-[0-9a-f]{16}\.tmp")
_crowded: set[Path] = set()  # folders that are too slow to list at every save


def decode(data: bytes) -> str:
    """UTF-8, or UTF-16 by its mark, with `\\n` line ends. Raises ValueError for anything else."""
    with suppress(UnicodeDecodeError):
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
        if "\0" not in text:  # as it is in UTF-32, and in UTF-16 with no mark
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise ValueError("this is not UTF-8 text; save it as UTF-8")


def read_text(path: str | os.PathLike[str], limit: int, error: type[RulesEngineError]) -> str:
    """The text of a file of at most `limit` bytes, or `error` with the cause."""
    try:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
        if len(data) > limit:
            raise LimitError(f"{os.fspath(path)}: larger than the limit of {limit:,} bytes")
        return decode(data)
    except OSError as cause:
        raise error(f"{os.fspath(path)}: {cause.strerror}") from None
    except ValueError as cause:
        raise error(f"{os.fspath(path)}: {cause}") from None


def check_writable(path: str | os.PathLike[str], kind: FileKind | None = None) -> None:
    """Raises OSError unless `path` is new, or a writable file that is empty or of this kind.

    Give no kind only for a file that the caller has read, and knows.
    """
    target = Path(os.path.realpath(path))
    if os.fspath(path).endswith(("/", os.sep)) or (target.exists() and not target.is_file()):
        raise OSError(0, "not a regular file")
    if not target.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, "there is no such folder")
    if not os.access(target.parent, os.W_OK):
        raise PermissionError(errno.EACCES, "its folder is read-only")
    with suppress(FileNotFoundError):
        if is_read_only(target):
            raise PermissionError(errno.EACCES, "it is read-only")
        if kind and target.stat().st_size and not _is_of_kind(target, kind):
            why = f"it is not a {kind}, so it is not replaced; choose another name"
            raise FileExistsError(errno.EEXIST, why)


def is_read_only(path: Path) -> bool:
    """Its mode counts too, since root has access to everything."""
    return path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))


def _is_of_kind(path: Path, kind: FileKind) -> bool:
    with path.open("rb") as file:
        if re.match(_OPENINGS[kind], webencodings.decode(file.read(4096), "utf-8")[0]):
            return True
    if kind == "saved game":  # JSON tools lay one out afresh
        with suppress(RulesEngineError, ValueError, RecursionError):
            data = json.loads(read_text(path, MAX_FILE_BYTES, RulesEngineError))
            return isinstance(data, dict) and "saved_game" in data
    return False


@contextmanager
def replacing(path: str | os.PathLike[str], kind: FileKind | None = None) -> Iterator[TextIO]:
    """A file that takes the place of `path` in one step, unless the block raises."""
    check_writable(path, kind)
    target = Path(os.path.realpath(path))
    _tidy(target.parent)
    draft, file = _new_draft(target.parent)
    try:
        with suppress(FileNotFoundError):
            draft.chmod(target.stat().st_mode)
        yield file
        file.flush()
        os.fsync(file.fileno())
        check_writable(target, kind)  # the block may have taken hours
        if sys.platform == "win32":
            file.close()  # or it could not be renamed; elsewhere it keeps its lock till then
        draft.replace(target)
    finally:
        with suppress(OSError):
            file.close()
        draft.unlink(missing_ok=True)


def _new_draft(folder: Path) -> tuple[Path, TextIO]:
    """It is locked while it is open, which tells `_tidy` that its writer lives."""
    while True:
        draft = folder / f".rules-engine-{os.urandom(8).hex()}.tmp"
        file = draft.open("x", encoding="utf-8", newline="")
        if sys.platform != "win32":
            with suppress(OSError):  # where there are no locks, nothing is tidied either
                fcntl.flock(file, fcntl.LOCK_EX)
        if draft.exists():  # it may have been tidied before it was locked
            return draft, file
        file.close()


def _tidy(folder: Path) -> None:
    """Remove the drafts of writers that were killed."""
    names: list[str] = []
    if folder not in _crowded:
        with suppress(OSError):
            names = os.listdir(folder)
    if len(names) > 1000:
        _crowded.add(folder)
    for name in filter(_DRAFT.fullmatch, names):
        with suppress(OSError):
            _remove_if_abandoned(folder / name)


def _remove_if_abandoned(draft: Path) -> None:
    if not draft.is_file():
        return
    if sys.platform != "win32":
        with draft.open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            draft.unlink()
    elif time.time() - draft.stat().st_mtime > 60:
        draft.unlink()  # Windows removes no open file, but a draft is closed before it is renamed


def write_text(path: str | os.PathLike[str], text: str, kind: FileKind | None = None) -> None:
    with replacing(path, kind) as file:
        file.write(text)


def rewrite_text(path: str | os.PathLike[str], text: str) -> None:
    """Replace a person's file with an edit of it, and keep its line ends."""
    with suppress(FileNotFoundError):
        if b"\r\n" in Path(path).read_bytes().replace(b"\0", b""):
            text = text.replace("\n", "\r\n")
    write_text(path, text)
