"""Reading and writing people's files."""

from __future__ import annotations

import codecs
import errno
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from rules_engine.support.errors import LimitError, RulesEngineError

_MARKED_ENCODINGS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def _likely_encodings(data: bytes) -> list[str]:
    for mark, encoding in _MARKED_ENCODINGS:
        if data.startswith(mark):
            return [encoding]
    # Nearly anything decodes as UTF-16, so it is tried only on the evidence of NULs.
    if 0 in data:
        return ["utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"]
    return ["utf-8", "cp1252", "cp932"] if _looks_western(data) else ["utf-8", "cp932"]


def _looks_western(data: bytes) -> bool:
    """Accents and curly quotes come singly among Latin letters, though many also spell a kanji."""
    if re.search(rb"[\x80-\xff]{4}|[\x81-\x84][\x40-\xff]", data):  # a long run, or kana or a sign
        return False
    runs = re.findall(rb"[\x80-\xff]+", data)
    within_words = re.findall(rb"[A-Za-z]{2}[\x80-\xff]+|[\x80-\xff]+(?=[A-Za-z]{2})", data)
    kanji = any(0x88 <= run[0] <= 0x9F and run[1:] >= b"\x80" for run in runs)
    return bool(within_words) and not kanji


def decode(data: bytes) -> str:
    """The text of a file, with `\\n` line ends. Raises ValueError if it is not text."""
    for encoding in _likely_encodings(data):
        with suppress(UnicodeDecodeError):
            return data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
    raise ValueError("this is not UTF-8, UTF-16, Windows-1252 or Shift-JIS text; save it as UTF-8")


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
