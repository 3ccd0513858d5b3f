"""Reading and writing people's files."""

from __future__ import annotations

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

import webencodings

from rules_engine.support.errors import LimitError, RulesEngineError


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


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[TextIO]:
    """A file that takes the place of `path` in one step, unless the block raises."""
    target = Path(os.path.realpath(path))
    if os.fspath(path).endswith(("/", os.sep)) or (target.exists() and not target.is_file()):
        raise OSError(0, "not a regular file")
    draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
    file = draft.open("x", encoding="utf-8", newline="")
    try:
        yield file
        file.flush()
        os.fsync(file.fileno())
        file.close()
        with suppress(FileNotFoundError):
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        with suppress(OSError):
            file.close()
        draft.unlink(missing_ok=True)


def write_text(path: str | os.PathLike[str], text: str) -> None:
    with replacing(path) as file:
        file.write(text)


def rewrite_text(path: str | os.PathLike[str], text: str, insist: bool = False) -> None:
    """Replace a person's file, and keep its line ends. One that is read-only needs `insist`."""
    with suppress(FileNotFoundError):
        if is_read_only(path) and not insist:
            raise PermissionError(errno.EACCES, "it is read-only")
        if b"\r\n" in Path(path).read_bytes().replace(b"\0", b""):
            text = text.replace("\n", "\r\n")
    write_text(path, text)


def is_read_only(path: str | os.PathLike[str]) -> bool:
    with suppress(OSError):
        return not os.stat(path).st_mode & 0o222 or not os.access(path, os.W_OK)
    return False
